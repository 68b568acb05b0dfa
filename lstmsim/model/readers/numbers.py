"""Readers of numbers: `0.5 -1 2` for one input, `[0.5, 1] [0, -2]` for several."""

import math
import re

import numpy as np
import regex

from lstmsim.model.readers.base import EXAMPLE_STEPS, BaseReader
from lstmsim.model.readers.tokens import Tokens, plain
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError, advised
from lstmsim.support.language import quoted, tr

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_PIECE = re.compile(r"[^\s;\[\]()]+")
_GROUP = re.compile(r"[\[(]([^\[\]()]*)[\])]")
# 1,5 and 1.234,5 may hold a decimal comma; 1,234.5 and 1,000,000 a thousands separator.
_DOUBTFUL = re.compile(
    r"[+-]?(\d+,\d+(e[+-]?\d+)?|[1-9]\d{0,2}(\.\d{3})+,\d+"
    r"|[1-9]\d{0,2}(,\d{3})+\.\d+|\d{1,3}(?=.*,0\d\d)(,\d{3})+)",
    re.IGNORECASE,
)


class Numbers(BaseReader, frozen=True, tag="numbers"):
    """`width` numbers a step. The model sees (number − offset) / scale."""

    width: int = 1
    offset: tuple[float, ...] = (0.0,)
    scale: tuple[float, ...] = (1.0,)
    columns: tuple[str, ...] = ()
    unit, is_series = "numbers", True

    def __post_init__(self) -> None:
        if {len(self.offset), len(self.scale)} - {1, self.width} or 0 in self.scale:
            raise InputError(tr("Scaling needs one offset and one non-zero scale for each input."))

    @property
    def numbers_per_step(self) -> int:
        return self.width

    @property
    def is_scaled(self) -> bool:
        return any(self.offset) or set(self.scale) != {1}

    def read(self, text: str) -> Tokens:
        return self.read_rows(np.array(parse_rows(text, self.width)))

    def read_tokens(self, shown: list[str]) -> Tokens:
        raise InputError(f"This model reads numbers, not text such as {quoted(shown[0])}.")

    def read_rows(self, rows: Array) -> Tokens:
        shown = tuple(map(_show, rows[:, :5].tolist()))
        return Tokens(shown, shown, ((rows - self.offset) / self.scale)[..., None])

    def unscaled(self, inputs: Array) -> Array:
        return inputs * self.scale + self.offset

    def scaled(self, scaler: "Numbers") -> "Numbers":
        if scaler.width not in (1, self.width):
            raise InputError(
                tr(
                    "The scaler has {count:,} column(s), but the model has {width:,} input(s).",
                    count=scaler.width,
                    width=self.width,
                )
            )
        columns = scaler.columns if scaler.width == self.width else ()
        return Numbers(self.width, scaler.offset, scaler.scale, columns or self.columns)

    def example(self, padding: float | None = None) -> str:
        """One wave for each input, which the model sees between 0.1 and 0.9."""
        phase = np.arange(EXAMPLE_STEPS)[:, None] / 2 + np.arange(self.width)
        values = self.unscaled((0.5 + 0.4 * np.sin(phase)).round(2))
        return as_text([[float(f"{value:.6g}") for value in row] for row in values])

    def outline(self) -> str:
        if self.is_scaled:
            return tr("Numbers, {width} a step, scaled", width=self.width)
        return tr("Numbers, {width} a step, unscaled", width=self.width)


