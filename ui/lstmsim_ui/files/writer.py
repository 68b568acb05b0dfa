"""Writing files on the worker, one after another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_assets import FOLDER
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.worker import Job

Result = TypeVar("Result")


class FileWriter(QObject):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window = window
        self._queue: list[Callable[[], None]] = []
        self._waiting: Callable[[], object] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def when_done(self, action: Callable[[], object]) -> None:
        """Run `action` once every file is written. A failure calls it off."""
        if self._queue:
            self._waiting = action
        else:
            action()

    def write(
        self,
        path: Path,
        write: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        def written(result: Result) -> None:
            self._window.workspace.noticed.emit(tr("Saved {name}.", name=path.name))
            self._finish(partial(done, result))
            waiting, self._waiting = self._waiting, None
            if waiting:
                self.when_done(waiting)

        def refused(error: InputError) -> None:
            self._waiting = None
            self._finish(partial(failed or self._complain, error))

        def guarded() -> Result:
            if path.resolve().is_relative_to(FOLDER.resolve()):
                raise InputError(tr("That folder holds the built-in models. Choose another."))
            try:
                return write()
            except InputError:
                raise
            except Exception as error:  # whatever it is, the queue must move on
                raise InputError(str(error)) from error

        self._queue.append(partial(Job(self).start, guarded, written, refused))
        if len(self._queue) == 1:
            self._queue[0]()

    def _complain(self, error: InputError) -> None:
        self._window.complain(tr("Nothing was saved. {why}", why=error))

    def _finish(self, report: Callable[[], object]) -> None:
        """The next file waits for the report, since a save must know what the last one wrote."""
        del self._queue[0]
        following = self._queue[:1]
        try:
            report()
        finally:
            for start in following:
                start()
