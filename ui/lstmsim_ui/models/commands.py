"""Opening other programs' models, and warning where their input needs scaling."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from lstmsim.formats.importers import SUFFIXES
from lstmsim.inspection import scaling
from lstmsim.session.simulation import Simulation
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.host import Host
from lstmsim_ui.models.opener import Opener

# Checkpoints also go by these, as in model.pth.tar and pytorch_model.bin.
OTHER_SUFFIXES = (".tar", ".bin", ".pkl")


class Importing(Feature):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._opener = self.workspace.service(Opener)
        self._opener.failed.connect(window.complain)
        self._job = worker.Job(self)
        self._checked: Simulation | None = None
        self._warned = False
        self.workspace.changed.connect(self._check_scaling)

    def commands(self) -> list[Command]:
        return [Command("open_model", tr("Open a model…"), "file", self._ask, ["Ctrl+M"])]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name == "model":
            menu.addAction(tr("Open a PyTorch, ONNX or Keras model…"), self._ask)

    def open_file(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        if suffix == ".json":
            self._opener.use_vocabulary(path)
        elif suffix in SUFFIXES + OTHER_SUFFIXES:
            self._opener.open(path)
        return suffix in (".json", *SUFFIXES, *OTHER_SUFFIXES)

    def _ask(self) -> None:
        ask_to_open(self.window, tr("Open a model"), SUFFIXES, self._opener.open)

    def _check_scaling(self) -> None:
        simulation = self.workspace.simulation
        if simulation is not self._checked:
            self._checked = simulation
            if simulation.trace.model.about.origin == "imported":
                self._job.start(partial(scaling.warning, simulation.trace), self._warn)

    def _warn(self, warning: str | None) -> None:
        """Once, when it becomes true. The side panel goes on showing it, with the remedy."""
        if warning and not self._warned and self.workspace.state.side != "model":
            self.workspace.noticed.emit(tr("{warning} Press H for scaling.", warning=warning))
        self._warned = bool(warning)
