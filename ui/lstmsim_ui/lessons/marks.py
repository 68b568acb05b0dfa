"""What a scene does to the cards: a frame round some, a cover over others."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from lstmsim.lessons.script import Beat
from lstmsim.support.language import tr
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.lessons.screen import TOKENS
from lstmsim_ui.sequence.card import SequenceCard
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import set_flag
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text, pen


def mark(page: QWidget, beat: Beat | None) -> None:
    """With no beat, all marks go."""
    highlight, cover = (beat.highlight, beat.cover) if beat else ((), ())
    for sequence in page.findChildren(SequenceCard):
        set_flag(sequence, "highlighted", TOKENS in highlight)
        _cover(sequence.strip, cover is None or TOKENS in cover)
    for panel in page.findChildren(Panel):
        set_flag(panel, "highlighted", panel.name in highlight)
        _cover(panel, cover is None or panel.name in cover)


def _cover(widget: QWidget, wanted: bool) -> None:
    cover = widget.findChild(Cover, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if wanted:
        cover = cover or Cover(widget)
        cover.raise_()
    if cover:
        cover.setVisible(wanted)


class Cover(Canvas):
    """Hides an answer, and blocks the mouse, since tooltips would give it away."""

    def __init__(self, covered: QWidget) -> None:
        super().__init__(tr("Hidden until the answer is revealed"))
        self.setObjectName("cover")
        self.setParent(covered)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setGeometry(covered.rect())
        covered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paint(self, painter: QPainter) -> None:
        box, covered = QRectF(self.rect()), self.parentWidget()
        is_card = isinstance(covered, Panel)
        painter.fillRect(box, theme.colour("page" if is_card else "card"))
        edge = pen("faint", 1.5, Qt.PenStyle.DashLine)
        draw_box(painter, box.adjusted(1, 1, -1, -1), "well", edge, 10)
        if isinstance(covered, Panel):
            x, room = theme.px(17), box.width() - theme.px(30)
            draw_text(painter, covered.title.text(), x, theme.px(23), "muted", 17, True, most=room)
        middle, size = box.center(), 72 if is_card else 24
        draw_text(painter, "?", middle.x(), middle.y(), "muted", size, True, "centre")
