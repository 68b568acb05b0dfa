"""A result that is computed when a card first asks for it."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace

Result = TypeVar("Result")


class OnDemand(Generic[Result]):
    """The workspace says that it has changed whenever a thread brings more of the result."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._job = workspace, Job(workspace)
        self.key: object = None
        self.result: Result | None = None

    def get(
        self,
        key: object,
        work: Callable[[], Iterable[Result]],
        quick: bool,
        meanwhile: Result | None = None,
    ) -> Result | None:
        """The newest value of `work`, which starts anew if `key`, all that it reads, is new."""
        if key != self.key:
            self.key, self.result = key, meanwhile
            if quick:
                self._job.cancel()
                *_, self.result = work()
            else:
                self._job.stream(work, self._arrive)
        return self.result

    def forget(self) -> None:
        self._job.cancel()
        self.key = self.result = None

    def _arrive(self, result: Result) -> None:
        self.result = result
        self._workspace.refresh()
