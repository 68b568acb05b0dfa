"""Opening a model's file, and opening it anew with other assumptions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from lstmsim.formats import catalogue
from lstmsim.formats.importers.meaning import with_side_files
from lstmsim.formats.model_file import same_model
from lstmsim.formats.side_files import SideFiles
from lstmsim.inspection import scaling
from lstmsim.model.model import Model
from lstmsim.model.summary import Topic
from lstmsim.session import model_bundle
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Workspace

PATIENCE_MS = 500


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
        return self._workspace.simulation.runs[0].name

    @property
    def model(self) -> Model:
        """The model on show, without any what-if changes."""
        return self._workspace.library[self.name]

    def source(self) -> tuple[Path, dict[str, str]] | None:
        """Its file and options, unless it was trained here or came with an experiment."""
        name = self._sources.get(self.name, self.name)
        is_file = not catalogue.is_built_in(name) and model_bundle.is_file(name)
        return catalogue.split_name(name) if is_file else None

    def can_assume(self) -> bool:
        """lstmsim's own file keeps the summary, but not the parts that were left out."""
        summary = self.model.about.summary
        return bool(summary and not summary.settled and self.source())

    def open(self, path: Path) -> None:
        view = "gradients" if self._workspace.state.view == "gradients" else "step"
        self._load(path.absolute(), {}, view=view, side="model", panels=(), compare=())

    def assume(self, topic: Topic, answer: str) -> None:
        source, summary = self.source(), self.model.about.summary
        if source and summary:
            self._load(source[0], summary.changed(source[1], topic, answer))

    def use_vocabulary(self, path: Path) -> None:
        model, name = self.model, self._derived_name()
        if source := self.source():
            kept = {k: v for k, v in source[1].items() if k not in ("tokens", "offset", "scale")}
            self._load(source[0], kept | {"vocabulary": str(path.absolute())})
        else:
            self._start(
                lambda: (name, with_side_files(model, SideFiles.read({"vocabulary": path})))
            )

    def scale(self, choose: Callable[[], tuple[Sequence[float], Sequence[float]]]) -> None:
        """`choose` gives the offset and the scale. It runs on the worker."""
        model, name, source = self.model, self._derived_name(), self.source()

        def work() -> tuple[str, Model]:
            offset, scale = choose()
            rescaled = scaling.scaled(model, offset, scale)
            if source is None:
                return name, rescaled
            options = source[1] | catalogue.scaling_options(offset, scale)
            return catalogue.join_name(source[0], {k: v for k, v in options.items() if v}), rescaled

        self._start(work)

    def fit_scaling(self, method: scaling.Method) -> None:
        self.scale(partial(scaling.fit, self.model, self._workspace.state.text, method))

    def _derived_name(self) -> str:
        return catalogue.short_name(self.name).rstrip("′") + "′"

    def _load(self, path: Path, options: Mapping[str, str], **fields: Any) -> None:
        # Read anew each time, since the user may have trained further and saved again.
        name = catalogue.join_name(path, options)
        self._start(lambda: (name, catalogue.load(name)), **fields)
        QTimer.singleShot(PATIENCE_MS, self, partial(self._say_still_opening, path))

    def _say_still_opening(self, path: Path) -> None:
        self._announced = self._job.busy
        if self._announced:
            self._workspace.noticed.emit(tr("Opening {name}…", name=path.name))

    def _start(self, work: Callable[[], tuple[str, Model]], **fields: Any) -> None:
        def unless_known() -> tuple[str, Model]:
            name, model = work()
            same = name in library and same_model(library[name], model)
            return name, library[name] if same else model

        def show(made: tuple[str, Model]) -> None:
            name = library.add(*made)
            self._sources[name] = made[0]
            self._workspace.choose_model(name, **fields)
            if self._announced:
                self._workspace.noticed.emit(tr("Opened {name}", name=catalogue.short_name(name)))

        library, self._announced = self._workspace.library, False
        self._job.start(unless_known, show, self.failed.emit)
