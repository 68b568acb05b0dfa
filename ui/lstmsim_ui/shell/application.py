"""Starting Qt, and keeping the program alive and responsive once it runs."""

import gc
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from threadpoolctl import threadpool_limits

from lstmsim.support.language import tr
from lstmsim.support.limits import out_of_memory
from lstmsim_ui.shell.focus_keys import FocusKeys
from lstmsim_ui.widgets.dialogs import message_box


class Application(QApplication):
    asked_to_open = Signal(Path)

    def event(self, event: QEvent) -> bool:
        """macOS sends a file from Finder as an event, and each word of the command line too."""
        if isinstance(event, QFileOpenEvent) and event.file() not in sys.orig_argv:
            self.asked_to_open.emit(Path(event.file()))
        return super().event(event)


def start_application() -> Application:
    app = QApplication.instance() or Application(["lstmsim"])
    assert isinstance(app, Application)
    app.setStyle("Fusion")
    threadpool_limits(1)  # the matrices are small, and the window needs a core
    sys.setswitchinterval(0.0005)  # a worker holds the GIL this long each time that a paint asks
    # A collection on a worker thread could destroy Qt objects there, so it runs from a timer.
    gc.disable()
    collector = QTimer(app, interval=1000)
    collector.timeout.connect(_collect)
    collector.start()
    FocusKeys(app)
    return app


def _collect() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    gc.collect(max((g for g in (1, 2) if counts[g] > thresholds[g]), default=0))


def show_unexpected(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An exception hook that reports a bug and lets the program go on."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    windows = QApplication.topLevelWidgets()
    if any(window.objectName() == "unexpected" and window.isVisible() for window in windows):
        return  # a fault in painting would otherwise open a dialog at every repaint
    text = tr("Something went wrong inside lstmsim. Your work is still here, and you can go on.")
    text = str(out_of_memory()) if isinstance(error, MemoryError) else f"{text}\n\n{error!r:.300}"
    parent = next((window for window in windows if window.inherits("QMainWindow")), None)
    box = message_box(parent, text, QMessageBox.Icon.Critical)
    box.setObjectName("unexpected")
    box.setDetailedText(details)
    box.open()
