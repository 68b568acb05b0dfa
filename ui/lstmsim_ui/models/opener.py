"""Opening a model's file, and opening it anew with other assumptions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from lstmsim.formats import catalogue, side_files
from lstmsim.formats.importers.meaning import with_side_files
from lstmsim.formats.model_file import same_model
from lstmsim.formats.side_files import Role, SideFiles
from lstmsim.inspection import scaling
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.summary import Topic
from lstmsim.session import model_bundle
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Workspace

PATIENCE_MS = 500

# The options that a new side file overrules.
_REPLACED_BY: dict[Role, tuple[str, ...]] = {
    "vocabulary": ("tokens", "offset", "scale", "scaler", "units"),
    "scaler": ("offset", "scale", "units"),
    "output-scaler": ("units",),
    "classes": ("units",),
}


class Opener(QObject):
    """A service of the workspace. Each change makes a new model, so undo brings back the old."""

    failed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, worker.Job(self)
        self._announced = False
        self._sources: dict[str, str] = {}
        """What a model was opened as, where the library had to give it another name."""

    @property
    def name(self) -> str:
        return self._workspace.state.model

    @property
    def model(self) -> Model:
        """The model on show, without any what-if changes."""
        return self._workspace.model

    def source(self) -> tuple[Path, dict[str, str]] | None:
        """Its file and options, unless it was trained here or came with an experiment."""
        name = self._sources.get(self.name, self.name)
        embedded = self.name in self._workspace.document.embedded_models
        is_file = not embedded and model_bundle.is_file(name)
        return catalogue.split_name(name) if is_file else None

    def can_assume(self) -> bool:
        """lstmsim's own file keeps the summary, but not the parts that were left out."""
        summary = self.model.about.summary
        return bool(summary and not summary.settled and self.source())

    def open_files(self, paths: Sequence[Path]) -> None:
        """A model with its side files, or side files for the model on show."""

        def use(found: tuple[Path | None, dict[Role, str]]) -> None:
            if found[0]:
                self.open(found[0], found[1])
            else:
                self.use(found[1])

        self._job.start(partial(side_files.sort_out, paths), use, self.failed.emit)

    def open(self, path: Path, files: Mapping[Any, str] | None = None) -> None:
        view = self._workspace.state.view
        view = view if view in ("predict", "gradients") else "step"
        self._load(path.absolute(), files or {}, view=view, side="model", panels=(), compare=())

    def assume(self, topic: Topic, answer: str) -> None:
        source, summary = self.source(), self.model.about.summary
        if source and summary:
            self._load(source[0], summary.changed(source[1], topic, answer))

    def reopen(self, options: Mapping[str, str]) -> None:
        if source := self.source():
            self._load(source[0], options)

    def use(self, files: Mapping[Role, str]) -> None:
        """Give side files to the model on show. Classes may also be their names, or none."""
        model, name = self.model, self._derived_name()
        # The example was made for numbers without a scaler.
        renew = "scaler" in files and self._workspace.state.text == model.about.example
        if source := self.source():
            stale = {key for role in files for key in _REPLACED_BY[role]}
            kept = {key: value for key, value in source[1].items() if key not in stale}
            options = (*kept.items(), *files.items())
            self._load(source[0], {key: value for key, value in options if value}, renew)
        else:
            self._start(lambda: (name, with_side_files(model, SideFiles.read(files))), renew)

    def scale(self, choose: Callable[[], tuple[Sequence[float], Sequence[float]]]) -> None:
        """`choose` gives the offset and the scale. It runs on the worker."""
        model, name, source = self.model, self._derived_name(), self.source()

        def work() -> tuple[str, Model]:
            offset, scale = choose()
            if source is None:
                return name, scaling.scaled(model, offset, scale)
            options = source[1] | catalogue.scaling_options(offset, scale)
            if not (offset or scale):
                options |= {"scaler": "", "units": ""}
            scaled = catalogue.join_name(source[0], {k: v for k, v in options.items() if v})
            return scaled, catalogue.load(scaled)

        self._start(work)

    def fit_scaling(self, method: scaling.Method) -> None:
        self.scale(partial(scaling.fit, self.model, self._workspace.state.text, method))

    def _derived_name(self) -> str:
        return self._workspace.library.label(self.name).rstrip("′") + "′"

    def _load(
        self, path: Path, options: Mapping[str, str], renew_example: bool = False, **fields: Any
    ) -> None:
        # Read anew each time, since the user may have trained further and saved again.
        name = catalogue.join_name(path, options)
        self._start(lambda: (name, catalogue.load(name)), renew_example, **fields)
        QTimer.singleShot(PATIENCE_MS, self, partial(self._say_still_opening, path))

    def _say_still_opening(self, path: Path) -> None:
        self._announced = self._job.busy
        if self._announced:
            self._workspace.noticed.emit(tr("Opening {name}…", name=path.name))

    def _start(
        self, work: Callable[[], tuple[str, Model]], renew_example: bool = False, **fields: Any
    ) -> None:
        def unless_known() -> tuple[str, Model]:
            name, model = work()
            same = name in library and same_model(library[name], model)
            return name, library[name] if same else model

        def show(made: tuple[str, Model]) -> None:
            name = library.add(*made)
            self._sources[name] = made[0]
            if renew_example:
                fields["text"] = made[1].about.example
            if _judges_text(made[1]) and not _judges_text(self.model):
                # Of a classifier, one first asks which word decides.
                fields["predict"] = replace(self._workspace.state.predict, tint="influence")
            self._workspace.choose_model(name, **fields)
            if self._announced:
                self._workspace.noticed.emit(tr("Opened {name}", name=catalogue.short_name(name)))

        library, self._announced = self._workspace.library, False
        self._job.start(unless_known, show, self.failed.emit)


def _judges_text(model: Model) -> bool:
    reads_text = not isinstance(model.reader, Numbers)
    return reads_text and model.network.head is not None and not model.predicts_tokens
