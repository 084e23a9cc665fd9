"""One submission, through the steps of `fairlab grade`, to Gradescope's results.json.

A fault of the machine leaves that file empty, so that Gradescope shows an error and not a mark.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from helpers.course.config import load_config
from helpers.course.folder import Course
from helpers.exercises.cards import in_words
from helpers.grading.autograde import prove_solution
from helpers.grading.gradescope.archive import RULES
from helpers.grading.handins.choosing import Chosen, choose
from helpers.grading.handins.files import open_handins
from helpers.grading.sandbox.confinement import why_unavailable
from helpers.grading.sandbox.plan import plan
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.protocol import Limits
from helpers.grading.sandbox.runner import Settings
from helpers.grading.scheme import from_course
from helpers.grading.scoring.attempts import credit_attempts
from helpers.grading.scoring.automatic import score_handin
from helpers.grading.scoring.record import Record
from helpers.grading.status import Status, Unmarkable

Json = dict[str, Any]
_NOBODY_UID = 65534
_PASSED_THERE = (
    "An answer that passed in your notebook fails here, and its result says why. Put it right and "
    "submit again, or ask your instructor to look at it."
)
_TO_JUDGE = "A person will judge whether this is an attempt."


def main(root: Path, *, prove: bool) -> None:
    rules = json.loads((root / "source" / RULES).read_bytes())
    course, lesson = Course(root / "source" / "course"), rules["lesson"]
    scheme = from_course(course, lesson, load_config(course))
    is_confined = why_unavailable() is None
    settings = Settings(Limits(**rules["limits"]), is_confined, [course.root, root / "results"])
    solution = course.solution(scheme.lesson)
    if prove:
        with Pool(scheme, settings, 1) as pool:
            prove_solution(scheme, solution, pool)
        return
    if not is_confined and os.geteuid() != 0:
        sys.exit(f"A submission cannot be confined here: {why_unavailable()}.")
    # It is opened first, as the account "nobody" cannot open it.
    with (root / "results" / "results.json").open("w", encoding="utf-8") as results:
        try:
            with open_handins(root / "submission") as files:
                chosen = choose(files, scheme)
            if not is_confined:
                _become_nobody([solution, root / "results"])
            with Pool(scheme, settings, 1) as pool:
                record = score_handin(chosen.work, pool.run_one(plan(chosen.work)))
            found = _results(chosen, record, rules["for_attempt"])
        except Unmarkable as fault:
            if fault.status == Status.NOT_RUN:
                raise
            found = {"score": 0, "output": f"Your hand-in could not be marked. {fault}"}
        # As plain text, since a message may quote what a student typed.
        json.dump(found | {"output_format": "text", "test_output_format": "text"}, results)


def _become_nobody(private: list[Path]) -> None:
    """Without Landlock, the files' permissions keep a submission from the solution and results."""
    for path in private:
        os.chown(path, 0, 0)
        path.chmod(0o700)
    os.setgroups([])
    os.setgid(_NOBODY_UID)
    os.setuid(_NOBODY_UID)


def _results(chosen: Chosen, record: Record, for_attempt: list[str]) -> Json:
    work, tests = chosen.work, []
    for test in work.scheme.in_assignment("test"):
        given = record.marks[test.id]
        tests.append(_test(test.title, given.points or 0, test.points, given.card(test).text()))
    credited = credit_attempts(work.scheme, record, for_attempt)
    for question in work.scheme.in_assignment("written"):
        if question.id in for_attempt:
            said = _TO_JUDGE if work.answers.get(question.id) else "No answer."
            points = question.points if question.id in credited else 0
            said = "This question earns its points for an attempt." if points else said
            tests.append(_test(in_words(question.id), points, question.points, said))
    advice = [_PASSED_THERE] if record.ticked else []
    notes = "\n".join([*chosen.notes, *record.notes, *advice])
    return {"score": sum(test["score"] for test in tests), "output": notes, "tests": tests}


def _test(name: str, score: float, most: float, output: str) -> Json:
    return {"name": name, "score": score, "max_score": most, "output": output}


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), prove="--prove" in sys.argv)
