"""Pictures for slides: of the whole view or of one card, to a file or the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_save
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.files import figures

MAGNIFY = 2


class Figures(Feature):
    def commands(self) -> list[Command]:
        return [
            Command(
                "save_picture",
                tr("Save a picture of the view…"),
                "file",
                lambda: self._ask(self.window.content),
                ["Ctrl+E"],
            ),
            Command(
                "copy_picture",
                tr("Copy a picture of the view"),
                "file",
                lambda: self._copy(self.window.content),
                ["Ctrl+Shift+C"],
            ),
            Command(
                "save_gif",
                tr("Save steps as a GIF…"),
                "file",
                lambda: self._record(self.window.content),
                enabled=lambda: self.window.view.has_sequence,
            ),
        ]

    def extend_panel_menu(self, panel: Panel, menu: QMenu) -> None:
        menu.addAction(tr("Save a picture…"), lambda: self._ask(panel))
        menu.addAction(tr("Copy a picture"), lambda: self._copy(panel))
        if self.window.view.has_sequence:
            menu.addAction(tr("Save steps as a GIF…"), lambda: self._record(panel))

    def _record(self, widget: QWidget) -> None:
        from lstmsim_ui.files.gif_dialog import GifDialog

        GifDialog(self.window, widget).open()

    def _copy(self, widget: QWidget) -> None:
        QApplication.clipboard().setImage(figures.picture(widget, MAGNIFY))
        self.workspace.noticed.emit(tr("The picture is on the clipboard."))

    def _ask(self, widget: QWidget) -> None:
        name = widget.name if isinstance(widget, Panel) else self.workspace.state.view
        save = partial(self._save, widget)
        ask_to_save(self.window, tr("Save a picture"), f"{name}.png", save, (".svg", ".pdf"))

    def _save(self, widget: QWidget, path: Path) -> None:
        with self.window.complaining():
            figures.save_picture(widget, path, MAGNIFY)
            self.workspace.noticed.emit(tr("Saved {name}.", name=path.name))
