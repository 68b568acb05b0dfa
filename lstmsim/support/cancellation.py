"""Points at which long work lets its caller cancel it or make it wait."""

from collections.abc import Callable
from contextvars import ContextVar

# A worker thread sets this. It may block, or raise to abandon the work.
on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)


def pause() -> None:
    """Called every few milliseconds by loops that can run for long."""
    on_pause.get()()
