"""A plot in three layers, so that moving the cursor costs the same at any length.

The backdrop (grid, axes) and the pyqtgraph items are each painted once into a bitmap. A
step only changes how much of the items' bitmap is shown, and the overlay on top of it.
"""

from collections.abc import Callable, Iterable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QToolTip

from lstmsim.support.language import tr
from lstmsim_ui.plots.axis import axis_size, tick_size
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, drawn_texts, exporting, pen, saved
from lstmsim_ui.widgets.labels import as_tip

pg.setConfigOptions(imageAxisOrder="row-major", antialias=True)

SMALLEST_AREA = 12


class Plot(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setStyleSheet("QGraphicsView { background: transparent; border: none }")
        self.margins = QMarginsF(56, 8, 16, 26)
        """Round the data's area, at a scale of 1."""
        self.x_range, self.y_range = (0.0, 1.0), (0.0, 1.0)
        self.area = QRectF(0, 0, 1, 1)
        """Where the data is, in pixels."""
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self.scene().addItem(self._box)
        self._bitmaps: tuple[QPixmap, QPixmap] | None = None
        self._is_describing = False

    # For subclasses to override

    def make_items(self) -> Iterable[QGraphicsItem]:
        """The pyqtgraph items for the present ranges and size."""
        return ()

    def items_range(self) -> tuple[float, float]:
        """That of y, in the items' own units."""
        return self.y_range

    def paint_backdrop(self, painter: QPainter) -> None:
        """What lies under the items, and changes only with `invalidate`."""

    def paint_overlay(self, painter: QPainter) -> None:
        """What lies over them, and changes with `refresh`. Keep it cheap."""

    def paint_empty_axes(self, painter: QPainter) -> bool:
        """Axes that tell nothing of the data, not even its range. False if there are none."""
        return False

    def uncovered(self) -> list[QRectF]:
        """The parts in which the items show."""
        return [self.area]

    def describe_at(self, x: float, y: float) -> str:
        """The hover text for a point of the data's area."""
        return ""

    def click_at(self, x: float, y: float) -> None:
        """The user clicked a point of the data's area."""

    # For subclasses to call

    def invalidate(self) -> None:
        """The data or the ranges changed."""
        self._bitmaps = None
        self.refresh()

    def paint_unanswered(self, painter: QPainter) -> bool:
        """What a class predicts on during a question, as for a `Canvas`."""
        self._bitmaps = None
        self.lay_out()
        return self.area.height() >= theme.px(SMALLEST_AREA) and self.paint_empty_axes(painter)

    def refresh(self) -> None:
        """Only the overlay or the uncovered part changed."""
        self.viewport().update()

    def x_at(self, x: float) -> float:
        low, high = self.x_range
        return self.area.left() + float(x - low) / (high - low) * self.area.width()

    def y_at(self, y: float) -> float:
        low, high = self.y_range
        return self.area.bottom() - float(y - low) / (high - low) * self.area.height()

    def data_at(self, point: QPointF) -> tuple[float, float]:
        (left, right), (low, high), area = self.x_range, self.y_range, self.area
        return (
            left + (point.x() - area.left()) / area.width() * (right - left),
            low + (area.bottom() - point.y()) / area.height() * (high - low),
        )

    def draw_grid(
        self, painter: QPainter, ticks: Iterable[tuple[float, str]], on_right: bool = False
    ) -> None:
        """A line across at each value, with its label on the left or on the right."""
        left, right = self.area.left(), self.area.right()
        for value, text in ticks:
            y = self.y_at(value)
            painter.setPen(pen("faint" if on_right and value == 0 else "border"))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            if on_right:
                draw_text(painter, text, right + theme.px(6), y, "muted", axis_size() + 1.5)
            else:
                draw_text(painter, text, left - theme.px(8), y, "muted", tick_size(), align="right")

    def draw_vertical(self, painter: QPainter, x: float, line: QPen) -> None:
        painter.setPen(line)
        painter.drawLine(QLineF(self.x_at(x), self.area.top(), self.x_at(x), self.area.bottom()))

    def lay_out(self) -> None:
        """Set `area`. Extend it to choose margins or ranges from the size."""
        self.area = QRectF(self.viewport().rect()).marginsRemoved(self.margins * theme.look().scale)
        self.area.setSize(self.area.size().expandedTo(QRectF(0, 0, 1, 1).size()))

    # Painting and events

    def paintEvent(self, event: QPaintEvent) -> None:
        if exporting.get():  # a figure's axes take more room
            self._prepare()
            self._bitmaps = None
        elif self._bitmaps is None or drawn_texts.get() is not None:
            self._prepare()
            self._bitmaps = self._bitmap(self.paint_backdrop), self._bitmap(self._paint_items)
        with QPainter(self.viewport()) as painter:
            if self.area.height() < theme.px(SMALLEST_AREA):
                note = tr("Too small to draw. F enlarges a card.")
                draw_text(painter, note, 0, self.height() / 2, "muted", 13, most=self.width())
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._bitmaps is None:
                with saved(painter):
                    self.paint_backdrop(painter)
            else:
                painter.drawPixmap(0, 0, self._bitmaps[0])
            for part in self.uncovered():
                with saved(painter):
                    painter.setClipRect(part.toAlignedRect(), Qt.ClipOperation.IntersectClip)
                    if self._bitmaps is None:
                        self._paint_items(painter)
                    else:
                        painter.drawPixmap(0, 0, self._bitmaps[1])
            self.paint_overlay(painter)

    def _prepare(self) -> None:
        self.lay_out()
        self._box.clear()
        self._box.setGeometry(self.area)
        self._box.setRange(xRange=self.x_range, yRange=self.items_range())
        for item in self.make_items():
            self._box.addItem(item, ignoreBounds=True)
        self.scene().prepareForPaint()

    def _paint_items(self, painter: QPainter) -> None:
        self.scene().render(painter, self.area, self.area)

    def _bitmap(self, paint: Callable[[QPainter], None]) -> QPixmap:
        bitmap = QPixmap(self.viewport().size() * self.devicePixelRatioF())
        bitmap.setDevicePixelRatio(self.devicePixelRatioF())
        bitmap.fill(Qt.GlobalColor.transparent)
        with QPainter(bitmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint(painter)
        return bitmap

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._bitmaps = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        inside = self.area.contains(event.position())
        text = self.describe_at(*self.data_at(event.position())) if inside else ""
        if text or self._is_describing:  # outside the area, a term's definition must stay
            QToolTip.showText(event.globalPosition().toPoint(), as_tip(text), self)
        self._is_describing = bool(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.area.contains(event.position()):
            self.click_at(*self.data_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QEvent) -> None:
        event.ignore()  # the card has the menu
