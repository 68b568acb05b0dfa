"""The File menu: opening files of each kind, and taking models and numbers out."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path

from PySide6.QtWidgets import QMenu

from lstmsim.formats import importers, model_file, pytorch_export, sequence_file
from lstmsim.formats.csv_export import write_csv
from lstmsim.model.model import Model
from lstmsim.session.experiment import SUFFIX
from lstmsim.session.model_bundle import is_file
from lstmsim.support.language import phrase, tr
from lstmsim.what_if.interventions import Change, edited
from lstmsim_assets import FOLDER
from lstmsim_ui.core import worker
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.file_dialogs import ask_to_open, ask_to_save
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.preferences import recent_paths
from lstmsim_ui.core.sequence_reading import read_as_sequence
from lstmsim_ui.core.waiting import when_computed
from lstmsim_ui.files.experiments import Experiments
from lstmsim_ui.files.source_dialog import SourceDialog
from lstmsim_ui.files.writer import FileWriter
from lstmsim_ui.train.commands import Training
from lstmsim_ui.widgets.dialogs import ask
from lstmsim_ui.widgets.menus import as_menu_text

Changes = tuple[Change, ...]
SAMPLES = {
    "visitors.csv": phrase("A table of daily visitors, to forecast"),
    "reviews.csv": phrase("A table of labelled reviews, to classify"),
    "visitors.pt": phrase("A PyTorch model that forecasts the visitors"),
}


class Files(Feature):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self.writer, self._reading = FileWriter(window), worker.Job(self)
        self.experiments = Experiments(window, self.writer)

    def commands(self) -> list[Command]:
        save_model = partial(self._with_model, self._save_model)
        export = partial(self._with_model, self._export)
        solution, exercise = (partial(self._export_handout, blanks) for blanks in (False, True))
        save, save_as = self.experiments.save, self.experiments.save_as
        return [
            Command("open", tr("Open…"), "file", self._ask_to_open, ["Ctrl+O"]),
            Command("save", tr("Save experiment"), "file", save, ["Ctrl+S"]),
            Command("save_as", tr("Save experiment as…"), "file", save_as, ["Ctrl+Shift+S"]),
            Command("save_model", tr("Save model…"), "file", save_model),
            Command("export_pytorch", tr("Export model for PyTorch…"), "file", export),
            Command("export_solution", tr("Export the worked solution…"), "file", solution),
            Command("export_exercise", tr("Export an exercise with blanks…"), "file", exercise),
        ]

    def extend_menu(self, name: str, menu: QMenu) -> None:
        if name != "file":
            return
        recent = menu.addMenu(tr("Open recent"))
        for path in recent_paths("recent"):
            text = as_menu_text(f"{path.name}  ·  {path.parent}")
            recent.addAction(text, partial(self.window.open_file, path))
        recent.setEnabled(not recent.isEmpty())
        samples = menu.addMenu(tr("Open a sample"))
        for file_name, title in SAMPLES.items():
            path = FOLDER / "samples" / file_name
            samples.addAction(tr(title), partial(self.window.open_file, path))

    def extend_panel_menu(self, panel: Panel, menu: QMenu) -> None:
        if panel.table() is not None:
            export = partial(when_computed, self.window, partial(self._export_numbers, panel))
            menu.addAction(tr("Export the numbers as CSV…"), export)

    def open_file(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        if suffix == SUFFIX:
            self.experiments.open(path)
        elif suffix in sequence_file.SUFFIXES:
            self._open_data(path)
        return suffix in (SUFFIX, *sequence_file.SUFFIXES)

    def may_close(self) -> bool:
        return self.experiments.may_close()

    def _ask_to_open(self) -> None:
        suffixes = (SUFFIX, ".toml", *importers.SUFFIXES, *sequence_file.SUFFIXES)
        ask_to_open(self.window, tr("Open"), suffixes, self.window.open_file)

    def _open_data(self, path: Path) -> None:
        read = partial(read_as_sequence, self.window, self._reading, path)
        if path.suffix.lower() == ".npy":
            read()
            return
        train = partial(self.window.feature(Training).train_on, path)
        reads_series = self.workspace.simulation.trace.model.reader.is_series
        if self.workspace.state.view == "train" or (FOLDER in path.parents and not reads_series):
            train()
            return
        question = tr("What would you like to do with {name}?", name=path.name)
        answers = {tr("Read it with this model"): read, tr("Train a model on it"): train}
        ask(self.window, question, answers)

    def _with_model(self, use: Callable[[str, Model, Changes], None]) -> None:
        """The chosen model or, in the Train view, the racer that the user picks."""
        workspace = self.workspace
        if workspace.state.view != "train":
            state = workspace.state
            with self.window.complaining():
                use(state.model, workspace.library[state.model], state.changes)
            return
        from lstmsim_ui.train.racer_style import named_racers

        racers, labels = named_racers(workspace), workspace.library.labels
        if answers := {labels.get(n, n): partial(use, n, model, ()) for n, model in racers}:
            ask(self.window, tr("Which model?"), answers)

    def _save_model(self, name: str, original: Model, changes: Changes) -> None:
        def save(path: Path) -> None:
            self.writer.write(path, lambda: model_file.save(model, path), saved)

        def saved(_: None) -> None:
            if name in document.library and document.library[name] is original:
                document.mark_exported(name, changes)

        document = self.workspace.document
        model, file_name = _edited(document.library.labels.get(name, name), original, changes)
        ask_to_save(self.window, tr("Save model"), f"{file_name}.safetensors", save)

    def _export(self, name: str, original: Model, changes: Changes) -> None:
        def export(path: Path) -> None:
            write = partial(pytorch_export.export_for_pytorch, model, path)
            self.writer.write(path, write, lambda source: SourceDialog(self.window, source).open())

        labels = self.workspace.library.labels
        model, file_name = _edited(labels.get(name, name), original, changes)
        with self.window.complaining():
            pytorch_export.check(model)
            suggestion = f"{file_name}-pytorch.safetensors"
            ask_to_save(self.window, tr("Export model for PyTorch"), suggestion, export)

    def _export_handout(self, blanks: bool) -> None:
        from lstmsim_ui.files.handout_pdf import handout_writer

        def export(path: Path) -> None:
            self.writer.write(path, partial(write, path))

        with self.window.complaining():
            write = handout_writer(self.workspace, blanks)
            title = tr("Exercise") if blanks else tr("Worked solution")
            ask_to_save(self.window, title, "exercise.pdf" if blanks else "solution.pdf", export)

    def _export_numbers(self, panel: Panel) -> None:
        def export(path: Path) -> None:
            self.writer.write(path, partial(write_csv, path, chain(begun, rows)))

        # Once begun, a table holds on to its data, and the worker can take the rest of its rows.
        rows = iter(panel.table() or ())
        begun = list(islice(rows, 2))
        ask_to_save(self.window, tr("Export the numbers"), f"{panel.name}.csv", export)


def _edited(name: str, original: Model, changes: Changes) -> tuple[Model, str]:
    """A model with its edited weights, and a name for its file."""
    model = edited(original, changes)
    stem = re.sub(r"\W+", "-", Path(name).stem if is_file(name) else name).strip("-")
    return model, stem if model is original else f"{stem}-edited"
