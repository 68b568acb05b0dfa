"""Opening a model's file, and changing what was assumed about it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from lstmsim.formats import catalogue, side_files
from lstmsim.formats.model_file import same_model
from lstmsim.formats.side_files import Role
from lstmsim.model.answers import in_the_window
from lstmsim.model.model import Model
from lstmsim.session import model_bundle
from lstmsim.session.editing import keeps_text
from lstmsim.session.opened import Opened
from lstmsim.state import StateFields
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.undo import Undoable
from lstmsim_ui.core.workspace import Workspace, new_text

PATIENCE_MS = 500

Change = Callable[[Opened], Opened]
"""It runs on the worker."""
Revise = Callable[[Change], object]


class Opener(QObject):
    """A service of the workspace. A changed model keeps its name, and undo brings back the old."""

    failed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, worker.Job(self)
        self._announced = False
        self._sources = WeakKeyDictionary[Model, tuple[Path | None, Mapping[str, str]]]()

    def opened(self, name: str = "") -> Opened:
        """A model that is at hand, by default the chosen one."""
        workspace = self._workspace
        model = workspace.library[name] if name else workspace.model
        name = name or workspace.state.model
        if model in self._sources:
            return Opened(model, *self._sources[model])
        if name in workspace.document.embedded_models or not model_bundle.is_file(name):
            return Opened(model)
        return Opened(model, *catalogue.split_name(name))

    def open_files(self, paths: Sequence[Path]) -> None:
        """A model with its side files, or side files for the model on show."""

        def use(found: tuple[Path | None, dict[Role, str]]) -> None:
            if found[0]:
                self.open(found[0], found[1])
            else:
                self.revise(lambda opened: opened.with_files(found[1]))

        self._job.start(partial(side_files.sort_out, paths), use, self.failed.emit)

    def open(self, path: Path, files: Mapping[Any, str] | None = None) -> None:
        workspace, path, files = self._workspace, path.absolute(), dict(files or {})
        known = self.opened(str(path)) if str(path) in workspace.library else None

        def work() -> Opened:
            # Read anew each time, since the user may have trained further and saved again.
            if known and files.items() <= known.options.items():
                with suppress(InputError):
                    if same_model(known.reopened(known.options).model, known.model):
                        return known
            return Opened.read(path, files)

        def show(opened: Opened) -> None:
            self._sources[opened.model] = opened.path, opened.options
            view = (
                workspace.state.view if workspace.state.view in ("predict", "gradients") else "step"
            )
            fields: StateFields = {"view": view, "side": "model", "panels": (), "compare": ()}
            name = workspace.library.add(str(path), opened.model)
            workspace.choose_model(name, **(fields | self._tint_for(opened.model)))
            if self._announced:
                workspace.noticed.emit(tr("Opened {name}", name=path.name))

        self._announced = False
        self._job.start(work, show, self.failed.emit)
        QTimer.singleShot(PATIENCE_MS, self, partial(self._say_still_opening, path))

    def revise(self, change: Change) -> None:
        name, before = self._workspace.state.model, self.opened()
        self._job.start(partial(change, before), partial(self.put, name), self.failed.emit)

    def put(self, name: str, opened: Opened) -> None:
        """Replace a model with the same one as opened otherwise. A built-in one is copied."""
        workspace, title, new = self._workspace, tr("Change the model"), opened.model
        library, old = workspace.library, workspace.library[name]
        if new is old:
            return
        self._sources[new] = opened.path, opened.options
        fields = self._fields_after(old, new) if name == workspace.state.model else {}
        if catalogue.is_built_in(name):
            fields["model"] = library.add(library.derived(name, tr("scaled")), new)
            workspace.edit(title, **fields)
            return
        if opened.path and model_bundle.is_file(name) and catalogue.split_name(name)[1]:
            library.labels = {name: opened.path.name, **library.labels}  # not the old options
        put = partial(workspace.put_model, name)
        workspace.undo_stack.beginMacro(title)
        workspace.undo_stack.push(Undoable(title, partial(put, new), partial(put, old)))
        workspace.edit(title, **fields)
        workspace.undo_stack.endMacro()

    def _fields_after(self, old: Model, new: Model) -> StateFields:
        fields, text = self._tint_for(new), self._workspace.state.text
        if (renewed := text_for(old, new, text)) != text:
            fields |= new_text(renewed)
        if not _shapes(old).items() <= _shapes(new).items():
            fields |= {"changes": (), "layer": 0, "unit": 0, "unit_order": ()}
        return fields

    def _tint_for(self, model: Model) -> StateFields:
        """Of a classifier, one first asks which word decides."""
        if _judges_text(model) and not _judges_text(self._workspace.model):
            return {"predict": replace(self._workspace.state.predict, tint="influence")}
        return {}

    def _say_still_opening(self, path: Path) -> None:
        self._announced = self._job.busy
        if self._announced:
            self._workspace.noticed.emit(tr("Opening {name}…", name=path.name))


def text_for(old: Model, new: Model, text: str) -> str:
    """The user's own text stays if it can. An example is made anew, in the model's new units."""
    is_own = text != old.about.example and keeps_text(old, new, text)
    return text if is_own else new.examples[0].text


def _shapes(model: Model) -> dict[str, tuple[int, ...]]:
    tensors = in_the_window(model).network.parameters()
    return {name: weights.shape for name, weights in tensors.items()}


def _judges_text(model: Model) -> bool:
    reads_text = not model.reader.is_series
    return (
        reads_text and in_the_window(model).network.head is not None and not model.predicts_tokens
    )
