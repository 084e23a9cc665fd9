"""Finding the written answers, wherever they were typed."""

import re
from difflib import SequenceMatcher

from helpers.grading.handins.cells import Cell
from helpers.grading.handins.work import Work
from helpers.grading.scheme import Part

_PLACEHOLDER = "YOUR ANSWER HERE"
_FEW_WORDS, _MORE_THAN_A_NAME = 8, 5
_SENTENCE = re.compile(r"(?<!\w)([^\W\d_][\w'’]{0,30}[,;:.]? ){5}\w")


def find_written(work: Work) -> None:
    parts = work.scheme.parts
    questions = [p for p in work.scheme.in_lesson("written", "answer") if not p.released.is_code]
    labelled = {part: [] if part.is_task else work.labelled(part) for part in questions}
    claimed = {index for indices in labelled.values() for index in indices}
    for part in questions:
        near = [i for i in _near(work, part, bool(labelled[part])) if i not in claimed]
        own = labelled[part] or near[:1]
        claimed.update(near)
        texts = {i: _typed(work, i) for i in sorted({*own, *near})}
        prompt = part if part.is_task else parts[max(parts.index(part) - 1, 0)]
        in_prompt = _added_to(work, prompt) if prompt.role == "lesson" or part.is_task else ""
        if any(texts.values()) and len(in_prompt.split()) < _FEW_WORDS:
            # More likely a correction to the question than a part of the answer.
            in_prompt = ""
        pieces = dict.fromkeys(filter(None, [in_prompt, *texts.values()]))
        work.answers[part.id] = "\n\n".join(pieces)
        has_cell = part in work.places if part.is_task else bool(own)
        if not has_cell and not pieces and work.may_never_have_had(part):
            work.absent.add(part.id)
        if part.is_task:
            continue
        if len(labelled[part]) > 1:
            work.notes.append(f"{part.id} is there {len(own)} times. The marker sees every copy.")
        elif in_prompt or any(texts[i] for i in texts if i not in own):
            work.notes.append(f"{part.id} has text outside its own cell. The marker sees it too.")
        if pieces and not any(texts[i] for i in own):
            work.beside.add(part.id)
        if own:
            work.places[part] = own[0]
    prompts = {parts[parts.index(part) - 1] for part in questions}
    for part in work.scheme.in_lesson("lesson"):
        if (
            part not in prompts
            and len((text := _added_to(work, part)).split()) >= _MORE_THAN_A_NAME
        ):
            work.typed_into[part] = text
    _offer_stray_text(work, [p for p in questions if not work.answers[p.id]], claimed)


def _near(work: Work, part: Part, is_labelled: bool) -> list[int]:
    def may_be_the_answer(cell: Cell) -> bool:
        is_old_text = work.scheme.is_lesson_text(cell) and _PLACEHOLDER not in cell.source
        # A label of its own is that of a question since removed, or of this one before renaming.
        is_another_answer = is_labelled and bool(cell.grade_id)
        return not is_old_text and not is_another_answer and (part.is_task or _is_prose(cell))

    return work.between(part, may_be_the_answer)


def _is_prose(cell: Cell) -> bool:
    """Text, or a code cell with only comments and strings, or with a sentence anywhere in it."""
    lines = [line for line in cell.source.splitlines() if line.strip()]
    is_remark = all(re.match(r"""\s*(#|["']|(\w+,? ){4})""", line) for line in lines)
    return not cell.is_code or is_remark or bool(_SENTENCE.search(cell.source))


def _typed(work: Work, index: int) -> str:
    text = work.cells[index].source.replace(_PLACEHOLDER, "").strip()
    return text if work.is_typed_in(index) else ""


def _added_to(work: Work, part: Part) -> str:
    """The words that were typed into a cell of the lesson's own text."""
    if part not in work.places or part.released.is_code or not work.is_typed_in(work.places[part]):
        return ""
    after = work.cells[work.places[part]].source.split()

    def added(before: str) -> str:
        changes = SequenceMatcher(None, before.split(), after).get_opcodes()
        return " ".join(w for kind, _, _, i, j in changes if kind != "equal" for w in after[i:j])

    return min(map(added, work.scheme.wordings(part)), key=len)


def _offer_stray_text(work: Work, blank: list[Part], claimed: set[int]) -> None:
    """An answer may be anywhere, so a blank scores 0 only if the student wrote nothing else."""
    taken = claimed | set(work.places.values()) | work.overruled
    cells = [(i, c) for i, c in enumerate(work.cells) if i not in taken]
    strays = [_typed(work, i) for i, cell in cells if _is_prose(cell) and not cell.grade_id]
    strays += work.typed_into.values()
    if blank and (text := "\n\n".join(filter(None, strays))):
        work.answers |= {part.id: text for part in blank}
        work.borrowed = {part.id for part in blank}
        names = ", ".join(part.id for part in blank)
        work.notes.append(f"Left blank: {names}. The marker sees text from elsewhere instead.")
