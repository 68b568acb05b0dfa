"""Opening other programs' models, asking what their files leave open, and warning of scaling."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu

from lstmsim.formats import pickles, side_files
from lstmsim.formats.importers import SUFFIXES
from lstmsim.inspection import scaling
from lstmsim.model.model import Model
from lstmsim.support.language import listed, tr
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.host import Host
from lstmsim_ui.models.by_hand_dialog import ByHandDialog
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.models.question_bar import QuestionBar, waiting_model
from lstmsim_ui.models.questions import QuestionsDialog

# Checkpoints also go by names such as model.pth.tar and pytorch_model.bin.
FILE_SUFFIXES = (*SUFFIXES, ".tar", ".bin", ".json", ".vocab", *pickles.SUFFIXES)


def _is_own(path: Path) -> bool:
    return path.suffix.lower() in FILE_SUFFIXES or side_files.is_pickled(path)


class Importing(Feature):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._opener = self.workspace.service(Opener)
        self._opener.failed.connect(window.complain)
        self._scaling = Background[str | None](self, self._warn)
        self._warned = False
        self._asked = WeakSet[Model]()
        self.workspace.changed.connect(self._check_scaling)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._ask_once)
        self.workspace.changed.connect(self._soon.start)
        self._soon.start()

    def rebuilt(self) -> None:
        self.window.banner_slot.addWidget(bar := QuestionBar(self.workspace, self._ask_questions))
        bar.follow()

    def commands(self) -> list[Command]:
        return [
            Command(
                "open_model",
                tr("Open a PyTorch, ONNX or Keras model…"),
                "file",
                self._ask,
                ["Ctrl+M"],
            ),
            Command("by_hand", tr("New model by hand…"), "file", self._by_hand, ["Ctrl+N"]),
        ]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name == "model":
            menu.addActions([self.window.named_actions[key] for key in ("by_hand", "open_model")])

    def open_file(self, path: Path) -> bool:
        if not _is_own(path):
            return False
        self._opener.open_files([path])
        return True

    def open_dropped(self, paths: Sequence[Path]) -> bool:
        """A text file is a sequence, unless it is named like a side file that is wanted."""
        own = [path for path in paths if _is_own(path)]
        for path in paths:
            role = side_files.named_role(path)
            if role and path not in own and (own or side_files.lacks(self.workspace.model, role)):
                own.append(path)
        if own:
            self._opener.open_files(own)
        if own and (others := [path.name for path in paths if path not in own]):
            self.workspace.noticed.emit(tr("Not opened: {names}", names=listed(others, 3)))
        return bool(own)

    def _by_hand(self) -> None:
        ByHandDialog(self.window, self.workspace).open()

    def _ask(self) -> None:
        ask_to_open(self.window, tr("Open a model"), SUFFIXES, self._opener.open)

    def _ask_once(self) -> None:
        """Unbidden only for a new model, and never in a lesson or for an exported picture."""
        workspace, hidden = self.workspace, Qt.WidgetAttribute.WA_DontShowOnScreen
        is_free = workspace.document is workspace.own_document and not self.window.testAttribute(
            hidden
        )
        name = waiting_model(workspace)
        if is_free and name and workspace.library[name] not in self._asked:
            self._ask_questions()

    def _ask_questions(self) -> None:
        asking = any(each.isVisible() for each in self.window.findChildren(QuestionsDialog))
        if not asking and (name := waiting_model(self.workspace)):
            self._asked.add(self.workspace.library[name])
            QuestionsDialog(self.window, self.workspace, name, every=False).open()

    def _check_scaling(self) -> None:
        simulation = self.workspace.simulation
        if simulation.trace.model.about.origin == "imported":
            self._scaling.get(simulation, partial(scaling.warning, simulation.trace))

    def _warn(self) -> None:
        """Once, when it becomes true. The side panel goes on showing it, with the remedy."""
        warning = self._scaling.result
        if warning and not self._warned and self.workspace.state.side != "model":
            self.workspace.noticed.emit(tr("{warning} Press H for scaling.", warning=warning))
        self._warned = bool(warning)