class TokenIds(BaseReader, frozen=True, tag="token-ids"):
    """Row numbers of an embedding whose vocabulary is not known."""

    size: int
    unit, numbers_per_step = "ids", 1

    def read(self, text: str) -> Tokens:
        if word := re.search(r"[^\W\d_]{2,}|[^\W\d_eE]", text):
            cause = tr("This model has no vocabulary, so it reads token ids, not {word}.")
            advice = "Name its tokenizer or vocabulary file with `vocabulary=`."
            in_window = tr("Drop its tokenizer or vocabulary file on the window.")
            raise InputError(advised(cause.format(word=quoted(word[0])), advice, in_window))
        return self.read_rows(np.array(parse_rows(_plain_numbers(text).replace(",", " "), 1)))

    def read_tokens(self, shown: list[str]) -> Tokens:
        raise InputError(f"This model reads token ids, not text such as {quoted(shown[0])}.")

    def read_rows(self, rows: Array) -> Tokens:
        for value in (ids := rows[:, 0].tolist()):
            if not value.is_integer() or not 0 <= value < self.size:
                raise InputError(
                    tr(
                        "{value:g} is not a token id of this model. They run from 0 to {last}.",
                        value=value,
                        last=self.size - 1,
                    )
                )
        shown = tuple(str(int(value)) for value in ids)
        return Tokens(shown, shown, rows.astype(int))

    def example(self, padding: float | None = None) -> str:
        ids = range(min(self.size, EXAMPLE_STEPS // 2))
        return " ".join(str(each) for each in ids if each != padding)

    def outline(self) -> str:
        return tr("Token ids from 0 to {last:,}, with no vocabulary", last=self.size - 1)


def parse_rows(text: str, width: int) -> list[list[float]]:
    """One row of `width` numbers for each step."""
    text = _plain_numbers(text)
    if width == 1:
        return _single_numbers(text)
    groups = _GROUP.findall(text)
    if groups and (stray := re.search(r"[^\s,;\[\]()]+", _GROUP.sub(" ", text))):
        raise InputError(tr("{text} stands outside the brackets.", text=quoted(stray[0])))
    groups = groups or [line for line in re.split(r"[\r\n]", text) if line.strip()]
    # Semicolons part either the steps or the numbers of one step.
    steps = [
        step
        for group in groups
        for step in ([group] if len(_fields(group)) == width else group.split(";"))
        if step.strip() or not group.strip()
    ]
    limits.check_tokens(len(steps))
    return [_row(step, width, index) for index, step in enumerate(steps, 1)]


def _plain_numbers(text: str) -> str:
    """`plain` would read 10² as 102, and 1½ as 11⁄2."""
    if sign := regex.search(r"\p{No}", text):
        raise InputError(
            tr(
                "{sign} is not a digit. Write the number out, as in 100 or 0.5.",
                sign=quoted(sign[0]),
            )
        )
    return plain(text)


def as_text(rows: list[list[float]]) -> str:
    """Rows as someone would type them, without loss."""
    typed = [", ".join(repr(value).removesuffix(".0") for value in row) for row in rows]
    return " ".join(f"[{row}]" if "," in row else row for row in typed)


def _single_numbers(text: str) -> list[list[float]]:
    fields = _fields(text)
    limits.check_tokens(len(fields))
    groups = _GROUP.findall(text)
    if len(groups) > 1:
        for index, group in enumerate(groups, 1):
            _row(group, 1, index)
    _refuse_doubtful_commas(text)
    return [[_number(field, index)] for index, field in enumerate(fields, 1)]


def _row(text: str, width: int, step: int) -> list[float]:
    row = [_number(field, step) for field in _fields(text)]
    if len(row) != width:
        if len(row) > width:
            _refuse_doubtful_commas(text)
        raise InputError(
            tr(
                "This model reads {width} number(s) a step, but step {step} has {count}. "
                "Write each step like {example}.",
                width=width,
                step=step,
                count=len(row),
                example=_show([0.5] * width),
            )
        )
    return row


def _fields(text: str) -> list[str]:
    return re.findall(r"[^\s,;\[\]()]+", text)


def _refuse_doubtful_commas(text: str) -> None:
    for piece in _PIECE.findall(text):
        if _DOUBTFUL.fullmatch(piece.strip(",")):
            raise InputError(
                tr(
                    "The comma in {text} could be a decimal comma or part two numbers. "
                    "Write decimals with a point, and put a space between numbers.",
                    text=quoted(piece),
                )
            )


def _number(field: str, step: int) -> float:
    if not _NUMBER.fullmatch(field) or not math.isfinite(float(field)):
        raise InputError(
            tr(
                "{text} at step {step} is not a finite number, and this model reads numbers.",
                text=quoted(field),
                step=step,
            )
        )
    return float(field)


def _show(row: list[float]) -> str:
    values = [f"{value:g}" for value in row[:4]]
    shown = ", ".join(values if len(row) <= 4 else [values[0], "…"])
    return shown if len(row) == 1 else f"[{shown}]"
