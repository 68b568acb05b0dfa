"""Renaming the user's models, and removing them from the document. Both can be undone."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from lstmsim.formats import catalogue
from lstmsim.state import OPENING, StateFields
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core.undo import Undoable
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.dialogs import FormDialog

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
        self.form.addRow(tr("Name"), self.box)
        self.box.setFocus()
        self.box.selectAll()

    def use_answers(self) -> None:
        workspace, library = self._workspace, self._workspace.library
        label = " ".join(self.box.text().split())
        taken = {library.label(other) for other in library.own_names() if other != self._name}
        if label == library.label(self._name):
            return
        if not label:
            raise InputError(tr("Type a name."))
        if label in taken:
            raise InputError(tr("Another model is called {name}.", name=quoted(label)))
        other = {**library.labels, self._name: label}

        def swap() -> None:
            nonlocal other
            library.labels, other = other, dict(library.labels)
            workspace.refresh()

        workspace.undo_stack.push(Undoable(tr("Rename"), swap))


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
    document, compare = workspace.document, workspace.state.compare
    changes = document.other_changes.get(name, ())

    def take_out() -> None:
        document.other_changes.pop(name, None)
        library.removed |= {name}
        workspace.update(compare=_without(compare, name))

    def put_back() -> None:
        library.removed -= {name}
        if changes:
            document.other_changes[name] = changes
        workspace.update(compare=compare)

    workspace.undo_stack.push(Undoable(title, take_out, put_back))
    workspace.undo_stack.endMacro()
    workspace.noticed.emit(tr("Removed {name}. Ctrl+Z brings it back.", name=quoted(label, 60)))


def _without(names: Sequence[str], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
