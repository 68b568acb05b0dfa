"""What a scene does to the cards: a frame round some, empty axes over others."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from lstmsim.lessons.script import Beat
from lstmsim.support.language import tr
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.view import View
from lstmsim_ui.lessons.screen import TOKENS
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.sequence.card import SequenceCard
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import set_flag
from lstmsim_ui.widgets.drawing import (
    Canvas,
    draw_box,
    draw_paragraph,
    draw_text,
    has_room,
    pen,
    saved,
)


def mark(page: QWidget, beat: Beat | None) -> None:
    """With no beat, all marks go. A side panel stays usable unless it is named."""
    highlight, cover = (beat.highlight, beat.cover) if beat else ((), ())
    for sequence in page.findChildren(SequenceCard):
        set_flag(sequence, "highlighted", TOKENS in highlight)
        _cover(sequence.strip, cover is None or TOKENS in cover)
    for panel in page.findChildren(Panel):
        in_view = isinstance(panel.parentWidget(), View)
        set_flag(panel, "highlighted", panel.name in highlight)
        _cover(panel, in_view if cover is None else panel.name in cover)
        for answer in panel.answers():
            _cover(answer, bool(beat and beat.asks))


def _cover(widget: QWidget, wanted: bool) -> None:
    cover = widget.findChild(Cover, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if wanted:
        cover = cover or Cover(widget)
        cover.raise_()
        cover.update()
    if cover:
        cover.setVisible(wanted)


class Cover(QWidget):
    """Shows a widget without its answer, and blocks the mouse, whose tooltips would tell it."""

    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered)
        self.setObjectName("cover")
        self.setAccessibleName(tr("Hidden until the answer is revealed"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        # So Qt does not paint what lies beneath, which an SVG or PDF would keep.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setGeometry(covered.rect())
        covered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paintEvent(self, event: QEvent) -> None:
        covered = self.parentWidget()
        with QPainter(self) as painter:
            is_card = isinstance(covered, Panel)
            painter.fillRect(self.rect(), theme.colour("page" if is_card else "card"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if isinstance(covered, Panel):
                self._paint_card(painter, covered)
            elif isinstance(covered, Canvas) and has_room(covered):
                covered.paint_unanswered(painter)

    def _paint_card(self, painter: QPainter, card: Panel) -> None:
        box, title = QRectF(self.rect()), QRectF(card.title.geometry())
        draw_box(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), "card", pen("border"), 10)
        room = box.width() - theme.px(30)
        draw_text(
            painter,
            card.title.text(),
            title.left(),
            title.center().y(),
            "text",
            17,
            True,
            most=room,
        )
        painted = False
        for picture in card.findChildren(QWidget):
            if isinstance(picture, Canvas | Plot) and picture.isVisible() and has_room(picture):
                with saved(painter):
                    painter.translate(picture.mapTo(card, QPoint()))
                    painter.setClipRect(picture.rect(), Qt.ClipOperation.IntersectClip)
                    painted |= picture.paint_unanswered(painter)
        if not painted:
            draw_paragraph(painter, tr("Make your prediction first."), box, size=theme.TITLE)
