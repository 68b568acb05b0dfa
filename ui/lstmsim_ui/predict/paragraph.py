"""Tokens as a wrapped paragraph, once for each model. Only the lines in view are painted."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QToolTip

from lstmsim.model.readers import Tokens
from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, tr
from lstmsim_ui.predict.bands import TintBand
from lstmsim_ui.predict.lines import MARGIN, Lines
from lstmsim_ui.predict.tinted_line import KNOWN, MATCHED, UNKNOWN, WRITTEN, TintedLine
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, exporting, pen
from lstmsim_ui.widgets.labels import as_tip

SIZES = (40, 32, 27, 23, 20)
"""It takes the largest font in which the whole text fits, and scrolls in the smallest."""
FOR_A_HALL = (72, 56)
HEADING, SCROLL_BAR = 34, 14


class Paragraph(Canvas):
    picked = Signal(int)
    selected = Signal(int, int)
    """The first and the last step of a drag."""

    def __init__(self) -> None:
        super().__init__(tr("The text"))
        self.setObjectName("paragraph")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.scroll_bar = QScrollBar(self)
        self.scroll_bar.valueChanged.connect(self._scrolled)
        self.bands: Sequence[TintBand] = ()
        self.lines = Lines(SIZES[0], 1, False)
        self.written, self.matched = np.zeros(0, bool), np.zeros(0, bool)
        self._sequence = Tokens((), (), np.zeros(0))
        self._step, self._known, self._spaced = 0, range(0), False
        self._layouts: dict[tuple[float, float, bool], Lines] = {}
        self._pictures: dict[object, QPixmap] = {}
        self._pressed: tuple[int, QPointF] | None = None

    def show_text(
        self,
        sequence: Tokens,
        spaced: bool,
        bands: Sequence[TintBand],
        written: Array,
        matched: Array,
    ) -> None:
        is_new = (sequence, len(bands)) != (self._sequence, len(self.bands))
        self._sequence, self._spaced, self.bands = sequence, spaced, bands
        self.written, self.matched = written, matched
        if is_new:
            self._lay_out()
        self.update()

    def show_cursor(self, step: int, known: range) -> None:
        if (step, known) != (self._step, self._known):
            self._step, self._known = step, known
            self._scroll_to_cursor()
            self.update()

    def token_box(self, step: int, band: int = 0) -> QRectF:
        """Where a token is, or would be if its line were in view."""
        line = self.lines.line_of(step)
        steps = self.lines.steps(line)
        edges = self.lines.edges(self.lines.tokens[steps.start : step + 1])
        top = self._band_top(band) + (line - self.scroll_bar.value()) * self.lines.pitch
        return self.lines.box(*edges[-2:]).translated(0, top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = theme.px(SCROLL_BAR - 4)
        self.scroll_bar.setGeometry(self.width() - width, 0, width, self.height())
        self._layouts.clear()
        self._lay_out()

    def _lay_out(self) -> None:
        tokens, width = self._sequence.shown, max(self.width() - theme.px(SCROLL_BAR + MARGIN), 1)
        for size in FOR_A_HALL * theme.look().presenting + SIZES:
            key = size, width, self._spaced
            self.lines = self._layouts.setdefault(key, Lines(*key))
            could_fit = len(tokens) * theme.px(size / 4) <= width * self._rows()
            if could_fit or size == SIZES[-1]:
                self.lines.set_tokens(tokens)
                if len(self.lines) <= self._rows():
                    break
        with QSignalBlocker(self.scroll_bar):
            self.scroll_bar.setRange(0, max(len(self.lines) - self._rows(), 0))
            self.scroll_bar.setPageStep(self._rows())
        self.scroll_bar.setVisible(len(self.lines) > self._rows())
        self._scroll_to_cursor()

    def _rows(self) -> int:
        room = self.height() / max(len(self.bands), 1) - theme.px(HEADING)
        return max(int(room // self.lines.pitch), 1)

    def _band_top(self, band: int) -> int:
        return self.height() * band // max(len(self.bands), 1) + theme.px(HEADING)

    def _lines_in_view(self) -> range:
        top = self.scroll_bar.value()
        return range(top, min(top + self._rows(), len(self.lines)))

    def _scroll_to_cursor(self) -> None:
        line, top = self.lines.line_of(self._step), self.scroll_bar.value()
        self.scroll_bar.setValue(min(max(top, line - self._rows() + 1), line))

    def _scrolled(self) -> None:
        self.update()

    def paint(self, painter: QPainter) -> None:
        """A line that looks as it did is copied from its picture, so a step costs little."""
        earlier, self._pictures = self._pictures, {}
        lines = [self.lines.steps(line) for line in self._lines_in_view()]
        first, stop, ratio = lines[0].start, lines[-1].stop, self.devicePixelRatio()
        marks = self._marks(range(first, stop))
        for index, band in enumerate(self.bands):
            top = self._band_top(index)
            band.paint_heading(painter, top - theme.px(15), self.width() - theme.px(SCROLL_BAR))
            shades = band.shades(slice(first, stop)) * (marks & KNOWN > 0)
            for row, steps in enumerate(lines):
                part, y = slice(steps.start - first, steps.stop - first), row * self.lines.pitch
                tokens = self._sequence.shown[steps.start : steps.stop]
                line = TintedLine(
                    self.lines, tokens, band.colour, shades[part].tobytes(), marks[part].tobytes()
                )
                if exporting.get():
                    line.paint(painter, top + y)
                else:
                    picture = earlier.get((line, ratio)) or line.picture(ratio)
                    self._pictures[line, ratio] = picture
                    painter.drawPixmap(0, top + y, picture)
            if first <= self._step < stop:
                box = self.token_box(self._step, index).adjusted(-1, -1, 1, 1)
                draw_box(painter, box, None, pen("accent" if self.hasFocus() else "text", 2.4), 4)

    def paint_unanswered(self, painter: QPainter) -> bool:
        bands, self.bands = self.bands, [TintBand(each.name, each.role, "") for each in self.bands]
        self.paint(painter)
        self.bands = bands
        return True

    def _marks(self, steps: range) -> Array:
        places = np.arange(steps.start, steps.stop)
        known = (self._known.start <= places) & (places < self._known.stop)
        marks: Array = (
            known * KNOWN + self.written[places] * WRITTEN + self.matched[places] * MATCHED
        )
        marks[[t - steps.start for t in self._sequence.unknown if t in steps]] += UNKNOWN
        return marks.astype(np.int8)

    def _step_at(self, point: QPointF) -> tuple[TintBand, int] | None:
        """The nearest token in view."""
        if not self.bands:
            return None
        index = min(max(int(point.y() * len(self.bands) / self.height()), 0), len(self.bands) - 1)
        lines, row = self._lines_in_view(), (point.y() - self._band_top(index)) // self.lines.pitch
        steps = self.lines.steps(lines[min(max(int(row), 0), len(lines) - 1)])
        edges = self.lines.edges(self.lines.tokens[steps.start : steps.stop])
        return self.bands[index], steps[bisect_right(edges[1:-1], point.x())]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (at := self._step_at(event.position())):
            self._pressed = at[1], event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and not self._is_drag(event):
            self.picked.emit(self._pressed[0])
        self._pressed = None

    def _is_drag(self, event: QMouseEvent) -> bool:
        assert self._pressed
        moved = event.position() - self._pressed[1]
        return moved.manhattanLength() > QApplication.startDragDistance()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (at := self._step_at(event.position())):
            return
        band, step = at
        if self._pressed:
            if self._is_drag(event):
                self.selected.emit(*sorted((self._pressed[0], step)))
        elif self.token_box(step, self.bands.index(band)).contains(event.position()):
            QToolTip.showText(event.globalPosition().toPoint(), as_tip(self._tip(band, step)), self)
        else:
            QToolTip.hideText()

    def _tip(self, band: TintBand, step: int) -> str:
        value = band.values[step] if band.values is not None and step in self._known else np.nan
        return self._sequence.describe(step, "" if np.isnan(value) else exact(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_bar.wheelEvent(event)
