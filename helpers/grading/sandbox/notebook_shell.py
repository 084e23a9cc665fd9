"""An IPython shell that runs a step as a notebook's kernel would, keeping little output."""

import base64
import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers.exercises.notebook import CheckFailed, check, decided
from helpers.grading.sandbox.protocol import (
    OUTPUT_CHARACTERS,
    PICTURES_IN_ALL,
    PICTURES_PER_STEP,
    Outcome,
    Step,
)

_PICTURE_CHARACTERS = 500_000


class _Printed(io.TextIOBase):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome

    def write(self, text: str) -> int:
        room = OUTPUT_CHARACTERS - len(self.outcome.printed)
        if room >= 0:
            self.outcome.printed += text if len(text) <= room else f"{text[:room]}\n[output cut]"
        return len(text)


class _Display(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        assert isinstance(self.shell, Shell)
        if not self.shell.keep_picture(data):
            print(data.get("text/plain", ""))


class _Result(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        assert isinstance(self.shell, Shell)
        if not self.shell.keep_picture(format_dict):
            self.shell.outcome.value = format_dict.get("text/plain", "")[:OUTPUT_CHARACTERS]


class Shell(InteractiveShell):
    outcome: Outcome
    pictures_kept = 0

    @classmethod
    def start(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, display_pub_class=_Display, displayhook_class=_Result)
        shell.user_ns |= {"exit": sys.exit, "quit": sys.exit}
        assert shell.display_formatter
        shell.display_formatter.active_types = ["text/plain", "image/png"]
        return shell

    def run(self, step: Step) -> Outcome:
        outcome = self.outcome = Outcome()
        if step.calls_check:
            self.user_ns["check"] = check
        decided.clear()
        printed: Any = _Printed(outcome)
        # A figure is shown and closed when its cell ends, not after each statement.
        if not step.ends_cell:
            self.events.trigger = lambda *_: None
        with redirect_stdout(printed), redirect_stderr(printed):
            result = self.run_cell(step.source, silent=not step.ends_cell)
        vars(self.events).pop("trigger", None)
        if (error := result.error_before_exec or result.error_in_exec) is not None:
            outcome.error = "".join(traceback.format_exception_only(error)).strip()
            outcome.error = outcome.error[:OUTPUT_CHARACTERS]
            frames = traceback.walk_tb(error.__traceback__)
            lines = (line for frame, line in frames if frame.f_globals is self.user_ns)
            outcome.line = next(lines, 0)
            if isinstance(error, CheckFailed):
                outcome.verdict = asdict(error.verdict)
        outcome.decided = dict(decided) if step.calls_check else {}
        return outcome

    def keep_picture(self, data: dict[str, Any]) -> bool:
        png = data.get("image/png", "")
        text = base64.b64encode(png).decode() if isinstance(png, bytes) else png
        has_room = len(self.outcome.pictures) < PICTURES_PER_STEP
        if (
            0 < len(text) < _PICTURE_CHARACTERS
            and has_room
            and self.pictures_kept < PICTURES_IN_ALL
        ):
            self.outcome.pictures.append(text)
            self.pictures_kept += 1
        return bool(text)

    def system(self, cmd: str) -> None:
        """`%pip install` and `!command` do nothing, and the rest of their cell still runs."""
        print("Shell commands are not run during marking.")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> list[str]:
        """This is `lines = !command`."""
        self.system(cmd)
        return []

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """A traceback would quote hidden tests."""

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        pass
