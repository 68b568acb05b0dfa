"""One step of Undo."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

Action = Callable[[], object]


class Undoable(QUndoCommand):
    """With no `undo`, doing it again undoes it. Steps in a row with one `merge` undo as one."""

    def __init__(
        self, title: str, redo: Action, undo: Action | None = None, merge: str = ""
    ) -> None:
        super().__init__(title)
        self._redo, self._undo, self._merge = redo, undo or redo, merge

    def id(self) -> int:
        return 0 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Undoable) or other._merge != self._merge:
            return False
        self._redo = other._redo
        self.setText(other.text())
        return True

    def redo(self) -> None:
        self._redo()

    def undo(self) -> None:
        self._undo()
