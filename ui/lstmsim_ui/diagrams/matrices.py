"""An equation between matrices and vectors, as large as its card allows, with one row lit."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter

from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.worked.equation import Apply, Grid, Phrase
from lstmsim_ui.diagrams.number_grids import (
    MOST_NUMBERS,
    NumberCanvas,
    Spot,
    draw_colours,
    draw_fitted,
    draw_lit_row,
    draw_lit_value,
    draw_numbers,
    entry_box,
    thinned,
)
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    draw_arrow,
    draw_box,
    draw_paragraph,
    draw_text,
    for_a_hall,
    pen,
    text_width,
)
from lstmsim_ui.widgets.equations import equation

# Sizes count in the height of one number.
FONT, HEADING, BETWEEN_LINES = 0.6, 1.0, 0.35
ENTRY_WIDTH, COLOURED = 1.8, 3.6
SMALLEST_UNIT, LARGEST_UNIT = 16, 44
LINE_COST = 0.85
"""Numbers may shrink by this factor to save a line break."""

Item = Grid | Apply | str


class _Size(NamedTuple):
    width: float
    height: float


class MatrixDiagram(NumberCanvas):
    """The key of a grid's spot is its place among the grids."""

    entry_clicked = Signal(object, int, int)
    """A `Grid`, a row and a column."""

    def __init__(self) -> None:
        super().__init__(tr("The matrices"))
        self.phrases: list[Phrase] = []
        self.row, self.message = 0, ""
        self.column: int | None = None

    def show_equation(self, phrases: list[Phrase], row: int, column: int | None = None) -> None:
        """With a `column`, one entry is lit in place of the row."""
        self.phrases, self.row, self.column, self.message = phrases, row, column, ""
        self.update()

    def show_message(self, message: str) -> None:
        self.phrases, self.message = [], message
        self.update()

    @property
    def grids(self) -> list[Grid]:
        return [item for phrase in self.phrases for item in phrase if isinstance(item, Grid)]

    def paint_unanswered(self, painter: QPainter) -> bool:
        """With nothing to the right of an equals sign."""
        phrases = self.phrases
        self.phrases = [_without_results(phrase) for phrase in phrases]
        self.paint(painter)
        self.phrases = phrases
        return True

    def paint(self, painter: QPainter) -> None:
        self.spots = []
        if not self.phrases:
            draw_paragraph(painter, self.message, QRectF(self.rect()), size=15)
            return
        for most in (MOST_NUMBERS, 4, 0):
            unit, lines = self._fit(most)
            if unit >= theme.px(SMALLEST_UNIT):
                break
        heights = [max(size.height for _, size in line) for line in lines]
        spare = self.height() / unit - sum(heights) - HEADING * len(lines)
        gap, y = min(spare / len(lines), 1.2), 0.0
        y += (spare - gap * len(lines)) / 2
        for line, height in zip(lines, heights, strict=True):
            x = (self.width() / unit - sum(size.width for _, size in line)) / 2
            middle, y = y + gap / 2 + HEADING + height / 2, y + gap + HEADING + height
            for item, (width, own) in line:
                box = QRectF(x * unit, (middle - own / 2) * unit, width * unit, own * unit)
                self._draw(painter, item, box, unit, most)
                x += width

    def _fit(self, most: int) -> tuple[float, list[list[tuple[Item, _Size]]]]:
        """A unit, and the line breaks that allow it."""
        sized = [[(item, _size(item, most)) for item in phrase] for phrase in self.phrases]
        ways = []
        for breaks in range(2 ** (len(sized) - 1)):
            lines = [sized[0]]
            for index, phrase in enumerate(sized[1:]):
                starts_anew = isinstance(phrase[0][0], Grid)
                if breaks >> index & 1 or starts_anew:
                    lines.append(phrase)
                else:
                    lines[-1] = lines[-1] + phrase
            width = max(sum(size.width for _, size in line) for line in lines) + 0.2
            tall = (max(size.height for _, size in line) for line in lines)
            height = sum(each + HEADING + BETWEEN_LINES for each in tall)
            unit = min(
                self.width() / width, self.height() / height, theme.px(for_a_hall(LARGEST_UNIT))
            )
            ways.append((unit, lines))
        return max(ways, key=lambda way: way[0] * LINE_COST ** len(way[1]))

    def _draw(self, painter: QPainter, item: Item, box: QRectF, unit: float, most: int) -> None:
        size, (x, y) = unit * FONT / theme.look().scale, box.center().toTuple()
        if isinstance(item, str):
            draw_text(painter, item, x, y, "text", size * 1.2, item == "·", "centre")
        elif isinstance(item, Apply):
            ends = [QPointF(box.left() + unit / 4, y), QPointF(box.right() - unit / 4, y)]
            draw_arrow(painter, ends, "muted", 2)
            draw_text(painter, item.function, x, y - unit * 0.6, "text", size, align="centre")
        else:
            _draw_heading(painter, item, x, box.top() - unit * HEADING * 0.56, size)
            inset = (box.width() - _body(item, most).width * unit) / 2
            self._draw_grid(painter, item, box.adjusted(inset, 0, -inset, 0), size, most)

    def _draw_grid(
        self, painter: QPainter, grid: Grid, box: QRectF, size: float, most: int
    ) -> None:
        if grid.hidden:
            draw_box(painter, box, "well", pen("border"), 3)
            draw_fitted(painter, "?", box, size * 1.3, "muted")
            self.spots.append(Spot(box, len(self.spots)))
            return
        values, fine, level = grid.values, grid.role == "gradient", self._level(grid)
        if as_numbers := max(values.shape) <= most:
            draw_numbers(painter, box, values, level, size, fine)
        else:
            draw_colours(painter, box, values, level)
        framed = grid.role != "text" and grid.vector is None
        draw_box(painter, box, None, pen(grid.role, 2) if framed else pen("faint"), 0)
        if grid.lit and not as_numbers and values.shape[1] == 1:
            draw_lit_value(painter, box, values, self.row, size, fine)
        elif grid.lit and self.column is not None:
            entry = entry_box(box, values.shape, self.row, self.column)
            grow = max(theme.px(7) - entry.width(), 0) / 2
            draw_lit_row(painter, entry.adjusted(-grow, -grow, grow, grow), 1, 0)
        elif grid.lit:
            draw_lit_row(painter, box, len(values), self.row)
        is_end = grid.vector is not None and not grid.lit and not grid.vector.origins
        clicked = None if is_end else partial(self.entry_clicked.emit, grid)
        self.spots.append(Spot(box, len(self.spots), values, clicked))

    def _level(self, grid: Grid) -> float:
        """The size that gets the full colour. Gradients share one, so that they can be compared."""
        is_gradient = grid.role == "gradient"
        alike = [each for each in self.grids if each.role == "gradient"] if is_gradient else [grid]
        level = max(_usual_peak(each.values) for each in alike)
        return level if is_gradient or grid.values.shape[1] > MOST_NUMBERS else max(level, 1)


