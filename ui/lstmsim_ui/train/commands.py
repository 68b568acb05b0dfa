"""Training commands, and the user's own data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from lstmsim.formats.files import DataFile
from lstmsim.formats.tables.selection import labelled_text_column
from lstmsim.formats.tables.table import TABLE_SUFFIXES, holds_table, read_table
from lstmsim.model.model import Model
from lstmsim.session.race_data import with_data
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.origin import head_of
from lstmsim.tasks.own_data import Kind, OwnData, hashed
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.scores import Scores, tested_on_all
from lstmsim.what_if.interventions import edited
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.worker import Job
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.dialogs import ask

Found = TypeVar("Found")

ENDINGS = (".txt", ".md", *TABLE_SUFFIXES)


class Training(Feature):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._reading, self._trainer = Job(self), self.workspace.service(Trainer)
        self._trainer.needs_data.connect(self._find_data)

    def commands(self) -> list[Command]:
        return [
            Command(
                "train_on_file",
                tr("Train on your own text or table…"),
                "file",
                self._ask,
                ["Ctrl+T"],
            ),
            Command("train_further", tr("Train this model further…"), "file", self._train_further),
            Command("score_on_file", tr("Score this model on a file…"), "file", self._score),
            Command(
                "reset_race",
                tr("Reset the race"),
                "go",
                self._trainer.reset,
                ["Ctrl+R"],
                enabled=lambda: self._on_show() and not self.workspace.state.shows_seeds,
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
            "go_to_start": partial(trainer.shown.rewind_to, 0),
            "go_to_end": partial(
                trainer.shown.rewind_to, trainer.progress.updates if trainer.progress else 0
            ),
        }
        if self.workspace.state.shows_seeds:  # they have no checkpoints to walk through
            if name == "play":
                self.workspace.service(Sweeper).toggle()
        elif name in moves:
            moves[name]()
        return name in moves

    def advance(self, by: int) -> bool:
        """A clicker starts and pauses the race, and walks through its checkpoints."""
        if not self._on_show():
            return False
        trainer, sweeper = self._trainer, self.workspace.service(Sweeper)
        if self.workspace.state.shows_seeds:
            if by > 0:
                sweeper.start()
            return by > 0 and sweeper.running
        if by < 0 or trainer.shown.rewound:
            trainer.move(by)
        elif trainer.can_go_on:
            trainer.toggle()
        else:
            return False
        return True

    def train_on(self, path: Path, origin: str = "", scored: Model | None = None) -> None:
        """Ask how to read a file, then set up a race on it. `origin` names a model to train.

        A `scored` model is only scored on the file.
        """
        self._read(
            lambda: (hashed(path.resolve()), _likely_kinds(path)),
            lambda found: self._ask_how(path, origin, scored, *found),
        )

    def _ask_how(
        self,
        path: Path,
        origin: str,
        scored: Model | None,
        file: DataFile | None,
        kinds: list[Kind],
    ) -> None:
        from lstmsim_ui.train.confusion import ScoreDialog
        from lstmsim_ui.train.own_data_dialog import SeriesDialog, TextDialog, TextsDialog

        def use(chosen: OwnData, task: Task) -> None:
            task.file = task.file or file
            if scored:
                self._read(partial(tested_on_all, task, scored), show_score)
            else:
                self._race_on(chosen, task, origin)

        def show_score(test: Scores) -> None:
            ScoreDialog(self.window, path.name, test).open()

        def ask_in(dialog: TextDialog | SeriesDialog | TextsDialog) -> None:
            if scored:
                dialog.setWindowTitle(tr("Score on a file"))
                dialog.hint.setText(tr("The model is scored on all of the file, and not trained."))
            dialog.open()

        def as_series() -> None:
            ask_in(SeriesDialog(self.window, data, use, model, as_texts if either else None))

        def as_texts() -> None:
            ask_in(TextsDialog(self.window, data, use, model, as_series if either else None))

        def as_text() -> None:
            ask_in(TextDialog(self.window, data, read, model))

        def read(text: OwnData) -> None:
            self._read(partial(text.task, model), partial(use, text))

        data = OwnData(str(path.resolve()))
        model = self.workspace.own_document.library[origin] if origin else scored
        is_series = model.about.goal == "next-value" if model else kinds[0] != "labelled"
        either = len(kinds) > 1 and not model
        as_table = as_series if is_series else as_texts
        if data.is_table or (model and not model.predicts_tokens):
            as_table()
        elif kinds == ["text"]:
            as_text()
        else:
            question = tr("{name} looks like a table. How should it be read?", name=path.name)
            ask(self.window, question, {tr("As a table"): as_table, tr("As text"): as_text})

    def _on_show(self) -> bool:
        return self.workspace.state.view == "train"

    def _ask(self, origin: str = "") -> None:
        use = partial(self.train_on, origin=origin)
        ask_to_open(self.window, tr("Train on a file"), ENDINGS, use)

    def _chosen_model(self) -> Model | None:
        """With its edited weights. None, after a complaint, if it gives no answer."""
        state = self.workspace.state
        try:
            original = self.workspace.library[state.model]
            if original.about.open_questions:
                raise InputError(tr("Answer the questions about this model first."))
            head_of(model := edited(original, state.changes))
        except InputError as error:
            self.window.complain(error)
            return None
        return model

    def _score(self) -> None:
        if model := self._chosen_model():
            use = partial(self.train_on, scored=model)
            ask_to_open(self.window, tr("Score on a file"), ENDINGS, use)

    def _train_further(self) -> None:
        """On the model's own task, or on a file."""
        if not (model := self._chosen_model()):
            return
        state, library = self.workspace.state, self.workspace.own_document.library
        original = self.workspace.library[state.model]
        name = state.model if model is original else library.derived(state.model, tr("edited"))
        if model is not original or name not in library:
            name = library.add(name, model)
        on_file = partial(self._ask, name)
        if not (task := TASKS.get(model.about.task)):
            on_file()
            return
        own = partial(
            self._read,
            partial(task.starting_from, model),
            partial(self._race_on, None, origin=name),
        )
        ask(
            self.window,
            tr("What should it learn from?"),
            {tr(task.title): own, tr("A file of mine…"): on_file},
        )

    def _find_data(self, then: Callable[[], object], path: Path | None = None) -> None:
        """Look for the file of the race on show: at `path`, or where it was. Failing that, ask."""

        def take(found: dict[int, RaceSnapshot]) -> None:
            if document is not self.workspace.document or trainer.number != number:
                return
            if found[number].missing_file:
                pick = partial(self._find_data, then)
                browse = partial(ask_to_open, self.window, tr("Find the file"), ENDINGS, pick)
                ask(self.window, question, {tr("Find the file…"): browse})
                return
            for each in found.keys() & document.entries.keys():
                document.put(replace(document.entries[each], result=found[each]))
            trainer.show(number, trainer.settings)
            then()

        trainer, document = self._trainer, self.workspace.document
        races = {n: race for n, race in document.races().items() if race.missing_file}
        number = trainer.number or 0
        file = races[number].missing_file
        assert file
        place = path or Path(file.path)
        question = tr(
            "{path} is missing, or is not the file that this race learnt from. The race needs that "
            "file as it was. To train on other data, press Ctrl+T.",
            path=place,
        )
        self._read(lambda: {n: with_data(race, [place]) for n, race in races.items()}, take)

    def _read(self, work: Callable[[], Found], done: Callable[[Found], object]) -> None:
        self._reading.start(work, done, self.window.complain)

    def _race_on(self, data: OwnData | None, task: Task, origin: str = "") -> None:
        self.workspace.return_to_own()
        with self.window.complaining():
            self._trainer.race_on(data, task, origin)
            self.workspace.update(view="train", panels=())
            self.window.focus_player()  # so that Space starts the race


def _likely_kinds(path: Path) -> list[Kind]:
    """The ways to read a file, the likeliest first. "labelled" stands for any table of texts."""
    if not holds_table(path):
        return ["text"]
    try:
        table = read_table(path)
        if not (table.numeric and table.text_columns):
            return ["series"] if table.numeric else ["labelled"]
        return ["labelled", "series"] if labelled_text_column(table) else ["series", "labelled"]
    except InputError:
        return ["series", "labelled"]  # the dialog shows the problem, and can settle it
