"""Commands as data. One table feeds the menus, the keys and the sheet of shortcuts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from lstmsim.support.language import phrase
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.keys import native
from lstmsim_ui.core.panel import Panel

MENUS = {
    "file": phrase("File"),
    "edit": phrase("Edit"),
    "go": phrase("Go"),
    "view": phrase("View"),
    "help": phrase("Help"),
}


@dataclass(frozen=True)
class Command:
    name: str
    """The QAction's objectName."""
    text: str
    menu: str
    """A key of MENUS, or "" for a command that only has keys."""
    run: Callable[[], object]
    keys: Sequence[str] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    """Asked when its menu opens and when it is triggered."""

    @property
    def native_keys(self) -> list[str]:
        """A Mac's own keys go to the commands that stand for them, which are in no menu."""
        return [native(key) if self.menu else key for key in self.keys]


class Feature(QObject):
    """A group of commands, with the dialogs and files behind them. It outlives changes of look."""

    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self.window, self.workspace = window, window.workspace

    def commands(self) -> list[Command]:
        """Asked again when the language changes."""
        return []

    def extend_menu(self, name: str, menu: QMenu) -> None:
        """Add entries that change, as a menu of MENUS or the "model" menu opens."""

    def extend_panel_menu(self, panel: Panel, menu: QMenu) -> None:
        """Add entries to a card's own menu."""

    def rebuilt(self) -> None:
        """Called when a change of look has replaced the window's widgets."""

    def take(self, name: str) -> bool:
        """Intercept a command, as the Train view does with the player's keys. True if it did."""
        return False

    def advance(self, by: int) -> bool:
        """Handle Page Down (1) or Page Up (−1) in place of the player. True if it did."""
        return False

    def open_file(self, path: Path) -> bool:
        """Take a file that was dropped or named on the command line, if it is of its kind."""
        return False

    def open_dropped(self, paths: Sequence[Path]) -> bool:
        """Take files that belong together, before the first is offered to `open_file`."""
        return False

    def may_close(self) -> bool:
        return True
