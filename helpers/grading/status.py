"""The `status` column of grades.csv."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    MARKED = "marked"
    TO_MARK = "written answers to mark"
    TO_CHECK = "to check"
    HELD_BACK = "held back"
    EXCUSED = "excused"
    MISSING = "missing"
    EMPTY = "empty"
    NOT_A_NOTEBOOK = "not a notebook"
    DAMAGED = "damaged file"
    TOO_LARGE = "too large"
    WRONG_LESSON = "wrong lesson"
    TOO_SLOW = "too slow"
    NOT_RUN = "not run"


UNFINISHED = (Status.TO_MARK, Status.TO_CHECK, Status.NOT_RUN)


class Fault(NamedTuple):
    """Why a hand-in gets no mark. The message is for the instructor and the student alike."""

    status: str
    message: str


class Unmarkable(Exception):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status, self.fault = status, Fault(status, message)
