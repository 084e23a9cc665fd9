"""Running hand-ins side by side. Only a few are in memory at a time, however large the class."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from queue import SimpleQueue
from typing import Self, TypeVar

from helpers.grading.sandbox.protocol import Outcomes, Plan
from helpers.grading.sandbox.runner import Runner, Settings
from helpers.grading.scheme import Scheme
from helpers.grading.status import Status, Unmarkable

Label = TypeVar("Label")


class Pool:
    def __init__(self, scheme: Scheme, settings: Settings, size: int) -> None:
        self._runners = [Runner(scheme, settings) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        self._idle: SimpleQueue[Runner] = SimpleQueue()
        for runner in self._runners:
            self._idle.put(runner)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for runner in self._runners:
            runner.stop()
        self._threads.shutdown()
        for runner in self._runners:
            runner.close()

    def run_one(self, plan: Plan) -> Outcomes:
        return self._start(plan).result()

    def finished(
        self, jobs: Iterable[tuple[Label, Plan]]
    ) -> Iterator[tuple[Label, Future[Outcomes]]]:
        """Each job's run, as it ends. One that a classmate's may have spoilt runs again, alone."""
        waiting, running = iter(jobs), dict[Future[Outcomes], tuple[Label, Plan]]()
        again = []
        while True:
            for label, plan in islice(waiting, 2 * len(self._runners) - len(running)):
                running[self._start(plan)] = label, plan
            if not running:
                break
            for run in wait(running, return_when=FIRST_COMPLETED).done:
                if _may_be_spoilt(run):
                    again.append(running.pop(run))
                else:
                    yield running.pop(run)[0], run
        for label, plan in again:
            wait([run := self._start(plan)])
            yield label, run

    def _start(self, plan: Plan) -> Future[Outcomes]:
        return self._threads.submit(self._run, plan)

    def _run(self, plan: Plan) -> Outcomes:
        runner = self._idle.get()
        try:
            return runner.run(plan)
        finally:
            self._idle.put(runner)


def _may_be_spoilt(run: Future[Outcomes]) -> bool:
    try:
        return any(o.is_machines_fault or o.was_waiting for o in run.result().values())
    except Unmarkable as fault:
        return fault.status == Status.NOT_RUN
