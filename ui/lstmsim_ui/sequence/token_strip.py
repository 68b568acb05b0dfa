"""The tokens as a row of chips. Only those in view are measured and drawn."""

import textwrap
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QToolTip

from lstmsim.model.padding import Fold, Side
from lstmsim.model.readers import Tokens
from lstmsim.model.readers.tokens import is_spelled, visible
from lstmsim.session.card_data import token_title
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Tint
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text, pen, text_width
from lstmsim_ui.widgets.labels import as_tip

WIDEST, MOST_SQUEEZED = 220, 40


class Chip(NamedTuple):
    size: float
    padding: int
    gap: int


ROOMY, SNUG, TIGHT = Chip(19, 24, 6), Chip(19, 12, 4), Chip(17, 9, 2)
LETTER = Chip(20, 3, 0)
"""Characters stand side by side, so that they read as text."""


class TokenStrip(Canvas):
    picked = Signal(int)

    def __init__(self, sequence: Tokens) -> None:
        super().__init__(tr("Tokens"))
        self.setObjectName("tokens")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.chips: dict[int, QRectF] = {}
        """Each step in view, as last drawn."""
        self.folds: dict[Fold, QRectF] = {}
        """What stands for the steps that are not shown, as last drawn."""
        self._sequence, self._spelled = sequence, is_spelled(sequence.shown)
        self._tint: Tint | None = None
        self._step, self._known = 0, range(0)
        self._first, self._scrolled, self._chip = 0, False, ROOMY

    def show_tokens(self, sequence: Tokens, step: int, known: range, tint: Tint) -> None:
        if sequence.shown != self._sequence.shown:
            self._first, self._spelled = 0, is_spelled(sequence.shown)
        if (sequence, step) != (self._sequence, self._step):
            self._scrolled = False
        self._sequence, self._step, self._known, self._tint = sequence, step, known, tint
        self.update()

    def show_folds(self, folds: list[Fold]) -> None:
        self.folds = dict.fromkeys(folds, QRectF())

    def _fold_width(self, fold: Fold) -> float:
        return max(text_width(fold.label, 13), text_width(f"{fold.steps:,}", 16)) + theme.px(14)

    def _folded(self, side: Side) -> float:
        """The room that the folds at one end take."""
        widths = (self._fold_width(fold) for fold in self.folds if fold.side == side)
        return sum(width + theme.px(self._chip.gap) for width in widths)

    def _note(self, step: int) -> str:
        """What an unknown word was read as."""
        if step not in self._sequence.unknown or self._chip is LETTER:
            return ""
        return tr("as {token}", token=token_title(self._sequence.read_as[step]))

    def _text(self, step: int) -> str:
        token = self._sequence.shown[step]
        return token if token == " " and self._chip is LETTER else visible(token)

    def _width(self, step: int) -> float:
        text = text_width(self._text(step), self._chip.size) + theme.px(self._chip.padding)
        if self._chip is LETTER:
            return max(text, theme.px(9))
        note = text_width(self._note(step), 12.5) + theme.px(10)
        return min(max(text, note, theme.px(self._chip.padding + 10)), theme.px(WIDEST))

    def _first_that_shows(self, last: int, share: float = 1) -> int:
        """The earliest step from which the chips up to `last` fit in a share of the width."""
        width = self.width() - self._folded("front") - self._folded("back")
        room, first = width * share - self._width(last) - theme.px(self._chip.gap), last
        while first > 0 and (room := room - self._width(first - 1) - theme.px(self._chip.gap)) > 0:
            first -= 1
        return first

    def _squeeze(self) -> None:
        """Smaller chips, if that brings a whole sentence into view."""
        last = len(self._sequence) - 1
        for chip in (ROOMY, SNUG, TIGHT) if last < MOST_SQUEEZED else ():
            self._chip = chip
            if self._first_that_shows(last) == 0:
                return
        self._chip = LETTER if self._spelled else ROOMY

    def paint(self, painter: QPainter) -> None:
        length = len(self._sequence)
        self._squeeze()
        if not self._scrolled:
            earliest = self._first_that_shows(self._step, 0.85)
            self._first = min(max(self._first, earliest), self._first_that_shows(self._step, 0.3))
        self._first = max(min(self._first, self._first_that_shows(length - 1)), 0)
        self.chips, x = {}, self._paint_folds(painter, "front", 2.0)
        right = self.width() - self._folded("back")
        painter.save()
        painter.setClipRect(QRectF(0, 0, right, self.height()))
        for step in range(self._first, length):
            if x > right:
                break
            self.chips[step] = QRectF(x, 2, self._width(step), self.height() - 4)
            x = self.chips[step].right() + theme.px(self._chip.gap)
        # The cursor's outline comes last, since neighbours may touch it.
        for step in sorted(self.chips, key=self._step.__eq__):
            self._paint_chip(painter, step, self.chips[step])
        painter.restore()
        self._paint_folds(painter, "back", min(x, right + theme.px(self._chip.gap) - 1))

    def paint_unanswered(self, painter: QPainter) -> bool:
        tint, self._tint = self._tint, None
        self.paint(painter)
        self._tint = tint
        return True

    def _paint_folds(self, painter: QPainter, side: Side, x: float) -> float:
        for fold in (fold for fold in self.folds if fold.side == side):
            self.folds[fold] = box = QRectF(x, 2, self._fold_width(fold), self.height() - 4)
            draw_box(painter, box, "well")
            middle, y = box.center().x(), box.center().y()
            draw_text(
                painter, f"{fold.steps:,}", middle, y - theme.px(9), "muted", 16, align="centre"
            )
            draw_text(painter, fold.label, middle, y + theme.px(10), "muted", 13, align="centre")
            x = box.right() + theme.px(self._chip.gap)
        return x

    def _paint_chip(self, painter: QPainter, step: int, box: QRectF) -> None:
        tint, note, current = self._tint, self._note(step), step == self._step
        tinted = tint and step < len(tint.values) and (tint.all_known or step in self._known)
        fill = theme.signed_tint(tint.values[step]) if tint and tinted else "card"
        unknown, letter = step in self._sequence.unknown, self._chip is LETTER
        style = Qt.PenStyle.DashLine if unknown else Qt.PenStyle.SolidLine
        edge = pen("muted" if unknown else fill if letter else "border", 1, style)
        if current:
            edge = pen("accent" if self.hasFocus() else "text", 2.6, style)
        draw_box(
            painter, box, fill, edge, 0 if letter and not current else min(7, self._chip.padding)
        )
        x, y = box.center().x(), box.center().y()
        role = "text" if tinted or current or step in self._known else "muted"
        text, room = self._text(step), box.width() - theme.px(8) * (not letter)
        if note:
            draw_text(painter, note, x, y + theme.px(12), role, 12.5, align="centre", most=room)
        y -= theme.px(8) * bool(note)
        draw_text(painter, text, x, y, role, self._chip.size, align="centre", most=room)

    def _step_at(self, event: QMouseEvent) -> int | None:
        x, reach = event.position().x(), theme.px(self._chip.gap)
        return next(
            (t for t, box in self.chips.items() if box.left() <= x <= box.right() + reach), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        for fold, box in self.folds.items():
            if box.contains(event.position()):
                tip = as_tip(textwrap.fill(fold.explanation, 60))
                QToolTip.showText(event.globalPosition().toPoint(), tip, self)
                return
        if (step := self._step_at(event)) is None:
            return
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.picked.emit(step)
            self._scrolled = True  # the chips must not slide away under the pointer
            return
        tip = as_tip(self._sequence.describe(step))
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        self._first, self._scrolled = self._first - round((turn.x() + turn.y()) / 40), True
        self.update()
