"""Renaming the user's models, and removing them from the document. Both can be undone."""

from collections.abc import Sequence

from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QLineEdit, QWidget

from lstmsim.formats import catalogue
from lstmsim.state import OPENING, StateFields
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core.undo import Undoable
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.labels import ProblemLabel

LONGEST_LABEL = 80


def is_own(workspace: Workspace, name: str) -> bool:
    """Whether a model can be renamed or removed. While a lesson plays, none can."""
    return workspace.document is workspace.own_document and not catalogue.is_built_in(name)


class RenameDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(parent, tr("Rename the model"))
        self._workspace, self._name = workspace, name
        self.box = QLineEdit(workspace.library.label(name), maxLength=LONGEST_LABEL)
        self.box.setMinimumWidth(theme.px(420))
        self.problem = ProblemLabel()
        self.form.addRow(tr("Name"), self.box)
        self.form.addRow(self.problem)
        self.box.setFocus()
        self.box.selectAll()

    def accept(self) -> None:
        library, label = self._workspace.library, " ".join(self.box.text().split())
        taken = {library.label(other) for other in library.own_names() if other != self._name}
        if label == library.label(self._name):
            super().accept()
        elif not label:
            self.problem.show_problem(tr("Type a name."))
        elif label in taken:
            self.problem.show_problem(tr("Another model is called {name}.", name=quoted(label)))
        else:
            _relabel(self._workspace, self._name, label)
            super().accept()


def remove(workspace: Workspace, name: str) -> None:
    """Its what-if changes go with it. A file that it came from stays."""
    title, state, library = tr("Remove"), workspace.state, workspace.library
    label, compared = library.label(name), _without(state.compare, name)
    workspace.undo_stack.beginMacro(title)
    if name == state.model:
        newest = reversed(_without(library.own_names(), name))
        successor = (*compared, *newest, OPENING.model)[0]
        fields: StateFields = {"compare": compared[1:]}
        workspace.edit(title, **(fields | workspace.fields_for_model(successor)))
    workspace.undo_stack.push(_Remove(workspace, name))
    workspace.undo_stack.endMacro()
    workspace.noticed.emit(tr("Removed {name}. Ctrl+Z brings it back.", name=quoted(label, 60)))


def _relabel(workspace: Workspace, name: str, label: str) -> None:
    other = {**workspace.library.labels, name: label}

    def swap() -> None:
        nonlocal other
        workspace.library.labels, other = other, dict(workspace.library.labels)
        workspace.refresh()

    workspace.undo_stack.push(Undoable(tr("Rename"), swap))


class _Remove(QUndoCommand):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(tr("Remove"))
        self._workspace, self._name = workspace, name

    def redo(self) -> None:
        document = self._workspace.document
        self._compared = document.state.compare
        self._changes = document.other_changes.pop(self._name, ())
        document.library.removed |= {self._name}
        self._workspace.update(compare=_without(self._compared, self._name))

    def undo(self) -> None:
        document = self._workspace.document
        document.library.removed -= {self._name}
        if self._changes:
            document.other_changes[self._name] = self._changes
        self._workspace.update(compare=self._compared)


def _without(names: Sequence[str], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
