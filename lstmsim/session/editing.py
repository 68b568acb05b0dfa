"""What stays when the user edits the text or chooses another model."""

from collections.abc import Sequence

from lstmsim.model.model import Model
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError


def keeps_text(old: Model, new: Model, text: str) -> bool:
    """Whether text written for one model is worth keeping for another."""
    kinds = {model.reader.numbers_per_step > 0 for model in (old, new)}
    awaited_a_vocabulary = old.reader.unit == "ids" and any(map(str.isalpha, text))
    if len(kinds) > 1 and not awaited_a_vocabulary:
        return False
    if old.about.task != new.about.task and any(text == each.text for each in old.examples):
        return any(text == each.text for each in new.examples)
    try:
        new.read(text)
    except InputError:
        return False
    return True


def first_difference(one: Sequence[str], other: Sequence[str]) -> int | None:
    return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many first characters or tokens two sequences have in common."""
    shortest = min(len(one), len(other))
    differs = None if one[:shortest] == other[:shortest] else first_difference(one, other)
    return shortest if differs is None else differs


def cursor_after_edit(before: Trace, after: Trace, step: int) -> int:
    """A cursor at the answer stays at the answer, and typing does not carry it past."""
    moved = step_after_edit(before.tokens, after.tokens, step)
    if step == before.asked_step:
        return after.asked_step
    return min(moved, after.asked_step) if step < before.asked_step else moved


def step_after_edit(before: Sequence[str], after: Sequence[str], step: int) -> int:
    """The cursor keeps its token, or moves up to the edit."""
    if before == after:
        return step
    start = shared_start(before, after)
    tail = shared_start(before[start:][::-1], after[start:][::-1])
    if step >= len(before) - tail:
        return step + len(after) - len(before)
    return min(max(step, len(after) - tail - 1), len(after) - 1)
