"""Small helpers for widgets that paint themselves. Text drawn here is never read as markup."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from lstmsim_ui.widgets import theme

Align = Literal["left", "centre", "right"]
Ink = str | QColor
"""A colour, or the name of its role in the theme."""

ALIGNMENT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
SMALLEST_CANVAS = 16
"""Less room than a line of text stays blank, so `paint` can divide by its width and height."""

exporting: ContextVar[bool] = ContextVar("exporting", default=False)
"""True while a figure is painted: nothing may come from a cached bitmap then."""

HALL_GROWTH = 1.22
EXPONENT = re.compile("([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
EXPONENT_GROWTH = 1.35
"""A font's raised digits are too small to read from the back of a hall."""


class DrawnText(NamedTuple):
    text: str
    box: QRectF
    """In the widget's own pixels."""
    role: str
    is_cut: bool


drawn_texts: ContextVar[list[DrawnText] | None] = ContextVar("drawn_texts", default=None)
"""While it is set, it collects what is painted, to find the words under the pointer."""


def note_drawn(
    painter: QPainter, text: str, box: QRectF, role: Ink = "", cut: bool = False
) -> None:
    if (found := drawn_texts.get()) is not None:
        found.append(DrawnText(text, painter.transform().mapRect(box), str(role), cut))


class Piece(NamedTuple):
    """A part of a line of arithmetic. A coloured one is bold."""

    text: str
    role: str = "text"
    link: str = ""
    """The quantity that a click on it opens."""


def is_for_a_hall() -> bool:
    """Whether what is being painted will be projected: in presenter mode, or on a slide."""
    return theme.look().presenting or exporting.get()


def for_a_hall(size: float) -> float:
    """The size of a line's label or note, or of the room for one. It grows when projected."""
    return size * HALL_GROWTH if is_for_a_hall() else size


def label_px(size: float) -> int:
    return theme.px(for_a_hall(size))


class Canvas(QWidget):
    """A widget that fills its share of a card with what `paint` draws."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_unanswered(self, painter: QPainter) -> bool:
        """What a class predicts on during a question. False if there is no such picture."""
        return False

    def show_hand(self, clickable: bool) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if clickable else shapes.ArrowCursor)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):  # it acts on what was last drawn, so that must be new
            QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not has_room(self):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            try:
                self.paint(painter)
            except Exception:  # PySide can crash if an error passes back through Qt's painting
                sys.excepthook(*sys.exc_info())


def has_room(picture: QWidget) -> bool:
    return min(picture.width(), picture.height()) >= theme.px(SMALLEST_CANVAS)


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def ink(colour: Ink) -> QColor:
    return theme.colour(colour) if isinstance(colour, str) else colour


def pen(colour: Ink, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    join = Qt.PenJoinStyle.RoundJoin
    return QPen(ink(colour), theme.stroke(width), style, Qt.PenCapStyle.FlatCap, join)


def text_width(text: str, size: float = theme.BODY, bold: bool = False) -> float:
    return sum(_text_width(*run, bold, theme.look().scale) for run in _runs(text, size))


def fitted(text: str, size: float, room: float, bold: bool = False) -> float:
    """`size`, or the smaller one at which the text fits. A number must never be cut short."""
    width = text_width(text, size, bold)
    return size if width <= room else int(size * room / width)


def _runs(text: str, size: float) -> list[tuple[str, float]]:
    """The parts of a text, each with its font size."""
    if text.isascii() or not is_for_a_hall():
        return [(text, size)]
    parts = enumerate(EXPONENT.split(text))
    return [(part, size * EXPONENT_GROWTH if index % 2 else size) for index, part in parts if part]


@lru_cache(maxsize=4096)
def _text_width(text: str, size: float, bold: bool, scale: float) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    text: str,
    x: float,
    y: float,
    colour: Ink = "text",
    size: float = theme.BODY,
    bold: bool = False,
    align: Align = "left",
    most: float | None = None,
) -> QRectF:
    """Draw one line centred on the height `y`, cut short at `most` pixels, and return its box."""
    font, width, whole = theme.font(size, bold), text_width(text, size, bold), text
    if most is not None and width > most:
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, most)
        width = text_width(text, size, bold)
    left, height = x - width * ALIGNMENT[align], font.pixelSize()
    painter.setPen(ink(colour))
    x = left
    for part, part_size in _runs(text, size):
        painter.setFont(theme.font(part_size, bold))
        indent = text_width(" ", size, bold) if part[:1] == " " else 0  # SVG viewers drop the space
        painter.drawText(QPointF(x + indent, y + height * 0.36), part.removeprefix(" "))
        x += _text_width(part, part_size, bold, theme.look().scale)
    box = QRectF(left, y - height * 0.6, width, height * 1.2)
    note_drawn(painter, whole, box, colour, text != whole)
    return box


def pieces_width(pieces: Sequence[Piece], size: float) -> float:
    return sum(text_width(piece.text, size, piece.role != "text") for piece in pieces)


def draw_pieces(
    painter: QPainter, pieces: Sequence[Piece], x: float, y: float, size: float, room: float
) -> list[QRectF]:
    """One line of arithmetic, made smaller if it needs more room. Returns each piece's box."""
    size *= min(room / max(pieces_width(pieces, size), 1), 1)
    boxes = []
    for text, role, _ in pieces:
        boxes.append(draw_text(painter, text, x, y, role, size, bold=role != "text"))
        x = boxes[-1].right()
    return boxes


