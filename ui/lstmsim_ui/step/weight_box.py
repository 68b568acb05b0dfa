"""A box that opens over one number of a picture, to type a new value into."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lstmsim.support.language import tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import text_width
from lstmsim_ui.widgets.number_box import NumberBox

LARGEST = 1e12


class WeightBox(NumberBox):
    """Enter, or a click elsewhere, takes the value. Escape leaves the weight as it was."""

    def __init__(self, picture: QWidget) -> None:
        super().__init__(tr("Weight"), -LARGEST, LARGEST, decimals=6)
        self.setParent(picture)
        self.setButtonSymbols(self.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        self._picture, self._shown, self._subject = picture, 0.0, object()
        self._take: Callable[[float], object] | None = None
        self.editingFinished.connect(self._finish)

    def open(self, over: QRectF, value: float, take: Callable[[float], object]) -> None:
        self.show_value(value)
        self._shown, self._take = self.value(), take
        width = max(over.width(), text_width(self.text()) + theme.px(24), theme.px(64))
        box = QRectF(0, 0, width, self.sizeHint().height())
        box.moveCenter(over.center())
        box.moveLeft(min(max(box.left(), 0), self._picture.width() - box.width()))
        box.moveTop(min(max(box.top(), 0), self._picture.height() - box.height()))
        self.setGeometry(box.toRect())
        self.show()
        self.setFocus()
        self.selectAll()

    def keep_for(self, subject: object) -> None:
        """Close, if the picture has turned to other weights."""
        if subject != self._subject:
            self._subject = subject
            self._close()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._close()
            event.accept()
            return True
        return super().event(event)

    def _finish(self) -> None:
        take = self._take
        self._close()
        if take and self.value() != self._shown:
            take(self.value())

    def _close(self) -> None:
        self._take = None
        self.clearFocus()
        self.hide()
