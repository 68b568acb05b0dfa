"""Saving and opening work, and taking models and numbers out."""

import json
import re
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QMenu

from lstmsim.formats import importers, model_file, pytorch_export, sequence_file
from lstmsim.formats.csv_export import write_csv
from lstmsim.model.model import Model
from lstmsim.session import model_bundle
from lstmsim.session.experiment import SUFFIX, Experiment, read_experiment, save_experiment
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.what_if.interventions import edited
from lstmsim_assets import FOLDER
from lstmsim_ui.core import worker
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open, ask_to_save
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.preferences import settings
from lstmsim_ui.core.table_dialog import read_as_sequence
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.files.source_dialog import SourceDialog
from lstmsim_ui.files.unsaved import Work, results_of
from lstmsim_ui.train.commands import Training
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.controls import as_menu_text
from lstmsim_ui.widgets.dialogs import ask

Result = TypeVar("Result")
Then = Callable[[], object] | None

MOST_RECENT = 8


class Files(Feature):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self.path: Path | None = None
        """The experiment's file, once it has one."""
        self._safe = Work()
        """What has been saved, or given up."""
        self._left_behind = frozenset[str]()
        """Models of earlier experiments. They stay at hand, but are not saved with this one."""
        self._reading = worker.Job(self)
        self._writes: list[Callable[[], None]] = []
        self._closing = False

    def commands(self) -> list[Command]:
        save_model = partial(self._with_model, self._save_model)
        export = partial(self._with_model, self._export)
        return [
            Command("open", tr("Open…"), "file", self._ask_to_open, ["Ctrl+O"]),
            Command("save", tr("Save experiment"), "file", self.save, ["Ctrl+S"]),
            Command("save_as", tr("Save experiment as…"), "file", self.save_as, ["Ctrl+Shift+S"]),
            Command("save_model", tr("Save model…"), "file", save_model),
            Command("export_pytorch", tr("Export model for PyTorch…"), "file", export),
        ]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name != "file":
            return
        recent = menu.addMenu(tr("Open recent"))
        for path in _recent():
            text = as_menu_text(f"{path.name}  ·  {path.parent}")
            recent.addAction(text, partial(self.window.open_file, path))
        recent.setEnabled(not recent.isEmpty())

    def extend_panel_menu(self, panel: Panel, menu: QMenu) -> None:
        if panel.table() is not None:
            menu.addAction(tr("Export the numbers as CSV…"), partial(self._export_numbers, panel))

    def open_file(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        if suffix == SUFFIX:
            read = partial(read_experiment, path)
            self._reading.start(read, partial(self._offer, path), self.window.complain)
        elif suffix in sequence_file.SUFFIXES:
            self._open_data(path)
        return suffix in (SUFFIX, *sequence_file.SUFFIXES)

    def may_close(self) -> bool:
        self._closing = bool(self._writes)
        if self._writes or Work.of(self.workspace).is_within(self._safe):
            return not self._writes
        self._ask_to_save_first(self._close)
        return False

    def save(self, then: Then = None) -> None:
        if self.path:
            self._save(then, self.path)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        name = self.path.name if self.path else f"experiment{SUFFIX}"
        ask_to_save(self.window, tr("Save experiment"), name, partial(self._save, then))

    def _save(self, then: Then, path: Path) -> None:
        def saved(_: None) -> None:
            self._safe = work
            self._belong_to(path)
            if then:
                then()

        workspace, work = self.workspace, Work.of(self.workspace)
        state, library = workspace.state, workspace.library
        made = [name for name in library.own_names() if name in work.models - self._left_behind]
        race, sweep = results_of(workspace)

        def write() -> None:
            save_experiment(Experiment(*model_bundle.pack(state, library, made), race, sweep), path)

        self._write(path, write, saved)

    def _ask_to_open(self) -> None:
        suffixes = (SUFFIX, ".toml", *importers.SUFFIXES, *sequence_file.SUFFIXES)
        ask_to_open(self.window, tr("Open"), suffixes, self.window.open_file)

    def _offer(self, path: Path, experiment: Experiment) -> None:
        """The file has been read whole, so nothing is given up for a damaged one."""

        def after_saving() -> None:
            if self.path != path.resolve():  # or else the save has just replaced what was read
                take()

        take = partial(self._take, path, experiment)
        if Work.of(self.workspace).is_within(self._safe):
            take()
        else:
            self._ask_to_save_first(take, after_saving)

    def _take(self, path: Path, experiment: Experiment) -> None:
        workspace = self.workspace
        state, names = model_bundle.unpack(experiment.state, experiment.models, workspace.library)
        workspace.restore(state)
        workspace.service(Trainer).restore(experiment.race, experiment.sweep)
        self._safe = Work.of(workspace)
        self._left_behind = self._safe.models - set(names)
        self._belong_to(path)

    def _belong_to(self, path: Path) -> None:
        self.path = path = path.resolve()
        self.window.setWindowTitle(f"{path.stem} – lstmsim")
        paths = dict.fromkeys([path, *_recent()])
        settings().setValue("recent", json.dumps([str(each) for each in paths][:MOST_RECENT]))

    def _ask_to_save_first(self, go_on: Callable[[], object], after_saving: Then = None) -> None:
        ask(
            self.window,
            tr("Trained or edited models have not been saved. Save the experiment first?"),
            {tr("Save"): partial(self.save, after_saving or go_on), tr("Don’t save"): go_on},
        )

    def _close(self) -> None:
        self._safe = Work.of(self.workspace)
        self.window.close()

    def _open_data(self, path: Path) -> None:
        read = partial(read_as_sequence, self.window, self._reading, path)
        if path.suffix.lower() == ".npy":
            read()
            return
        train = partial(self.window.feature(Training).train_on, path)
        if self.workspace.state.view == "train":
            train()
            return
        question = tr("What would you like to do with {name}?", name=path.name)
        ask(
            self.window,
            question,
            {tr("Read it with this model"): read, tr("Train a model on it"): train},
        )

    def _with_model(self, use: Callable[[str], None]) -> None:
        """The chosen model or, in the Train view, the racer that the user picks."""
        workspace = self.workspace
        if workspace.state.view != "train":
            use(workspace.simulation.runs[0].name)
            return
        from lstmsim_ui.train.base import named_racers

        def take(name: str, model: Model) -> None:
            use(workspace.library.add(name, model))

        racers = named_racers(workspace.service(Trainer))
        if answers := {name: partial(take, name, model) for name, model in racers}:
            ask(self.window, tr("Which model?"), answers)

    def _save_model(self, name: str) -> None:
        def save(path: Path) -> None:
            self._write(path, lambda: model_file.save(model, path), saved)

        def saved(_: None) -> None:
            self._safe = self._safe.with_model(name, edits)

        edits = frozenset(edit for edit in Work.of(self.workspace).edits if edit[0] == name)
        model, file_name = _as_shown(self.workspace, name)
        ask_to_save(self.window, tr("Save model"), f"{file_name}.safetensors", save)

    def _export(self, name: str) -> None:
        def export(path: Path) -> None:
            write = partial(pytorch_export.export_for_pytorch, model, path)
            self._write(path, write, lambda source: SourceDialog(self.window, source).open())

        model, file_name = _as_shown(self.workspace, name)
        try:
            pytorch_export.check(model)
        except InputError as error:
            self.window.complain(error)
        else:
            suggestion = f"{file_name}-pytorch.safetensors"
            ask_to_save(self.window, tr("Export model for PyTorch"), suggestion, export)

    def _export_numbers(self, panel: Panel) -> None:
        def export(path: Path) -> None:
            self._write(path, partial(write_csv, path, chain(begun, rows)))

        # Once begun, a table holds on to its data, and the worker can take the rest of its rows.
        rows = iter(panel.table() or ())
        begun = list(islice(rows, 2))
        ask_to_save(self.window, tr("Export the numbers"), f"{panel.name}.csv", export)

    def _write(
        self,
        path: Path,
        write: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """Write on the worker, one file after another. The window stays open until all are done."""

        def written(result: Result) -> None:
            self._next_write()
            self.workspace.noticed.emit(tr("Saved {name}.", name=path.name))
            done(result)
            if self._closing:
                self.window.close()

        def failed(error: InputError) -> None:
            self._closing = False
            self._next_write()
            self.window.complain(error)

        def guarded() -> Result:
            if path.resolve().is_relative_to(FOLDER.resolve()):
                raise InputError(tr("That folder holds the built-in models. Choose another."))
            try:
                return write()
            except Exception as error:  # whatever it is, the queue must move on
                raise InputError(tr("Nothing was saved. {why}", why=error)) from error

        self._writes.append(partial(worker.Job(self).start, guarded, written, failed))
        if len(self._writes) == 1:
            self._writes[0]()

    def _next_write(self) -> None:
        del self._writes[0]
        if self._writes:
            self._writes[0]()


def _as_shown(workspace: Workspace, name: str) -> tuple[Model, str]:
    """A model with its edited weights if it is the chosen one, and a name for its file."""
    original, chosen = workspace.library[name], name == workspace.simulation.runs[0].name
    model = edited(original, workspace.state.changes if chosen else ())
    stem = re.sub(r"\W+", "-", Path(name).stem).strip("-")
    return model, stem if model is original else f"{stem}-edited"


def _recent() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(str(settings().value("recent", "[]")))]
    except (ValueError, TypeError):
        return []
