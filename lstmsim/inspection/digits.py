"""How many digits a formula's numbers need, so that a reader who works it out gets its result."""

import ast
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from lstmsim.cells import DescribedCell
from lstmsim.cells.declaration import Reading
from lstmsim.cells.glossary import function_text
from lstmsim.support.language import number, read_number

MOST_DECIMALS = 7
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


def decimals_for(
    cell: DescribedCell, numbers: str, reading: Reading, result: str, shown: int = 2
) -> int:
    """The fewest decimals with which a `Formula`'s `numbers` give `result` to `shown` decimals."""
    for decimals in range(shown, MOST_DECIMALS + 1):
        rounded = {n: as_shown(value, decimals) for n, value in reading.items() if n in numbers}
        if number(evaluate(cell, numbers, rounded), shown) == number(reading[result], shown):
            return decimals
    return shown  # a what-if change holds the result


@np.errstate(all="ignore")
def evaluate(cell: DescribedCell, numbers: str, reading: Reading) -> float:
    """What a `Formula`'s `numbers` come to."""
    functions = {
        function_text(each.name).replace(" ", ""): each.apply for each in (cell.tanh, cell.sigmoid)
    }
    return float(_value(_parsed(numbers), {**functions, **reading}))


def as_shown(value: float, decimals: int) -> float:
    return read_number(number(value, decimals))


@cache
def _parsed(numbers: str) -> ast.expr:
    python = numbers.translate(str.maketrans("×−", "*-", "{} "))
    return ast.parse(python, mode="eval").body


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.Call(function, [argument]):
            return _value(function, names)(np.array(_value(argument, names)))
        case ast.Name(name):
            return names[name]
    return ast.literal_eval(node)