def draw_paragraph(
    painter: QPainter,
    text: str,
    box: QRectF,
    colour: Ink = "muted",
    size: float = theme.BODY,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
) -> None:
    painter.setFont(theme.font(size))
    painter.setPen(ink(colour))
    note_drawn(painter, text, painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text))


def paragraph_height(text: str, width: float, size: float = theme.BODY) -> float:
    room = QRectF(0, 0, width, 1e6)
    metrics = QFontMetricsF(theme.font(size))
    return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()


def draw_box(
    painter: QPainter, box: QRectF, fill: Ink | None, edge: QPen | None = None, radius: float = 7
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else ink(fill))
    painter.drawRoundedRect(box, theme.px(radius), theme.px(radius))


def draw_colour_bar(painter: QPainter, box: QRectF, ramp: Sequence[QColor]) -> None:
    gradient = QLinearGradient(box.bottomLeft(), box.topLeft())
    gradient.setStops([(index / (len(ramp) - 1), colour) for index, colour in enumerate(ramp)])
    painter.fillRect(box, gradient)


def draw_dot(painter: QPainter, centre: QPointF, colour: Ink, radius: float = 4.5) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink(colour))
    painter.drawEllipse(centre, theme.stroke(radius), theme.stroke(radius))


def draw_arrow(
    painter: QPainter, points: Sequence[QPointF], colour: Ink, width: float, head: bool = True
) -> None:
    """A line through `points`, with a head on the last."""
    line, points = pen(colour, width), list(points)
    if head:
        tip, along = points[-1], points[-1] - points[-2]
        along *= (theme.px(7) + line.widthF()) / (along.manhattanLength() or 1)
        across = QPointF(-along.y(), along.x()) * 0.62
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink(colour))
        painter.drawPolygon([tip, tip - along + across, tip - along - across])
        points[-1] = tip - along * 0.9
    painter.setPen(line)
    painter.drawPolyline(points)


def spread(wanted: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Heights for labels, as near the wanted ones as they can be without touching."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed, limit = list(wanted), top
    for index in order:
        placed[index] = max(placed[index], limit)
        limit = placed[index] + gap
    limit = bottom
    for index in reversed(order):
        placed[index] = min(placed[index], limit)
        limit = placed[index] - gap
    return placed
