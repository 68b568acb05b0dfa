"""Choosing a run of steps, and recording it frame by frame while the window stays alive."""

from functools import partial
from pathlib import Path

from PIL.Image import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QProgressDialog, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.file_dialogs import ask_to_save
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.player import Player
from lstmsim_ui.files import gif
from lstmsim_ui.files.commands import Files
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.number_box import NumberBox


class GifDialog(FormDialog):
    def __init__(self, window: Host, subject: QWidget) -> None:
        super().__init__(window, tr("Save steps as a GIF"))
        self._window, self._subject = window, subject
        length = len(window.workspace.simulation.trace)
        self._first = NumberBox(tr("From step"), 1, length)
        self._last = NumberBox(tr("To step"), 1, length)
        self._last.setValue(min(length, gif.MOST_FRAMES))
        self._by_stage = QCheckBox(tr("A frame for each stage"))
        self.add_rows(self._first, self._last)
        self.form.addRow(self._by_stage)

    def accept(self) -> None:
        window, subject = self._window, self._subject
        run = round(self._first.value()), round(self._last.value()), self._by_stage.isChecked()
        with window.complaining():
            positions = gif.positions(window.workspace.focus(), *run)
            super().accept()
            record = partial(_Recorder, window, subject, positions)
            ask_to_save(window, tr("Save steps as a GIF"), "steps.gif", record)


class _Recorder(QProgressDialog):
    def __init__(
        self, window: Host, subject: QWidget, positions: list[tuple[int, int]], path: Path
    ) -> None:
        super().__init__(tr("Recording…"), tr("Cancel"), 0, len(positions) + 1, window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._subject, self._positions, self._path = window, subject, positions, path
        self._cursor = window.workspace.state.step, window.workspace.state.stage
        self._frames: list[Image] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._record)
        self.canceled.connect(self._finish)
        window.workspace.service(Player).pause()
        self.open()
        self._timer.start()

    def _record(self) -> None:
        frames, path = self._frames, self._path
        if len(frames) == len(self._positions):
            self._window.feature(Files).writer.write(path, lambda: gif.save(frames, path))
            self._finish()
            return
        step, stage = self._positions[len(frames)]
        self._window.workspace.update(step=step, stage=stage)
        frames.append(gif.frame(self._subject))
        self.setValue(len(frames))
        self._timer.start()

    def _finish(self) -> None:
        self._timer.stop()
        self._window.workspace.update(step=self._cursor[0], stage=self._cursor[1])
        self.hide()
        self.deleteLater()
