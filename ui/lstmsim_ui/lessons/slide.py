"""What stands in place of the cards in a scene that has an image, or text alone."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QResizeEvent

from lstmsim.lessons.captions import FilledCaption
from lstmsim.support.language import tr
from lstmsim_ui.lessons.caption_text import CaptionText
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_paragraph, pen
from lstmsim_ui.widgets.layout import column

TEXT_MAGNIFIED, MARGIN = 1.7, 8


class Slide(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Slide"))
        self.setObjectName("slide")
        self.words = CaptionText("slide_words", TEXT_MAGNIFIED)
        self.setLayout(column(None, self.words, None, margins=(70, MARGIN, 70, MARGIN)))
        self.image, self._path = QImage(), ""

    def show_scene(self, image: str, caption: FilledCaption) -> None:
        if image != self._path:
            self._path, self.image = image, QImage(image) if image else QImage()
        self.words.setVisible(not image)
        self.words.show_caption(caption)
        self._fit_words()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """A long text is set smaller, so that none of it is cut off."""
        if not self.words.caption.pieces:
            return
        for shrunk in range(30):
            self.words.magnify(TEXT_MAGNIFIED * 0.9**shrunk)
            if self.words.height() <= self.height() - 2 * theme.px(MARGIN):
                break

    def paint(self, painter: QPainter) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        draw_box(painter, room, "card", pen("border"), 10)
        if not self.image.isNull():
            size = QSizeF(self.image.size())
            size.scale(room.size() * 0.96, Qt.AspectRatioMode.KeepAspectRatio)
            (box := QRectF(room.topLeft(), size)).moveCenter(room.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, self.image)
        elif self._path:
            problem = tr("{name} cannot be read as an image.", name=Path(self._path).name)
            draw_paragraph(painter, problem, room, "error")