def _usual_peak(values: Array) -> float:
    """A few large entries of a matrix would leave all others white."""
    sizes = np.abs(thinned(values))
    is_large = values.shape[1] > MOST_NUMBERS
    return float(min(sizes.max(), 4 * sizes.mean()) if is_large else sizes.max())


def _without_results(phrase: Phrase) -> Phrase:
    signs = (k for k, item in enumerate(phrase) if item == "=" or isinstance(item, Apply))
    first = next(signs, len(phrase))
    return [
        replace(item, hidden=True) if k > first and isinstance(item, Grid) else item
        for k, item in enumerate(phrase)
    ]


def _body(grid: Grid, most: int) -> _Size:
    rows, columns = grid.values.shape
    if max(rows, columns) <= most:
        return _Size(
            columns * (ENTRY_WIDTH + 0.25 * (grid.role == "gradient" or columns == 1)), rows
        )
    return _Size(ENTRY_WIDTH if columns == 1 else COLOURED, min(rows, COLOURED))


def _size(item: Item, most: int) -> _Size:
    if isinstance(item, str):
        return _Size(_text_width(item) * 1.2 + 0.5, 1)
    if isinstance(item, Apply):
        return _Size(max(_text_width(item.function) + 0.6, 2), 1)
    body, (before, after) = _body(item, most), _heading_words(item)
    symbol = equation(item.symbol, item.role).box(100).width() / theme.px(100) if item.symbol else 0
    heading = symbol * FONT * 1.1 + _text_width(before + after) * 0.9
    return _Size(max(body.width, heading), body.height)


def _text_width(text: str) -> float:
    return text_width(text, 40) / theme.px(40) * FONT


def _heading_words(grid: Grid) -> tuple[str, str]:
    """Before the symbol and after it."""
    rows, columns = grid.values.shape
    shape = (
        f"  {rows} × {columns}"
        if columns > 1 and not grid.title and grid.role != "gradient"
        else ""
    )
    return grid.title + " " * bool(grid.title and grid.symbol), shape


def _draw_heading(painter: QPainter, grid: Grid, x: float, y: float, size: float) -> None:
    (before, after), symbol = _heading_words(grid), grid.symbol and equation(grid.symbol, grid.role)
    width = symbol.box(size * 1.1).width() if symbol else 0
    x -= (text_width(before + after, size * 0.9) + width) / 2
    x = draw_text(painter, before, x, y, grid.role, size * 0.9).right()
    if symbol:
        symbol.draw(painter, x, y, size * 1.1)
    draw_text(painter, after.strip(), x + width + theme.px(size) * 0.4, y, "muted", size * 0.9)
