"""The written questions on ideas, as a `quiz-ideas.toml` holds them. Their texts are Markdown."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers.errors import UserError, suggest


@dataclass(frozen=True)
class Choice:
    answer: str
    why: str


@dataclass(frozen=True)
class Form:
    """One way to ask a question."""

    question: str
    right: Choice
    wrong: tuple[Choice, ...]


@dataclass(frozen=True)
class Idea:
    """The first form is the website's self-test. `sitting` is the one that teaches the idea."""

    name: str
    forms: tuple[Form, ...]
    sitting: int | None = None


def read_ideas(path: Path) -> list[Idea]:
    try:
        contents = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise UserError(f"{path} cannot be read as TOML in UTF-8. Correct this: {error}") from None
    entries = _fields({"idea": []} | contents, str(path), idea=list)["idea"]
    ideas = [_idea(entry, f"{path}, idea {n}") for n, entry in enumerate(entries, 1)]
    if name := _repeated([idea.name for idea in ideas]):
        raise UserError(f"{path} has two ideas called {name!r}. Rename one of them.")
    return ideas


def _idea(entry: Any, place: str) -> Idea:
    optional = {"sitting": int} if isinstance(entry, dict) and "sitting" in entry else {}
    _fields(entry, place, name=str, form=list, **optional)
    place = f"{place} ({entry['name']})"
    if not entry["form"]:
        raise UserError(f"{place} has no question. Add one under [[idea.form]].")
    forms = (_form(form, f"{place}, form {n}") for n, form in enumerate(entry["form"], 1))
    return Idea(entry["name"], tuple(forms), entry.get("sitting"))


def _form(entry: Any, place: str) -> Form:
    _fields(entry, place, question=str, right=dict, wrong=list)
    if not 1 <= len(entry["wrong"]) <= 5:
        raise UserError(f"{place} has {len(entry['wrong'])} wrong answers. Give from one to five.")
    right = _choice(entry["right"], f"{place}, right answer")
    wrong = [_choice(one, f"{place}, wrong answer {n}") for n, one in enumerate(entry["wrong"], 1)]
    if answer := _repeated([choice.answer for choice in (right, *wrong)]):
        raise UserError(f"{place} has the answer {answer!r} twice. Change one of them.")
    return Form(entry["question"].strip(), right, tuple(wrong))


def _choice(entry: Any, place: str) -> Choice:
    _fields(entry, place, answer=str, why=str)
    return Choice(entry["answer"].strip(), entry["why"].strip())


def _fields(entry: Any, place: str, **kinds: type) -> dict[str, Any]:
    """The entry, if it has exactly these keys, each with a value of its kind."""
    if not isinstance(entry, dict):
        raise UserError(f"{place} must be a table with the keys {', '.join(kinds)}.")
    for key in entry:
        if key not in kinds:
            raise UserError(f"{place} has the unknown key {key!r}. {suggest(key, kinds)}")
    described = {str: "a text in quotes", int: "a whole number", list: "a list", dict: "a table"}
    for key, kind in kinds.items():
        if type(entry.get(key)) is not kind or not str(entry[key]).strip():
            raise UserError(f"{place} needs {key!r}, as {described[kind]}. See docs/quizzes.md.")
    return entry


def _repeated(texts: list[str]) -> str | None:
    return next((text for text in texts if texts.count(text) > 1), None)
