"""A drawing of fixed proportions that grows to fill its card."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QTransform

from lstmsim.session.focus import Focus
from lstmsim_ui.diagrams.parts import HEIGHT, WIDTH, Point
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas


def at(point: Point) -> QPointF:
    """A point of the sheet, at the scale that the theme's fonts and pens have."""
    return QPointF(*point) * theme.look().scale


def around(centre: Point, width: float, height: float) -> QRectF:
    half = at((width / 2, height / 2))
    return QRectF(at(centre) - half, at(centre) + half)


def thickness(value: float) -> float:
    """Of a wire: it grows with what the wire carries, up to a size of 1."""
    return 1.5 + 5 * min(abs(value), 1)


class Sheet(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.focus: Focus | None = None
        self.targets: dict[str | int, QRectF] = {}
        """What can be clicked, as last drawn."""
        self.setMouseTracking(True)

    def draw(self, painter: QPainter, focus: Focus) -> None:
        raise NotImplementedError

    def activate(self, target: str | int) -> None:
        raise NotImplementedError

    def show_focus(self, focus: Focus) -> None:
        if focus != self.focus:
            self.focus = focus
            self.update()

    def to_widget(self) -> QTransform:
        size = at((WIDTH, HEIGHT))
        factor = min(self.width() / size.x(), self.height() / size.y())
        corner = (QPointF(self.width(), self.height()) - size * factor) / 2
        return QTransform(factor, 0, 0, factor, corner.x(), corner.y())

    def paint(self, painter: QPainter) -> None:
        if self.focus:
            self.targets = {}
            painter.setTransform(self.to_widget(), combine=True)
            self.draw(painter, self.focus)

    def _target_at(self, event: QMouseEvent) -> str | int | None:
        point = self.to_widget().inverted()[0].map(event.position())
        return next((key for key, box in self.targets.items() if box.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes, idle = Qt.CursorShape, self._target_at(event) is None
        self.setCursor(shapes.ArrowCursor if idle else shapes.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self._target_at(event)
        if target is not None and event.button() == Qt.MouseButton.LeftButton:
            self.activate(target)
