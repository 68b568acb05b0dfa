"""Presenter mode: full screen, large type, driven by a clicker."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command
from lstmsim_ui.core.player import Player
from lstmsim_ui.shell.window import ShellFeature
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.icons import icon

POINTER = 56


class Presenter(ShellFeature):
    _blank: QWidget | None = None
    _place_before: QPoint | None = None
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
            Command("pointer", tr("Large pointer"), "view", self._toggle_pointer, ["L"]),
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
            # The laptop is the primary screen, so the class sees another one.
            others = [s for s in QApplication.screens() if s != QApplication.primaryScreen()]
            if others and window.screen() not in others:
                self._place_before = window.pos()
                window.move(others[0].geometry().topLeft())
                window.windowHandle().setScreen(others[0])
            window.showFullScreen()
        else:
            QApplication.restoreOverrideCursor()
            window.setWindowState(self._state_before)
            if self._place_before is not None:
                window.move(self._place_before)
            self._place_before = None
        window.restyle()
        window.focus_player()
        if window.presenting:
            self.workspace.noticed.emit(
                tr("Page Down goes on, Ctrl+L types, L points, B blanks the screen, Esc leaves.")
            )

    def take(self, name: str) -> bool:
        """A clicker's button for blanking sends ".", which otherwise plays faster."""
        if blanks := name == "faster" and self.window.presenting:
            self._toggle_blank()
        return blanks

    def _toggle_pointer(self) -> None:
        if QApplication.overrideCursor():
            QApplication.restoreOverrideCursor()
        else:
            dot = icon("circle-slice-8", "error").pixmap(theme.px(POINTER))
            QApplication.setOverrideCursor(QCursor(dot))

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
        if self._blank and self.window.presenting:
            self._blank.raise_()
        elif self._blank:
            self._toggle_blank()
