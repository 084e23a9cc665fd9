"""The questions that end a lesson's page. The other forms of each idea are kept for quizzes."""

import random
from collections.abc import Sequence
from string import ascii_lowercase

from markdown_it import MarkdownIt

from helpers.teaching.quiz.ideas import Choice, Idea

HEADING = "## Self-test"
INTRODUCTION = "Each question has one right answer. Choose yours, and then open the answer."
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def questions(lesson: str, ideas: Sequence[Idea]) -> str:
    items = "".join(f"<li>{_question(lesson, idea)}</li>" for idea in ideas)
    return f'<ol class="self-test">{items}</ol>'


def _question(lesson: str, idea: Idea) -> str:
    form = idea.forms[0]
    choices = [form.right, *form.wrong]
    random.Random(f"{lesson} {idea.name}").shuffle(choices)
    listed = "".join(f"<li>{_markdown.renderInline(choice.answer)}</li>" for choice in choices)

    def explained(choice: Choice) -> str:
        verdict = "right" if choice == form.right else "wrong"
        letter = ascii_lowercase[choices.index(choice)]
        return (
            f"<p><strong>({letter}) is {verdict}.</strong> {_markdown.renderInline(choice.why)}</p>"
        )

    right_first = sorted(choices, key=lambda choice: choice != form.right)
    return (
        f'{_markdown.render(form.question)}<ol class="choices">{listed}</ol>'
        '<details class="fold"><summary>The answer</summary>'
        f"{''.join(map(explained, right_first))}</details>"
    )
