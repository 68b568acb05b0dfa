"""The state, its simulation, and the signal that either has changed. It knows no widget."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar, Unpack

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lstmsim.formats import catalogue
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.model.legend import Key, legend
from lstmsim.model.model import Model
from lstmsim.session.document import Document
from lstmsim.session.editing import cursor_after_edit, keeps_text, shared_start
from lstmsim.session.focus import Focus
from lstmsim.session.lesson_document import LessonDocument
from lstmsim.session.library import Library
from lstmsim.session.meanings import Meaning
from lstmsim.session.simulation import Simulation, inputs_of, simulate
from lstmsim.session.written import after_edit
from lstmsim.state import PLAIN, State, StateFields
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.what_if.interventions import Update
from lstmsim_ui.core import cost, worker
from lstmsim_ui.core.undo import Undoable

Service = TypeVar("Service")

TINY_PARAMETERS = 100


@dataclass(frozen=True, eq=False)
class Tint:
    """Colours for the token strip: one value from −1 to 1 for each token, and what they mean."""

    values: Array
    note: str
    all_known: bool = False
    """Whether tokens past the cursor are tinted too."""
    meaning: Meaning | None = None


def new_text(text: str) -> StateFields:
    """The fields that start on another text. The old one's contrast and steps do not fit it."""
    return {"text": text, "contrast": None, "step": 0, "loss_step": 0}


class _SetAside(NamedTuple):
    document: Document
    undo_stack: QUndoStack
    simulation: Simulation
    simulated: object


