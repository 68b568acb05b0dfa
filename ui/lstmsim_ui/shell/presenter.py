"""Presenter mode: full screen, large type, driven by a clicker."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command
from lstmsim_ui.core.player import Player
from lstmsim_ui.shell.window import ShellFeature


class Presenter(ShellFeature):
    _blank: QWidget | None = None
    _state_before = Qt.WindowState.WindowNoState

    def commands(self) -> list[Command]:
        return [
            Command("present", tr("Present"), "view", self.toggle, ["F5", "Shift+F5"]),
            Command(
                "leave",
                tr("Leave the text box, an enlarged card or presenting"),
                "",
                self._leave,
                ["Esc"],
            ),
            Command("blank", tr("Blank the screen"), "", self._toggle_blank, ["B"]),
            Command("advance", tr("Next scene or step"), "", partial(self._advance, 1), ["PgDown"]),
            Command(
                "retreat", tr("Previous scene or step"), "", partial(self._advance, -1), ["PgUp"]
            ),
        ]

    def toggle(self) -> None:
        window = self.window
        window.presenting = not window.presenting
        if window.presenting:
            self._state_before = window.windowState()
            window.showFullScreen()
        else:
            window.setWindowState(self._state_before)
        window.restyle()
        window.focus_player()
        if window.presenting:
            self.workspace.noticed.emit(
                tr("Page Down goes on, Ctrl+L types, B blanks the screen, Esc leaves.")
            )

    def _advance(self, by: int) -> None:
        if self._blank:
            self._toggle_blank()
        elif not any(feature.advance(by) for feature in self.window.features):
            self.workspace.service(Player).advance(by)

    def _leave(self) -> None:
        if self._blank:
            self._toggle_blank()
        elif self.window.text_box.hasFocus():
            self.window.focus_player()
        elif self.window.presenting:
            self.toggle()
        else:
            self.workspace.update(panels=())

    def _toggle_blank(self) -> None:
        if self._blank:
            self._blank.deleteLater()
            self._blank.hide()
            self._blank = None
        elif self.window.presenting:
            self._blank = QWidget(self.window)
            self._blank.setObjectName("blank")
            self._blank.setStyleSheet("background: black")
            self._blank.setGeometry(0, 0, 16384, 16384)
            self._blank.show()

    def rebuilt(self) -> None:
        if self._blank:
            self._toggle_blank()
