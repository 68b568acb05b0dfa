"""Saving the user's document and opening another, without losing any work on the way."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox

from lstmsim.session.document import Document, Inclusion, SavedFile
from lstmsim.session.experiment import SUFFIX, ChangedOnDisk, read_experiment, save_experiment
from lstmsim.session.privacy import WouldLoseData, private_data
from lstmsim.session.simulation import Simulation, simulate
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.file_dialogs import ask_to_save
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.preferences import remember_path
from lstmsim_ui.core.worker import Job
from lstmsim_ui.files.writer import FileWriter
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.dialogs import ask

Then = Callable[[], object] | None

MOST_RECENT = 8


class Experiments(QObject):
    """It deals with the user's own document, even while a lesson's is on show."""

    def __init__(self, window: Host, writer: FileWriter) -> None:
        super().__init__(window)
        self._window, self._workspace, self._writer = window, window.workspace, writer
        self._reading = Job(self)
        self._close_agreed = False

    def save(self, then: Then = None) -> None:
        if file := self._workspace.own_document.file:
            self._save(then, file.path)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        def save(path: Path) -> None:
            included = document.included
            if box and box.checkState() == Qt.CheckState.Checked:
                included = dict.fromkeys(parts, True)
            elif box and box.checkState() == Qt.CheckState.Unchecked:
                included = {part: False for part in included if not included[part]}
            self._save(then, path, included=included)

        document = self._workspace.all_work()
        parts = private_data(document)
        box = _data_box({document.included.get(part, False) for part in parts}) if parts else None
        name = document.file.path.name if document.file else f"experiment{SUFFIX}"
        ask_to_save(self._window, tr("Save experiment"), name, save, option=box)

    def open(self, path: Path) -> None:
        self.replace_with(partial(read_experiment, path))

    def replace_with(self, read: Callable[[], Document], then: Then = None) -> None:
        """The other document is read whole first, so nothing is given up for a damaged file."""

        def work() -> tuple[Document, Simulation | None]:
            document = read()
            with suppress(InputError):  # the window shows the problem
                return document, simulate(document.state, document.library)
            return document, None

        def take(document: Document, simulation: Simulation | None) -> None:
            self._workspace.open(document, simulation)
            self._show_file(document.file)
            if then:
                then()

        def offer(found: tuple[Document, Simulation | None]) -> None:
            def after_saving() -> None:
                ours, theirs = self._workspace.own_document.file, found[0].file
                # A save to the same file has made what was read from it out of date.
                if found[0].unsaved or not (ours and theirs and ours.path == theirs.path):
                    take(*found)

            self._ask_if_unsaved(partial(take, *found), after_saving)

        start = partial(self._reading.start, work, offer, self._window.complain)
        self._writer.when_done(start)

    def may_close(self) -> bool:
        if self._writer.busy:
            self._writer.when_done(self._window.close)
            return False
        if self._close_agreed or not self._unsaved():
            return True
        self._ask_if_unsaved(self._close, self._close)
        return False

    def _unsaved(self) -> bool:
        workspace = self._workspace
        is_training = workspace.service(Trainer).unrecorded or workspace.service(Sweeper).busy
        return workspace.all_work().unsaved or is_training

    def _close(self) -> None:
        self._close_agreed = True
        self._window.close()
        self._close_agreed = False

    def _ask_if_unsaved(self, go_on: Callable[[], object], after_saving: Then) -> None:
        if self._unsaved():
            ask(
                self._window,
                tr("Your races, models or changes have not been saved. Save the experiment first?"),
                {tr("Save"): partial(self.save, after_saving), tr("Don’t save"): go_on},
            )
        else:
            go_on()

    def _save(
        self, then: Then, path: Path, overwrite: bool = False, included: Inclusion | None = None
    ) -> None:
        """What is `included` counts for later saves only once this one has succeeded."""
        write = partial(self._write, self._workspace.own_document, then, path, overwrite, included)
        self._workspace.service(Trainer).when_recorded(write)

    def _write(
        self,
        document: Document,
        then: Then,
        path: Path,
        overwrite: bool,
        included: Inclusion | None,
    ) -> None:
        def write() -> SavedFile:
            copy.file = document.file  # an earlier save in the queue may have changed it
            copy.included = document.included if included is None else included
            return save_experiment(copy, path, overwrite)

        def saved(file: SavedFile) -> None:
            document.mark_saved(file, work)
            document.included = copy.included
            if document is self._workspace.own_document:
                self._show_file(file)
            if then:
                then()

        def failed(error: InputError) -> None:
            again = partial(self._save, then, path)
            question = tr("Nothing was saved. {why}", why=error)
            answers = {tr("Save under another name…"): partial(self.save_as, then)}
            if isinstance(error, ChangedOnDisk):
                answers[tr("Replace")] = partial(again, True, copy.included)
            elif isinstance(error, WouldLoseData):
                choices = {tr("Save without it"): False, tr("Include it"): True}
                question, answers = (
                    str(error),
                    {
                        text: partial(again, overwrite, {**copy.included, error.what: include})
                        for text, include in choices.items()
                    },
                )
            ask(self._window, question, answers)

        self._workspace.gather_work()
        copy, work = document.copy(), document.work()
        self._writer.write(path, write, saved, failed)

    def _show_file(self, file: SavedFile | None) -> None:
        self._window.setWindowTitle(f"{file.path.stem} – lstmsim" if file else "lstmsim")
        if file:
            remember_path("recent", file.path, MOST_RECENT)


def _data_box(included: set[bool]) -> QCheckBox:
    """It starts as the experiment is, so that saving again neither drops data nor adds any."""
    box = QCheckBox(tr("Include the data"))
    box.setToolTip(
        tr("Whoever gets the experiment then also gets the text or table that it learnt.")
    )
    box.setChecked(True in included)
    if len(included) > 1:
        box.setCheckState(Qt.CheckState.PartiallyChecked)
    return box
