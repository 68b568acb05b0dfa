"""Long work, off the UI thread. Only the newest request of each job is ever delivered."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer

from lstmsim.support.cancellation import on_pause
from lstmsim.support.errors import InputError
from lstmsim.support.limits import out_of_memory

Result = TypeVar("Result")
Failed = Callable[[InputError], object]

POLL_MS = 16
QUIET_SECONDS = 0.02
_active: set["Job"] = set()
_quiet_until = 0.0


class _Superseded(BaseException):
    """Unwinds work whose result nobody wants any more."""


@dataclass(eq=False)
class _Request:
    """Its thread fills in `newest` and `error`; the UI thread collects them."""

    work: Callable[[], Iterable[Any]]
    progress: Callable[[Any], object]
    failed: Failed | None
    finished: Callable[[], object] | None
    newest: tuple[Any] | None = None
    delivered: tuple[Any] | None = None
    error: Exception | None = None
    cancelled: bool = False

    def run(self) -> None:
        on_pause.set(self._pause)
        try:
            for result in self.work():
                self.newest = (result,)
                self._pause()
        except _Superseded:
            pass
        except Exception as error:
            self.error = error

    def _pause(self) -> None:
        if (wait := _quiet_until - time.monotonic()) > 0:
            time.sleep(wait)
        if self.cancelled:
            raise _Superseded


class Job:
    """One kind of work for one owner. Work must not touch Qt; callbacks run on the UI thread.

    An `InputError`, or a lack of memory, goes to `failed`. Others are raised on the UI thread.
    """

    def __init__(self, owner: QObject, open_ended: bool = False) -> None:
        """`open_ended` work, such as training, is valid at every moment and is not waited for."""
        self._owner, self.open_ended = owner, open_ended
        self._running: tuple[_Request, threading.Thread] | None = None
        self._waiting: _Request | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting or (self._running and not self._running[0].cancelled))

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        quick: bool = False,
    ) -> None:
        """Replace what this job is doing. `quick` work (milliseconds) is done on the spot."""

        def deliver(result: Result) -> None:
            self.cancel()  # the thread may outlive its result, and must not count as busy
            done(result)

        if not quick:
            self.stream(lambda: [work()], deliver, failed)
            return
        self.cancel()
        try:
            result = work()
        except (InputError, MemoryError) as error:
            _report(error, failed)
        else:
            done(result)

    def stream(
        self,
        work: Callable[[], Iterable[Result]],
        progress: Callable[[Result], object],
        failed: Failed | None = None,
        finished: Callable[[], object] | None = None,
    ) -> None:
        """Drive a generator. `progress` gets its newest value once a frame, and its last."""
        self.cancel()
        self._waiting = _Request(work, progress, failed, finished)
        _active.add(self)
        if not _timer().isActive():
            _timer().start()
        if self._running is None:
            self._begin()

    def cancel(self) -> None:
        """Stop the work at its next `pause()` or `yield`. No callback of it runs after this."""
        self._waiting = None
        if self._running:
            self._running[0].cancelled = True

    def _begin(self) -> None:
        if request := self._waiting:
            self._running, self._waiting = (request, threading.Thread(target=request.run)), None
            self._running[1].start()
        else:
            _active.discard(self)

    def _poll(self) -> None:
        if not shiboken6.isValid(self._owner):
            self.cancel()
        if self._running is None:
            return
        request, thread = self._running
        ended = not thread.is_alive()
        if ended:
            self._running = None
            self._begin()
        newest = request.newest
        if not request.cancelled and newest and newest is not request.delivered:
            request.delivered = newest
            request.progress(*newest)
        if ended and not request.cancelled:
            if request.error:
                _report(request.error, request.failed)
            elif request.finished:
                request.finished()


def is_computing() -> bool:
    return any(job.busy and not job.open_ended for job in _active)


def yield_to_ui() -> None:
    """Hold all work back briefly, so that it does not compete with a repaint for the GIL."""
    global _quiet_until
    _quiet_until = time.monotonic() + QUIET_SECONDS


def settle() -> None:
    """Run the event loop until no job is left. For scripts, exports and tests."""
    while True:
        # A result that arrives in this round is laid out and painted only in the next.
        was_idle = not _active
        QCoreApplication.processEvents()
        for kind in (QEvent.Type.DeferredDelete, *[QEvent.Type.LayoutRequest] * 2):
            QCoreApplication.sendPostedEvents(None, kind)  # a layout tells the next one up
        if was_idle and not _active:
            return
        time.sleep(0.002)
        _poll_all()


def stop_all() -> None:
    """Cancel every job and wait for its thread."""
    for job in _active:
        job.cancel()
    while _active:
        time.sleep(0.002)
        _poll_all()


def _report(error: Exception, failed: Failed | None) -> None:
    if failed and isinstance(error, MemoryError):
        error = out_of_memory()
    if failed is None or not isinstance(error, InputError):
        raise error
    failed(error)


def _poll_all() -> None:
    for job in list(_active):
        job._poll()
    if not _active:
        _timer().stop()


@cache
def _timer() -> QTimer:
    timer = QTimer(interval=POLL_MS)
    timer.timeout.connect(_poll_all)
    return timer
