"""What a feature may ask of the main window. `shell/window.py` implements it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QMessageBox, QWidget

from lstmsim.support.errors import InputError
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.view import View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.dialogs import message_box

Kind = TypeVar("Kind")


class Host(QMainWindow):
    workspace: Workspace
    preferences: Preferences
    presenting: bool
    named_actions: Mapping[str, QAction]
    """The action of each command."""
    content: QWidget
    """Everything below the top bar. A change of look replaces it, and empties the two slots."""
    banner_slot: QBoxLayout
    top_bar_slot: QBoxLayout

    @property
    def view(self) -> View:
        raise NotImplementedError

    def feature(self, kind: type[Kind]) -> Kind:
        return next(child for child in self.children() if isinstance(child, kind))

    def open_file(self, path: Path) -> None:
        """Offer a file to each feature in turn."""
        raise NotImplementedError

    def focus_player(self) -> None:
        """Give the arrow keys and the space bar back to the player."""
        raise NotImplementedError

    def show_instead(self, widget: QWidget | None) -> None:
        """Put a widget in the place of the sequence and the view, or with None bring them back."""
        raise NotImplementedError

    def card_names(self) -> set[str]:
        """Those of every view and side panel, on screen or not."""
        raise NotImplementedError

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """An `InputError` ends the block, and is shown."""
        try:
            yield
        except InputError as error:
            self.complain(error)

    def complain(self, problem: object) -> None:
        """Say why something that the user asked for was not done."""
        message_box(self, str(problem), QMessageBox.Icon.Warning).open()
