"""Copying unsaved work as it is made, and offering it back after a crash or a logout.

Each window has a folder, and holds a lock on it. A folder whose lock is free has lost its window.
"""

import shutil
import time
from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QDir, QFileInfo, QLockFile, QObject, QTimer

from lstmsim.session.recovery import COPY, origin_of, read_copy, write_copy
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.preferences import settings
from lstmsim_ui.core.worker import Job, stop_all
from lstmsim_ui.files.commands import Files
from lstmsim_ui.widgets.dialogs import ask

CHECK_MS = 2000
# After a copy, the next waits this many times as long as it took, so that training stays quick.
PAUSE_FACTOR = 10


class Recovery(QObject):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window, self._job = window, Job(self)
        self._root = Path(settings().fileName()).with_name("recovery")
        self._folder: _Folder | None = None
        self._copied: object = None
        """What the folder holds."""
        self._next_copy = 0.0
        self._warned = False
        self._timer = QTimer(self, interval=CHECK_MS)
        self._timer.timeout.connect(self.copy_if_changed)
        self._timer.start()

    def offer(self) -> None:
        """Ask about the newest work that a window left behind. Cancel keeps it for later."""
        for copy in sorted(self._root.glob(f"*/{COPY}"), key=_modified, reverse=True):
            if (folder := _Folder(copy.parent)).lock():
                self._ask_about(folder)
                return

    def copy_if_changed(self) -> None:
        workspace = self._window.workspace
        document = workspace.all_work()
        # A move of the cursor is not worth a copy, which may be large.
        state = document.state.model, document.state.text, document.state.race
        work = workspace.own_document.work(), workspace.document.work()
        wanted = (work, state, document.file) if document.unsaved else None
        if self._job.busy or wanted == self._copied:
            return
        if wanted is None:
            self._discard_copy()
        elif time.monotonic() >= self._next_copy:
            if folder := self._locked():
                write = partial(write_copy, document, folder)
                self._job.start(write, partial(self._done, wanted, time.monotonic()), self._failed)
            else:
                self._failed(InputError(tr("{folder} cannot be written to.", folder=self._root)))

    def finish(self) -> None:
        """The window has closed, so its work was saved or given up. Its jobs must have ended."""
        self._timer.stop()
        self._discard_copy()

    def keep(self) -> None:
        """The program ends, and nobody was asked. Bring the copy up to date, and leave it."""
        stop_all()
        if not (document := self._window.workspace.all_work()).unsaved:
            self._discard_copy()
        elif folder := self._locked():
            write_copy(document, folder)

    def _locked(self) -> Path | None:
        self._folder = self._folder or _Folder(self._root / uuid4().hex)
        return self._folder.path if self._folder.lock() else None

    def _ask_about(self, folder: "_Folder") -> None:
        def restored() -> None:
            self._job.cancel()
            self._discard_copy()
            self._folder = self._copied = folder  # kept until this window writes a newer copy

        def restore() -> None:
            experiments = self._window.feature(Files).experiments
            experiments.replace_with(partial(read_copy, folder.path), restored)

        def discard() -> None:
            folder.remove()
            self.offer()

        file = origin_of(folder.path)
        question = tr(
            "lstmsim stopped with unsaved work: {name}, {time}. Restore it?",
            name=file.path.name if file else tr("untitled"),
            time=time.strftime("%Y-%m-%d %H:%M", time.localtime(_modified(folder.path / COPY))),
        )
        ask(self._window, question, {tr("Restore"): restore, tr("Discard"): discard})

    def _done(self, copied: object, started: float, _: None) -> None:
        now = time.monotonic()
        self._copied, self._warned = copied, False
        self._next_copy = now + PAUSE_FACTOR * (now - started)

    def _failed(self, error: InputError) -> None:
        self._next_copy = time.monotonic() + 60
        if not self._warned:
            self._warned = True
            self._window.complain(tr("Your work is not safe from a crash. {why}", why=error))

    def _discard_copy(self) -> None:
        if self._folder:
            self._folder.remove()
        self._folder = self._copied = None


class _Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # only the end of its process frees it, never its age

    def lock(self) -> bool:
        QDir().mkpath(str(self.path.parent))
        return self._lock.isLocked() or self._lock.tryLock(0)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.unlock()


def _modified(path: Path) -> float:
    """Another window may remove it at any moment."""
    return QFileInfo(path).lastModified().toSecsSinceEpoch()
