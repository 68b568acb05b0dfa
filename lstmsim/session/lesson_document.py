"""The document in which a lesson plays. What the user makes in it is handed to their own."""

from collections import Counter

from lstmsim.session.document import Document, Entry
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.support.language import tr
from lstmsim.training.sweep import SweepResult
from lstmsim.what_if.interventions import Change, WeightChange, edited


class LessonDocument(Document):
    def __init__(self, state: State, library: Library) -> None:
        super().__init__(state, library)
        self._scene = state
        self._race_scenes: tuple[State, ...] = ()
        self._kept_edits = frozenset[tuple[str, tuple[Change, ...]]]()
        self._own_numbers: dict[int, int] = {}
        """Of the races and sweeps that the user's document has been given."""

    def begin_scene(self, scene: State) -> list[str]:
        """Returns the names under which the weight edits that it replaces are kept."""
        kept = self._keep_edits()
        self._scene = scene
        self._race_scenes += (scene,) * (scene.view == "train")
        return kept

    def take_state(self, own: Document) -> State:
        """The state as it reads in `own`. Its changes go with it, so they need no model."""
        self._kept_edits |= {(self.state.model, self.state.changes)}
        return own.adopt_state(self.state, self.library)

    def hand_over(self, own: Document) -> list[str]:
        """Give `own` the user's weight edits, models, races and sweeps. It can be done again."""
        kept = self._keep_edits()
        known = [own.library[name] for name in own.library.own_names()]
        for name in self.made_models():
            if not any(self.library[name] is model for model in known):
                own.library.add(self.library.labels.get(name, name), self.library[name])
        for entry in self.entries.values():
            if number := self._own_numbers.get(entry.number):
                given = own.entries[number]
                if given.result is not entry.result or given.name != entry.name:
                    own.put(Entry(number, entry.result, entry.name))
            elif entry.name or not any(_is_scripted(entry, scene) for scene in self._race_scenes):
                self._own_numbers = self._own_numbers | {entry.number: own.adopt_entry(entry)}
        return kept

    def _keep_edits(self) -> list[str]:
        """Each model whose weights the user has edited becomes a model of its own."""
        names = []
        for model in (self.state.model, *self.other_changes):
            changes = self.changes_of(model)
            scripted = self._scene.changes if model == self._scene.model else ()
            own = Counter(changes) - Counter(scripted)
            is_edited = any(isinstance(change, WeightChange) for change in own)
            if is_edited and (model, changes) not in self._kept_edits:
                self._kept_edits |= {(model, changes)}
                name = self.library.derived(model, tr("edited"))
                names.append(self.library.add(name, edited(self.library[model], changes)))
        return names


def _is_scripted(entry: Entry, state: State) -> bool:
    """Whether the lesson would run it again. If not, the user set it up."""
    if isinstance(entry.result, SweepResult):
        return state.shows_seeds and entry.result.answers(state.race, state.plan)
    return state.race.continues(entry.settings) and state.race.recipe == entry.settings.recipe
