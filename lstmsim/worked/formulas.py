"""A cell's declared formulas, worked out as a reader would work them out."""

import ast
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from lstmsim.cells import DescribedCell
from lstmsim.cells.declaration import Reading
from lstmsim.cells.glossary import function_text
from lstmsim.support.language import fewest_digits, number, read_number

_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_OPERATORS |= {ast.Div: np.divide, ast.Pow: np.power}


def decimals_for(
    cell: DescribedCell, numbers: str, reading: Reading, result: str, shown: int = 2
) -> int:
    """The fewest decimals with which a `Formula`'s `numbers` give `result` to `shown` decimals."""

    def worked(decimals: int) -> str:
        rounded = {n: read_number(number(v, decimals)) for n, v in reading.items() if n in numbers}
        return number(evaluate(cell, numbers, rounded), shown)

    return fewest_digits(worked, number(reading[result], shown), shown)


@np.errstate(all="ignore")
def evaluate(cell: DescribedCell, numbers: str, reading: Reading) -> float:
    """What a `Formula`'s `numbers` come to."""
    functions = {
        function_text(each.name).replace(" ", ""): each.apply for each in (cell.tanh, cell.sigmoid)
    }
    return float(_value(_parsed(numbers), {**reading, **functions}))


@cache
def _parsed(numbers: str) -> ast.expr:
    python = numbers.replace("²", "**2").translate(str.maketrans("×−", "*-", "{} "))
    return ast.parse(python, mode="eval").body


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.Call(function, [argument]):
            return _value(function, names)(np.array(_value(argument, names)))
        case ast.Name(name):
            return names[name]
    return ast.literal_eval(node)
