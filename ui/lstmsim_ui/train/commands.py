"""Training commands, and the user's own data."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from lstmsim.formats.tables.table import TABLE_SUFFIXES, holds_table
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import Task
from lstmsim.tasks.own_data import OwnData
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.worker import Job
from lstmsim_ui.train.own_data_dialog import SeriesDialog, TextDialog
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.dialogs import ask

Found = TypeVar("Found")

TEXT_SUFFIXES = (".txt", ".md")


class Training(Feature):
    _reading: Job | None = None

    @property
    def _trainer(self) -> Trainer:
        return self.workspace.service(Trainer)

    def commands(self) -> list[Command]:
        return [
            Command(
                "train_on_file",
                tr("Train on your own text or table…"),
                "file",
                self._ask,
                ["Ctrl+T"],
            ),
            Command(
                "reset_race",
                tr("Reset the race"),
                "go",
                lambda: self._trainer.reset(),
                ["Ctrl+R"],
                enabled=self._on_show,
            ),
        ]

    def take(self, name: str) -> bool:
        """In the Train view, the player's keys drive the race."""
        if not self._on_show():
            return False
        trainer = self._trainer
        moves: dict[str, Callable[[], None]] = {
            "play": trainer.toggle,
            "step_forward": partial(trainer.move, 1),
            "step_back": partial(trainer.move, -1),
            "go_to_start": partial(trainer.rewind_to, 0),
            "go_to_end": partial(
                trainer.rewind_to, trainer.progress.updates if trainer.progress else 0
            ),
        }
        if name in moves:
            moves[name]()
        return name in moves

    def advance(self, by: int) -> bool:
        """A clicker starts and pauses the race, and walks through its checkpoints."""
        if not self._on_show():
            return False
        trainer = self._trainer
        if by < 0 or trainer.rewound:
            trainer.move(by)
        elif trainer.can_go_on:
            trainer.toggle()
        else:
            return False
        return True

    def train_on(self, path: Path) -> None:
        """Ask how to read a file, then set up a race on it."""
        self._read(partial(holds_table, path), partial(self._ask_how, path))

    def _ask_how(self, path: Path, is_table: bool) -> None:
        def as_series() -> None:
            SeriesDialog(self.window, data, self._race_on).open()

        def as_text() -> None:
            TextDialog(self.window, data, self._use).open()

        data = OwnData(str(path.resolve()))
        if data.is_table:
            as_series()
        elif is_table:
            question = tr("{name} looks like a table. How should it be read?", name=path.name)
            ask(self.window, question, {tr("As a table"): as_series, tr("As text"): as_text})
        else:
            as_text()

    def _on_show(self) -> bool:
        return self.workspace.state.view == "train"

    def _ask(self) -> None:
        endings = TEXT_SUFFIXES + TABLE_SUFFIXES
        ask_to_open(self.window, tr("Train on a file"), endings, self.train_on)

    def _use(self, data: OwnData) -> None:
        self._read(data.task, partial(self._race_on, data))

    def _read(self, work: Callable[[], Found], done: Callable[[Found], object]) -> None:
        self._reading = self._reading or Job(self)
        self._reading.start(work, done, self.window.complain)

    def _race_on(self, data: OwnData, task: Task) -> None:
        self.workspace.return_to_own()
        try:
            self._trainer.race_on(data, task)
        except InputError as error:
            self.window.complain(error)
        else:
            self.workspace.update(view="train", panels=())
