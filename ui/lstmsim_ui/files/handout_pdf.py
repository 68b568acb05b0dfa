"""A worked solution, or the same with blanks, on A4 pages. It is black on white in any theme."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
)

from lstmsim.formats.files import write_whole
from lstmsim.model.trace import Trace
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.support.notation import rewrite
from lstmsim.what_if.interventions import WeightChange
from lstmsim.worked.handout import Item, Matrices, Remark, Rule, Title, Working
from lstmsim.worked.lines import Line, written
from lstmsim.worked.rounding import DIGITS
from lstmsim.worked.solution import check_small, solution
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.equations import TYPESET_SIZE, typeset

# In tenths of a point, since a font's size is a whole number.
WIDTH, HEIGHT, MARGIN = 5950, 8420, 480
TEXT, SMALL, MATHS = 90, 78, 105
TITLES = (170, 130, 105, 85)
LINE, GAP, INDENT, BLANK = 150, 170, 760, 620
MATHS_PIXELS = 2
"""To a tenth of a point, which is 1,440 dpi."""
BLACK, GREY = "#000000", "#555555"


class Unbroken(NamedTuple):
    """A row is never broken within one. `draw` takes its left edge and the height of its middle."""

    width: float
    height: float
    draw: Callable[[QPainter, float, float], object]


class PrintedRow(NamedTuple):
    pieces: list[tuple[float, Unbroken]]
    """Each with its left edge."""
    space_above: float = 0
    keeps_next: bool = False

    @property
    def height(self) -> float:
        return self.space_above + max(piece.height for _, piece in self.pieces)


def handout_writer(workspace: Workspace, blanks: bool) -> Callable[[Path], None]:
    """What writes the run on show to a file. A run that is too large is refused at once."""
    if workspace.stale:
        raise InputError(workspace.problem or tr("The run is still being computed. Try again."))
    run, state = workspace.simulation.runs[0], workspace.state
    check_small(run.trace)
    overrides = [each.describe() for each in state.changes if not isinstance(each, WeightChange)]
    subtitle = "\n".join([workspace.library.title(run.name), *overrides])
    return partial(_save, run.trace, subtitle, state.network.rate, blanks)


def _save(trace: Trace, subtitle: str, rate: float, blanks: bool, path: Path) -> None:
    """It paints no widget, so any thread may call it."""
    title = tr("Exercise") if blanks else tr("Worked solution")
    items = [Title(title, 0), Remark(subtitle), *solution(trace, rate)]
    setter = _Typesetter(blanks)
    pages = _pages([row for item in items for row in setter.rows(item)])
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setResolution(720)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            if number > 1:
                pdf.newPage()
            _draw_page(painter, page)
            footer = _text(f"{number} / {len(pages)}", SMALL, GREY)
            footer.draw(painter, (WIDTH - footer.width) / 2, HEIGHT - MARGIN * 0.6)
    write_whole(path, bytes(buffer.data().data()))


def _pages(rows: list[PrintedRow]) -> list[list[PrintedRow]]:
    """A title moves to the next page with the row below it."""
    pages: list[list[PrintedRow]] = [[]]
    waiting: list[PrintedRow] = []
    for row in rows:
        waiting.append(row)
        if not row.keeps_next:
            if sum(each.height for each in (*pages[-1], *waiting)) > HEIGHT - 2 * MARGIN:
                pages.append([])
            pages[-1] += waiting
            waiting = []
    return pages


def _draw_page(painter: QPainter, rows: list[PrintedRow]) -> None:
    top = float(MARGIN)
    for row in rows:
        pause()
        for left, piece in row.pieces:
            piece.draw(painter, MARGIN + left, top + (row.space_above + row.height) / 2)
        top += row.height


class _Typesetter:
    def __init__(self, blanks: bool) -> None:
        self._blanks, self._maths = blanks, cache(_maths)

    def rows(self, item: Item) -> Iterator[PrintedRow]:
        pause()
        match item:
            case Title(text, level):
                piece = _text(text, TITLES[level], GREY if level == 3 else BLACK, bold=True)
                yield PrintedRow([(0, piece)], (0, 200, 120, 30)[level], keeps_next=True)
            case Remark(text):
                yield PrintedRow([(0, _paragraph(text))], 30)
            case Rule(latex):
                yield PrintedRow([(INDENT, self._maths(latex))], 30)
            case Matrices(label, named, given):
                blank = self._blanks and not given
                groups = [
                    [self._maths(symbol), _text(" = "), _matrix(values, blank)]
                    for symbol, values in named
                ]
                yield from _flow(label, groups, 70)
            case Working(label, lines):
                yield from _flow(label, list(map(self._line, lines)), 60 if self._blanks else 0)

    def _line(self, line: Line) -> list[Unbroken]:
        name = self._maths(line.symbol) if line.symbol else _text(f"{line.note}:", SMALL, GREY)
        equals = " = " if line.symbol and not line.symbol.endswith("arrow") else " "
        if self._blanks:
            return [name, _text(equals), Unbroken(BLANK, LINE, _draw_blank)]
        sign, pieces = f" {line.sign} ", [name]
        if line.working.strip("()") not in ("", line.result):
            first, *others = line.working.split(" + ")
            pieces += [_text(equals + first), *(_text(f" + {term}") for term in others)]
        elif sign == " = " or not line.symbol:
            sign = equals
        pieces += [_text(sign), _text(line.result, bold=True)]
        if line.symbol and line.note:
            pieces.append(_text(f"  ({line.note})", SMALL, GREY))
        return pieces


def _flow(label: str, groups: Sequence[Sequence[Unbroken]], space: float) -> Iterator[PrintedRow]:
    """A group starts a new row unless it fits whole, and is broken only if no row would hold it."""
    room, name = WIDTH - 2 * MARGIN, _text(label, SMALL, GREY)
    row, left = [(0.0, name)], max(INDENT, name.width + GAP / 2)
    for group in groups:
        needed = [sum(piece.width for piece in group), *(piece.width for piece in group[1:])]
        for piece, width in zip(group, needed, strict=True):
            if left + width > room and len(row) > 1:
                yield PrintedRow(row, space)
                row, left = [(0.0, _text(""))], INDENT + GAP * (piece is not group[0])
            row.append((left, piece))
            left += piece.width
        left += GAP
    yield PrintedRow(row, space)


def _font(size: int, bold: bool = False) -> QFont:
    font = QFont(theme.font(bold=bold))
    font.setPixelSize(size)
    return font


def _text(text: str, size: int = TEXT, colour: str = BLACK, bold: bool = False) -> Unbroken:
    font = _font(size, bold)

    def draw(painter: QPainter, left: float, middle: float) -> None:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(QPointF(left, middle + size * 0.35), text)

    return Unbroken(QFontMetricsF(font).horizontalAdvance(text), max(LINE, size * 1.6), draw)


def _paragraph(text: str) -> Unbroken:
    room, wrap = QRectF(0, 0, WIDTH - 2 * MARGIN, HEIGHT), Qt.TextFlag.TextWordWrap
    height = QFontMetricsF(_font(TEXT)).boundingRect(room, wrap, text).height()

    def draw(painter: QPainter, left: float, middle: float) -> None:
        painter.setFont(_font(TEXT))
        painter.setPen(QColor(GREY))
        painter.drawText(room.translated(left, middle - height / 2), wrap, text)

    return Unbroken(room.width(), height + 40, draw)


def _maths(latex: str) -> Unbroken:
    """As an image, which a PDF holds once. It would hold outlines anew at every use."""
    renderer = typeset(rewrite(latex, theme.look().notation), BLACK).renderer
    box, scale = renderer.viewBoxF(), MATHS / TYPESET_SIZE
    image = QImage((box.size() * scale * MATHS_PIXELS).toSize(), QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter)

    def draw(painter: QPainter, left: float, middle: float) -> None:
        corner = QPointF(left, middle + TEXT * 0.35 + box.top() * scale)
        painter.drawImage(QRectF(corner, box.size() * scale), image)

    return Unbroken(box.width() * scale, max(LINE, box.height() * scale), draw)


def _matrix(values: Array, blank: bool) -> Unbroken:
    entries = [_text("" if blank else written(float(value), DIGITS)) for value in values.ravel()]
    pitch = (BLANK * 0.6 if blank else max(entry.width for entry in entries)) + 70
    step = LINE * (1.3 if blank else 0.85)
    rows, columns = values.shape
    width, height = pitch * columns + 40, step * rows

    def draw(painter: QPainter, left: float, middle: float) -> None:
        top, bottom = middle - height / 2, middle + height / 2
        for (row, column), entry in zip(np.ndindex(rows, columns), entries, strict=True):
            right, y = left + pitch * (column + 1) - 15, top + step * (row + 0.5)
            entry.draw(painter, right - entry.width, y)
            if blank:
                _draw_blank(painter, right - pitch + 70, y, pitch - 70)
        painter.setPen(QPen(QColor(BLACK), 6))
        for x, tip in (left, 30), (left + width, -30):
            corners = (x + tip, top), (x, top), (x, bottom), (x + tip, bottom)
            painter.drawPolyline([QPointF(*corner) for corner in corners])

    return Unbroken(width, height + 20, draw)


def _draw_blank(painter: QPainter, left: float, middle: float, width: float = BLANK) -> None:
    painter.setPen(QPen(QColor(GREY), 4))
    painter.drawLine(QPointF(left, middle + 55), QPointF(left + width, middle + 55))
