"""Waiting for the numbers that are still on their way."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.widgets.dialogs import message_box


def when_computed(window: QWidget, action: Callable[[], object]) -> None:
    """A message holds the window meanwhile, so that they stay the numbers that were asked for."""

    def check() -> None:
        if box.isVisible() and not worker.is_computing():
            box.accept()
            action()

    if not worker.is_computing():
        action()
        return
    box = message_box(window, tr("The numbers are still being computed…"), QMessageBox.Icon.NoIcon)
    box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    timer = QTimer(box, interval=worker.POLL_MS)
    timer.timeout.connect(check)
    timer.start()
    box.open()
