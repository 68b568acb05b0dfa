"""A result that is computed when a card asks for it, and kept until what it reads is new."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.cost import QUICK
from lstmsim_ui.core.worker import Job

Result = TypeVar("Result")
Work = Callable[[], Iterator[Result] | Result]
"""A function, or a generator of ever more complete results."""


class Background(Generic[Result]):
    """`arrived` is called whenever a thread brings a result or a problem.

    A new key stops the work on the old one. But `trailing` work is finished first, since a race
    whose checkpoints come faster than the work would never get a result. Its card shows `latest`.
    """

    def __init__(
        self, owner: QObject, arrived: Callable[[], object], trailing: bool = False
    ) -> None:
        self._job, self._arrived, self._trailing = Job(owner, trailing), arrived, trailing
        self.forget()

    def forget(self) -> None:
        """Stop the work, and drop its results."""
        self._job.cancel()
        self._key = object()
        self._next: Work[Result] | None = None
        self.result: Result | None = None
        """That of the present key."""
        self.latest: Result | None = None
        """The last that arrived, which may be that of an earlier key."""
        self.problem = ""
        """Why the last work that ended gave no result."""
        self.waiting = False
        """Whether the present key has neither a result nor a problem yet."""

    @property
    def status(self) -> str:
        """What a card says in place of a missing result."""
        return tr("Working…") if self.waiting else self.problem

    def get(self, key: object, work: Work[Result], seconds: float = math.inf) -> Result | None:
        """The result so far. `work` starts anew if `key`, which is all that it reads, is new.

        Work of very few `seconds` (see `cost.py`) is done on the spot, so that nothing flickers.
        """
        if key != self._key:
            self._key, self._next, self.result, self.waiting = key, work, None, True
            if seconds <= QUICK:
                self._next = None
                self._job.start(lambda: deque(_results(work))[-1], self._keep, self._refuse, True)
            elif not (self._trailing and self._job.busy):
                self._start_next()
        return self.result

    def _start_next(self) -> None:
        work, self._next = self._next, None
        if work:
            self._job.stream(lambda: _results(work), self._deliver, self._fail, self._start_next)

    def _keep(self, result: Result) -> None:
        self.latest, self.problem = result, ""
        if self._next is None:
            self.result, self.waiting = result, False

    def _refuse(self, error: InputError) -> None:
        self.result, self.problem, self.waiting = None, str(error), self._next is not None

    def _deliver(self, result: Result) -> None:
        self._keep(result)
        self._arrived()

    def _fail(self, error: InputError) -> None:
        self._refuse(error)
        self._start_next()
        self._arrived()


def _results(work: Work[Result]) -> Iterator[Result]:
    made = work()
    return made if isinstance(made, Iterator) else iter([made])