class Workspace(QObject):
    changed = Signal()
    """The state, the simulation or the problem is new."""
    noticed = Signal(str)
    """A short notice for the user, which fades."""
    leaving_lesson = Signal()
    """The user's own document is about to come back."""

    def __init__(self, state: State = PLAIN, library: Library | None = None) -> None:
        super().__init__()
        self.document = Document(state, library)
        """The one on show: the user's own, or a lesson's."""
        self.undo_stack = QUndoStack(self)
        self._behind_lesson: _SetAside | None = None
        self.problem = ""
        """Why the state could not be simulated. Its model is then shown on the last good text."""
        self.tints: dict[str, Tint | None] = {}
        """By view. A view without one gets the followed unit's memory."""
        self.simulation: Simulation = simulate(state, self.library)
        self._simulated: object = inputs_of(state)
        self._typing = False
        self._services: dict[object, Any] = {}
        self._job, self._loading = worker.Job(self), worker.Job(self)

    @property
    def state(self) -> State:
        return self.document.state

    @property
    def library(self) -> Library:
        return self.document.library

    @property
    def model(self) -> Model:
        """The chosen one without its changes, whether or not it can run, once its file is read."""
        is_read = self.state.model in self.library
        return self.library[self.state.model] if is_read else self.simulation.trace.model

    @property
    def own_document(self) -> Document:
        return self._behind_lesson.document if self._behind_lesson else self.document

    @property
    def busy(self) -> bool:
        return self._job.busy or self._loading.busy

    @property
    def stale(self) -> bool:
        """Whether the simulation is that of an earlier state."""
        return inputs_of(self.state) != self._simulated

    @property
    def dates(self) -> SequenceDates:
        """Those of the sequence on show, or none."""
        dates = self.state.dates
        return dates if dates.belong_to(self.simulation.text) else SequenceDates()

    @property
    def shows_network(self) -> bool:
        """Unless a picture is chosen, a model of a few symbols and units is shown whole."""
        state, model = self.state, self.simulation.trace.model
        is_usual = not (state.picture or state.panels or state.side == "model")
        is_tiny = model.one_hot and model.network.parameter_count() <= TINY_PARAMETERS
        return state.view == "step" and (
            state.picture in ("network", "chain") or (is_usual and is_tiny)
        )

    @property
    def is_guided(self) -> bool:
        """Whether a lesson or a choice of cards says what to look at, in place of a lead."""
        return bool(self._behind_lesson or self.state.panels)

    @property
    def legend(self) -> list[Key]:
        """A name and a look for each of the simulation's runs."""
        runs = self.simulation.runs
        return legend([run.trace.model for run in runs], [self.library.label(r.name) for r in runs])

    def focus(self, which: int = 0) -> Focus:
        return self.simulation.focus(self.state, which)

    def service(self, kind: Callable[["Workspace"], Service]) -> Service:
        """The one `kind(workspace)`: a home for what outlives widgets, like a training run."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        service: Service = self._services[kind]
        return service

    def update(self, **fields: Unpack[StateFields]) -> None:
        """Change fields of the state. Use `edit` for the model and the what-if changes."""
        self._typing = False
        self._set(replace(self.state, **self._whole(fields)))

    def edit(self, title: str, merge: str = "", **fields: Unpack[StateFields]) -> None:
        """An update that can be undone. Edits in a row with the same `merge` undo as one."""
        if replace(self.state, **fields) != self.state:
            self.undo_stack.push(_Edit(self, title, merge, dict(self._whole(fields))))

    def revise_model(self, title: str, model: Model, merge: str = "") -> None:
        """Put another model under the chosen one's name, undoably. A file's gets a new name."""
        name, put = self.state.model, partial(self.put_model, self.state.model)
        if name in self.document.made_models():
            before = self.library[name]
            self.undo_stack.push(Undoable(title, lambda: put(model), lambda: put(before), merge))
        else:
            copy = self.library.add(self.library.derived(name, tr("edited")), model)
            self.edit(title, model=copy)

    def put_model(self, name: str, model: Model) -> None:
        self.library.put(name, model)
        self._simulated, self._typing = None, False
        self._simulate()
        self.changed.emit()

    def restore(self, state: State) -> None:
        """Start afresh from a whole state, as a lesson's scene does."""
        self._loading.cancel()
        self.undo_stack.clear()
        self._typing = False
        self._set(state)

    def open(self, document: Document, simulation: Simulation | None) -> None:
        """Replace the user's document. `simulation` is that of its state, if that has one."""
        self.return_to_own()
        self.undo_stack.clear()
        simulated = inputs_of(document.state) if simulation else None
        # The old simulation cannot stand in, since its models are not in this library.
        self._switch(document, simulation or simulate(PLAIN, document.library), simulated)

    def set_own_aside(self, state: State) -> None:
        """Show a scratch document, for a lesson. Its scenes cannot reach the user's own."""
        if self._behind_lesson is None:
            own = self.document
            self._behind_lesson = _SetAside(own, self.undo_stack, self.simulation, self._simulated)
            self.undo_stack = QUndoStack(self)
            self._switch(
                LessonDocument(state, own.library.copy()), self.simulation, self._simulated
            )

    def gather_work(self) -> None:
        """Add what the user has made during a lesson to their own document."""
        if isinstance(self.document, LessonDocument):
            self.announce_kept(self.document.hand_over(self.own_document))

    def announce_kept(self, models: list[str]) -> None:
        if models:
            text = tr("Your weight edits are kept as the model {name}.", name=quoted(models[-1]))
            self.noticed.emit(text)

    def all_work(self) -> Document:
        """A copy of the user's document as `gather_work` would leave it."""
        own, shown = self.own_document.copy(), self.document.copy()
        if isinstance(shown, LessonDocument):
            shown.hand_over(own)
        return own

    def return_to_own(self) -> None:
        if own := self._behind_lesson:
            self.leaving_lesson.emit()
            self.gather_work()
            self.undo_stack.deleteLater()
            self._behind_lesson, self.undo_stack = None, own.undo_stack
            self._switch(own.document, own.simulation, own.simulated)

    def type_text(self, text: str) -> None:
        """Change the text as typing does: the cursor keeps its token or moves up to the edit."""
        self._typing = True
        written = after_edit(self.state.written, self.state.text, text)
        self._set(replace(self.state, **self._whole({"text": text, "written": written})))

    def choose_model(self, name: str, **fields: Unpack[StateFields]) -> None:
        """Switch to a model and its changes, and to its example if the text is not of its kind."""

        def switch(_: object) -> None:
            self.edit(tr("Choose a model"), **(self.fields_for_model(name) | fields))

        library = self.library
        self._loading.start(lambda: library[name], switch, self._fail, name in catalogue.STORED)

    def fields_for_model(self, name: str) -> StateFields:
        """What choosing a model that is at hand changes."""
        old, new = self.model, self.library[name]
        fresh: StateFields = {"model": name, "changes": self.document.changes_of(name)}
        fresh |= {"layer": 0, "unit": 0, "unit_order": (), "stage": 0, "gate": ""}
        if not keeps_text(old, new, self.state.text):
            fresh |= new_text(new.examples[0].text) | {"compare": ()}
        return fresh

    def show_tint(self, view: str, tint: Tint | None) -> None:
        self.tints[view] = tint
        self.changed.emit()

    def refresh(self) -> None:
        """For services: something that cards read, but that is not in the state, is new."""
        self.changed.emit()

    def _whole(self, fields: StateFields) -> StateFields:
        """A new text is the user's, unless the fields say what the model wrote of it."""
        is_new = fields.get("text", self.state.text) != self.state.text
        if is_new and self.state.predict.origin:  # a new series is forecast from its end
            fields = {"predict": replace(self.state.predict, origin=0), **fields}
        return {"written": (), **fields} if is_new else fields

    def _switch(self, document: Document, simulation: Simulation, simulated: object) -> None:
        self._loading.cancel()
        self.document, self.simulation, self._simulated = document, simulation, simulated
        self._typing = False
        self._simulate()
        self.changed.emit()

    def _set(self, state: State) -> None:
        worker.yield_to_ui()
        before, self.document.state = self.state, state
        if inputs_of(state) != inputs_of(before) or not self.stale:
            self._simulate()
        if state != before:
            self.changed.emit()

    def _simulate(self) -> None:
        state, library, earlier = self.state, self.library, self.simulation
        if not self.stale:
            self._job.cancel()
            self.problem = self.simulation.problem
        else:
            work = partial(simulate, state, library, earlier)
            self._job.start(work, self._show, self._stand_in, self._seconds(state) <= cost.QUICK)

    @property
    def _only_text_is_new(self) -> bool:
        return inputs_of(replace(self.state, text=self.simulation.text)) == self._simulated

    def _seconds(self, state: State) -> float:
        """Roughly what simulating it takes, with a step for each character."""
        names, ready = (state.model, *state.compare), [run.name for run in self.simulation.runs]
        if not all(name in ready or name in catalogue.STORED for name in names):
            return math.inf  # a model has yet to be read or built
        length, seconds = len(state.text) + len(state.contrast or ""), 0.0
        edited = len(state.text) - shared_start(self.simulation.text, state.text)
        for model in (self.library[name] for name in names):
            goes_on = self._only_text_is_new and not model.needs_whole_text
            seconds += cost.run_time(model, edited if goes_on else length)
            # Even the unchanged part of a text is read again, and now and then its run is copied.
            units = sum(layer.units for layer in model.network.layers)
            seconds += cost.values_time(length * max(units, 128))
        for change in () if self._only_text_is_new else state.changes:
            if isinstance(change, Update):
                seconds += change.times * cost.backward_time(self.model, len(change.text))
        return seconds

    def _show(self, simulation: Simulation) -> None:
        if self._typing:
            before, after = self.simulation.trace, simulation.trace
            step = cursor_after_edit(before, after, self.focus().step) + 1
            loss_step = self.state.loss_step if len(before) == len(after) else 0
            self.document.state = replace(self.state, step=step, loss_step=loss_step)
        self.simulation, self._simulated = simulation, inputs_of(self.state)
        self.problem = simulation.problem
        self.changed.emit()

    def _stand_in(self, error: InputError) -> None:
        """The cards must not go on showing another model, or other weights, than the document's."""
        state, library, earlier = self.state, self.library, self.simulation

        def work() -> Simulation:
            is_same = earlier.runs[0].name == state.model
            text = earlier.text if is_same else library[state.model].examples[0].text
            return simulate(replace(state, text=text), library)

        def show(simulation: Simulation) -> None:
            self.simulation = simulation
            self._simulated = inputs_of(replace(state, text=simulation.text))
            self._fail(error)

        if self._only_text_is_new:
            self._fail(error)
        else:
            quick = self._seconds(replace(state, text=earlier.text)) <= cost.QUICK
            self._job.start(work, show, lambda _: self._fail(error), quick)

    def _fail(self, error: InputError) -> None:
        self.problem = str(error)
        self.changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, workspace: Workspace, title: str, merge: str, after: dict[str, Any]) -> None:
        super().__init__(title)
        self._workspace, self._merge, self._after = workspace, merge, after
        self._before: dict[str, Any] = {}

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._merge != self._merge:
            return False
        self._before, self._after = other._before | self._before, self._after | other._after
        return True

    def redo(self) -> None:
        self._before = self._swap(self._after)

    def undo(self) -> None:
        self._after = self._swap(self._before)

    def _swap(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Returns what it replaces, so that the opposite step brings back text typed meanwhile."""
        replaced = {name: getattr(self._workspace.state, name) for name in fields}
        self._workspace.update(**fields)
        return replaced
