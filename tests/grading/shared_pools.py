"""Pools for tests of the grader's rules, in which the same few notebooks are marked many times.

Each different plan is really run, once. The tests in sandbox/ show that a run is repeatable.
"""

from concurrent.futures import Future

from helpers.exercises.checks_file import read_checks
from helpers.grading.sandbox.pool import Pool

_MOST_OPEN = 4


class SharedPools:
    def __init__(self):
        self._open, self._outcomes = {}, {}

    def pool(self, scheme, settings, size):
        if size > 1 or scheme.data_files():
            return Pool(scheme, settings, size)
        return _Remembering(self, scheme, settings)

    def run(self, scheme, settings, plan):
        checks = read_checks(scheme.checks_folder)
        where = scheme.lesson, settings.limits, settings.confined, checks and checks.definitions
        if (key := (where, repr(plan))) not in self._outcomes:
            # The pool that was used last goes to the end, and the first is closed.
            self._open[where] = self._open.pop(where, None) or Pool(scheme, settings, 1)
            if len(self._open) > _MOST_OPEN:
                self._open.pop(next(iter(self._open))).__exit__()
            ((_, run),) = self._open[where].finished([(None, plan)])
            self._outcomes[key] = list(run.result().values())
        return dict(zip(plan.steps, self._outcomes[key], strict=True))

    def close(self):
        for pool in self._open.values():
            pool.__exit__()


class _Remembering:
    def __init__(self, pools, scheme, settings):
        self._pools, self._scheme, self._settings = pools, scheme, settings

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def run_one(self, plan):
        return self._pools.run(self._scheme, self._settings, plan)

    def finished(self, jobs):
        for label, plan in jobs:
            run = Future()
            try:
                run.set_result(self.run_one(plan))
            except Exception as error:
                run.set_exception(error)
            yield label, run
