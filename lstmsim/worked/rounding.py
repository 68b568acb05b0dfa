"""A handout's numbers as a reader gets them: each is rounded once, and is then used as written."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from lstmsim.cells import DescribedCell
from lstmsim.cells.glossary import function_text
from lstmsim.nn.activations import ACTIVATIONS
from lstmsim.support.language import NOISE, read_number
from lstmsim.worked.formulas import evaluate
from lstmsim.worked.handout import Item, Matrices, Working
from lstmsim.worked.lines import Line, in_full, written

DIGITS = 4

_NUMBER = re.compile(r"−?(?:\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+|e[-+]\d+)?|inf|nan)")
_FUNCTIONS: dict[str, Any] = {"exp": np.exp, "ln": np.log}
_FUNCTIONS |= {function_text(name).replace(" ", ""): f.apply for name, f in ACTIVATIONS.items()}


def rounded(items: Iterable[Item], cell: DescribedCell) -> Iterator[Item]:
    """The lines must have been written `IN_FULL`, since a number is known again by its digits."""
    found: dict[str, float] = {}

    def carried(value: float) -> float:
        return found.setdefault(in_full(value), value)

    def calculate(working: str) -> float:
        numbers = dict(enumerate(map(read_number, _NUMBER.findall(working))))
        formula = _NUMBER.sub("n{}", working).format(*numbers)
        value = evaluate(cell, formula, _FUNCTIONS | {f"n{k}": v for k, v in numbers.items()})
        cancels = abs(value) < NOISE * min(filter(None, map(abs, numbers.values())), default=0)
        return 0 if cancels and " + " in formula else value * (1 + 1e-10)  # a 5 is rounded up

    def rework(line: Line) -> Line:
        # A formula does not hold where a what-if change clamps its result.
        if not (line.working and np.isclose(calculate(line.working), line.value, atol=1e-7)):
            return line._replace(working="", value=carried(line.value), digits=DIGITS)
        working = _NUMBER.sub(lambda n: written(carried(read_number(n[0])), DIGITS), line.working)
        result = calculate(working)
        if in_full(line.value) != written(line.value, DIGITS):  # a true 0 or 1 stays one
            found.setdefault(in_full(line.value), result)
        if line.role == "update_gate":  # z has no line of its own
            found.setdefault(in_full(1 - line.value), 1 - read_number(written(result, DIGITS)))
        differs = written(value := carried(line.value), DIGITS) != written(result, DIGITS)
        value = value if differs else result
        return line._replace(working=working, value=value, digits=DIGITS, is_rounded=differs)

    for item in items:
        if isinstance(item, Working):
            item = item._replace(lines=list(map(rework, item.lines)))
        elif isinstance(item, Matrices):
            item = item._replace(
                named=[(name, np.vectorize(carried, [float])(m)) for name, m in item.named]
            )
        yield item
