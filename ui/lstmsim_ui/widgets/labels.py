"""Labels, which show any text as it is."""

import html

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, text_width

SHORTEST_HINT = 150


class Instruction(str):
    """A hint that says what to do with a card. A figure leaves it out, with the controls."""


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """`kind` is "heading", "title", "hint" or "error"."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    made.setFont(theme.font(bold=kind in ("heading", "title")))
    return made


def as_tip(text: str) -> str:
    """Plain text for a tooltip, which would otherwise guess that it is HTML."""
    return f"<p style='white-space:pre'>{html.escape(text)}</p>" if text else ""


class TitleLabel(QLabel):
    """A card's title, which ends in "…" where the card is too narrow for it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFont(theme.font(bold=True))
        self.setProperty("kind", "title")
        self.setMinimumWidth(1)  # it gives way before the card's buttons do

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class ProblemLabel(QLabel):
    """A message in red, which takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("kind", "error")
        self.hide()

    def show_problem(self, problem: str | None) -> None:
        self.setText(problem or "")
        self.setVisible(bool(problem))


class LiveLabel(QWidget):
    """One line of text that may change at every step: it never resizes its neighbours."""

    def __init__(self, role: str = "muted", size: float = theme.SMALL, right: bool = False) -> None:
        super().__init__()
        self._text, self._role, self._size, self._right = "", role, size, right
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(theme.px(size * 1.4))

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_text(
                painter,
                self._text,
                self.width() if self._right else 0,
                QRectF(self.rect()).center().y(),
                self._role,
                self._size,
                align="right" if self._right else "left",
                most=self.width(),
            )


class HintLabel(LiveLabel):
    """Beside a card's title. A stub of a few letters would tell nothing, so it is left out."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= min(text_width(self.text(), theme.SMALL), theme.px(SHORTEST_HINT)):
            super().paintEvent(event)
