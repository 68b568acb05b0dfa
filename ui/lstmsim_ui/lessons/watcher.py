"""Notices when an editor has saved a file."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

POLL_MS = 200


class Watcher(QObject):
    """Polls the path: editors save by replacing the file, which ends a file-system watch."""

    saved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path = Path()
        self._announced: object = None
        self._last_seen: object = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def watch(self, path: Path | None) -> None:
        if path is None:
            self._timer.stop()
            return
        self._path = path
        self._announced = self._last_seen = self._signature()
        self._timer.start()

    def _poll(self) -> None:
        now = self._signature()
        settled, self._last_seen = now == self._last_seen, now  # not halfway through a save
        if settled and now != self._announced:
            self._announced = now
            self.saved.emit()

    def _signature(self) -> object:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size, found.st_ino
