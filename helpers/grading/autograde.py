"""Automatic marks. They are kept by hand-in, and made again when the lesson or fairlab changes."""

import site
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import asdict
from functools import cache
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

import helpers
from helpers.course.files import write_atomically
from helpers.course.settings import settings_for
from helpers.errors import UserError
from helpers.exercises.checks_file import CHECKS
from helpers.grading.handins.cells import read_cells
from helpers.grading.handins.matching import match
from helpers.grading.handins.register import HandIn
from helpers.grading.handins.work import Work
from helpers.grading.json_files import digest, load_derived, save
from helpers.grading.reports.formgrader_copy import formgrader_copy
from helpers.grading.sandbox.plan import plan
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.protocol import Limits, Outcomes
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.automatic import score_handin
from helpers.grading.scoring.record import AutoMark, Record
from helpers.grading.status import Fault, Status, Unmarkable
from helpers.grading.storage.store import LessonStore
from helpers.paths import DATASETS, LESSONS


def scheme_digest(scheme: Scheme, limits: Limits) -> str:
    """Changes with anything but a hand-in that could change its mark."""
    cells = [(part.master.source, part.master.metadata.get("nbgrader")) for part in scheme.parts]
    bounds = float(limits.cpu_seconds), int(limits.memory_mb)
    files = [
        *scheme.checks_folder.glob(CHECKS),
        *(scheme.materials / n for n in scheme.data_files()),
    ]
    return _digest_of((cells, sorted(scheme.given_texts), bounds, _installed()), files)


@cache
def _installed() -> str:
    """The digest of Python, the libraries and fairlab itself."""
    folders = (*site.getsitepackages(), site.getusersitepackages())
    libraries = sorted(path.name for f in folders for path in Path(f).glob("*.dist-info"))
    code = Path(helpers.__file__).parent.rglob("*.py")
    files = sorted([*code, *DATASETS.glob("*.*"), *LESSONS.glob(f"*/{CHECKS}")])
    return _digest_of((sys.version, libraries), files)


def _digest_of(described: object, files: Sequence[Path]) -> str:
    return digest(repr((described, [(path.name, digest(path.read_bytes())) for path in files])))


def prove_solution(scheme: Scheme, solution: Path, pool: Pool) -> None:
    """A test that cannot pass on this machine must not cost the whole class its points."""
    work = match(scheme, read_cells(solution.read_bytes(), solution.name))
    try:
        record = score_handin(work, ran := pool.run_one(plan(work)))
    except Unmarkable as fault:
        raise UserError(f"The solution was tried first, and nothing was marked. {fault}") from fault
    for name, given in record.marks.items():
        if given.status != "passed":
            cause = next(filter(None, (o.error or o.stopped for o in ran.values())), given.message)
            raise UserError(f"The solution itself fails {name}, so nothing was marked. {cause}")


class MarkCache:
    def __init__(self, store: LessonStore) -> None:
        settings = settings_for(store.course, store.name)
        self.limits = Limits(settings.cpu_seconds, settings.memory_mb)
        self._store, self._digest = store, scheme_digest(store.scheme, self.limits)
        self._records = {handin: self._read(handin) for handin in store.register}
        # How many hand-ins this command has run.
        self.ran = 0

    def get(self, handin: HandIn) -> Record | None:
        return self._records[handin]

    def run_and_keep(self, handins: Sequence[HandIn], pool: Pool) -> None:
        works = map(self._store.work, handins)
        jobs = (((handin, work), plan(work)) for handin, work in zip(handins, works, strict=True))
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, transient=True, disable=not sys.stdout.isatty()) as bar:
            for job, run in bar.track(pool.finished(jobs), len(handins), description="Marking"):
                self._keep(*job, run)

    def _keep(self, handin: HandIn, work: Work, run: Future[Outcomes]) -> None:
        paths = self._store.paths
        try:
            record = score_handin(work, run.result())
            shown = formgrader_copy(work, record, run.result(), handin.notes)
            write_atomically(paths.cached(handin.id, ".ipynb"), shown)
        except Unmarkable as error:
            record, shown = Record(fault=error.fault), b""
        record.notebook_digest, record.scheme_digest = handin.digest, self._digest
        # A fault of the machine is not kept, so the next run tries again.
        if not record.fault or record.fault.status != Status.NOT_RUN:
            save(paths.cached(handin.id), asdict(record) | {"copy_size": len(shown)})
        self._records[handin], self.ran = record, self.ran + 1

    def _read(self, handin: HandIn) -> Record | None:
        saved = load_derived(self._store.paths.cached(handin.id))
        copy = self._store.paths.cached(handin.id, ".ipynb")
        copy_size = copy.stat().st_size if copy.is_file() else None
        has_copy = saved.pop("copy_size", -1) == copy_size or saved.get("fault")
        if saved.get("scheme_digest") != self._digest or not has_copy:
            return None
        saved["marks"] = {name: AutoMark(**fields) for name, fields in saved["marks"].items()}
        saved["fault"] = saved["fault"] and Fault(*saved["fault"])
        return Record(**saved)
