"""The user's work: the state, their models, each model's changes, and every race and sweep.

Only a document is saved, and only it decides whether closing asks. To add a kind of work, keep it
here, name it in `work`, and store it in `experiment.py`.
"""

import copy
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lstmsim.formats.catalogue import split_name
from lstmsim.session.library import Library
from lstmsim.session.model_bundle import is_file, renamed
from lstmsim.state import PLAIN, State
from lstmsim.support.language import phrase, tr
from lstmsim.tasks import Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepResult
from lstmsim.what_if.interventions import Change, WeightChange, edited

Work = frozenset[Hashable]
Inclusion = Mapping[Task | str, bool]
"""For a task's data or a text that quotes it: whether the file holds it, or the user gave it up."""


@dataclass(frozen=True, eq=False)
class Entry:
    """A race or a sweep in the document's list."""

    number: int
    result: RaceSnapshot | SweepResult
    name: str = ""
    """The user's own name for it."""

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        if isinstance(self.result, SweepResult):
            text = (
                phrase("Sweep {number}")
                if self.result.sweep.gaps
                else phrase("Repeated race {number}")
            )
            return tr(text, number=self.number)
        return tr("Race {number}", number=self.number)

    @property
    def settings(self) -> RaceSettings:
        result = self.result
        return result.race if isinstance(result, SweepResult) else result.history.settings


class SavedFile(NamedTuple):
    path: Path
    digest: str
    """Of its bytes as this document read or wrote them. It tells whether others have since."""


class Document:
    """One thread changes it. Another gets a `copy`."""

    def __init__(self, state: State = PLAIN, library: Library | None = None) -> None:
        self._state, self.library = state, library or Library()
        self.other_changes: dict[str, tuple[Change, ...]] = {}
        """The what-if changes of models that are not chosen, until they are chosen again."""
        self.entries: dict[int, Entry] = {}
        self.race_on_show: int | None = None
        """Its number, or None for a race that has not begun."""
        self.sweep_chosen: int | None = None
        """The one that was last run or reopened. It goes before others with its settings."""
        self.file: SavedFile | None = None
        self.embedded_models = frozenset[str]()
        """Those that came in the file. Their names are not paths, whatever they look like."""
        self.excerpts = frozenset[str]()
        """The pieces of the user's data that the app has shown. Editing one does not free it."""
        self.included: Inclusion = {}
        self._last_number = 0
        self._saved = self.work()
        self._exported = Work()

    @property
    def state(self) -> State:
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        before, self._state = self._state, state
        if state.model != before.model:
            self.other_changes.pop(state.model, None)
            if before.changes:
                self.other_changes[before.model] = before.changes

    def changes_of(self, model: str) -> tuple[Change, ...]:
        chosen = model == self._state.model
        return self._state.changes if chosen else self.other_changes.get(model, ())

    def made_models(self) -> list[str]:
        """The models that no file of their own could bring back."""
        names = self.library.own_names()
        return [name for name in names if name in self.embedded_models or not is_file(name)]

    def opened_models(self) -> list[str]:
        """For each model's file, the last way in which it was opened, with its side files."""
        made = self.made_models()
        names = (name for name in self.library.own_names() if name not in made)
        return list({split_name(name)[0]: name for name in names}.values())

    def renamed_models(self) -> list[str]:
        return [name for name in self.library.own_names() if name in self.library.labels]

    def record(self, result: RaceSnapshot | SweepResult, number: int | None = None) -> int:
        """Add a result to the list, or bring the one with this number up to date."""
        if number is None:
            number = self._last_number + 1
            self.put(Entry(number, result))
        elif (entry := self.entries.get(number)) and entry.result is not result:
            self.put(Entry(number, result, entry.name))
        return number

    def put(self, entry: Entry) -> None:
        self.entries = dict(sorted((self.entries | {entry.number: entry}).items()))
        self._last_number = max(self._last_number, entry.number)

    def race(self, number: int | None) -> RaceSnapshot | None:
        entry = self.entries.get(number or 0)
        return entry.result if entry and isinstance(entry.result, RaceSnapshot) else None

    def races(self) -> dict[int, RaceSnapshot]:
        return {number: race for number in self.entries if (race := self.race(number))}

    def own_data(self) -> dict[Task, OwnData]:
        """The user's data that is at hand, with how each was read."""
        pairs = ((race.task, race.history.settings.data) for race in self.races().values())
        return {task: data for task, data in pairs if task and data}

    def sweep(self, number: int | None) -> SweepResult | None:
        entry = self.entries.get(number or 0)
        return entry.result if entry and isinstance(entry.result, SweepResult) else None

    @property
    def sweep_on_show(self) -> int | None:
        return self.sweep_for(self._state)

    def sweep_for(self, state: State) -> int | None:
        """The number of the sweep that a state's settings ask for, if it has been begun."""
        race, plan = state.race, state.plan
        for number in (self.sweep_chosen, *reversed(self.entries)):
            sweep = self.sweep(number)
            if sweep and sweep.answers(race, plan):
                return number
        return None

    def adopt_entry(self, entry: Entry) -> int:
        """Take in another document's race or sweep, once, and return its number here."""
        for known in self.entries.values():
            if known.result is entry.result:
                return known.number
        self.put(Entry(self._last_number + 1, entry.result, entry.name))
        return self._last_number

    def adopt_state(self, state: State, library: Library) -> State:
        """Take in the models of another document's state, and return it as it reads here.

        Weight edits that its changes would replace are kept, as a model of their own.
        """
        names = {
            name: self.library.add(name, library[name])
            for name in (state.model, *state.compare)
            if name in library.own_names()
        }
        model = names.get(state.model, state.model)
        changes = self.changes_of(model)
        if any(isinstance(each, WeightChange) and each not in state.changes for each in changes):
            kept = edited(self.library[model], changes)
            self.library.add(self.library.derived(model, tr("edited")), kept)
        return renamed(state, names)

    def work(self) -> Work:
        """All that is more than the text and the view, as items to compare with the saved ones."""
        changed = (self._state.model, *self.other_changes)
        return Work(
            [
                *((name, self.library.labels[name]) for name in self.renamed_models()),
                *((name, self.library[name]) for name in self.made_models()),
                *(item for model in changed for item in _items(model, self.changes_of(model))),
                *self.entries.values(),
            ]
        )

    @property
    def unsaved(self) -> bool:
        return bool((self.work() ^ self._saved) - self._exported)

    def mark_saved(self, file: SavedFile | None, work: Work) -> None:
        """`work` is what the file holds. More may have been done while it was written."""
        self.file, self._saved, self._exported = file, work, Work()

    def mark_exported(self, model: str, changes: tuple[Change, ...]) -> None:
        """A model has gone to a file of its own, with the weight edits among these changes."""
        edits = {item for item in _items(model, changes) if isinstance(item[1], WeightChange)}
        self._exported |= {(model, self.library[model]), *edits}

    def copy(self) -> "Document":
        """The document as it is now. It shares the models and results, which never change."""
        twin = copy.copy(self)
        twin.library = self.library.copy()
        twin.other_changes, twin.entries = dict(self.other_changes), dict(self.entries)
        return twin


def _items(model: str, changes: tuple[Change, ...]) -> list[tuple[str, Change, int]]:
    """Each change with the count of its earlier twins, since an update can be made again."""
    return [(model, change, changes[:index].count(change)) for index, change in enumerate(changes)]
