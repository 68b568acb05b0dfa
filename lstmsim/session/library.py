"""The models at hand, by name: built in, opened from files, or made by the user."""

from collections.abc import Mapping
from itertools import count
from threading import Lock
from weakref import WeakValueDictionary

from lstmsim.cells import CELLS
from lstmsim.formats import catalogue
from lstmsim.model.model import Model
from lstmsim.support.language import tr


class Library:
    """Any thread may use it. An untrained model is released once nothing uses it, since its name
    says how to build it again."""

    def __init__(self, models: Mapping[str, Model] | None = None) -> None:
        self._own: Mapping[str, Model] = models or {}
        """Replaced at each addition, never changed, so that it can be read without the lock."""
        self._lock = Lock()
        self._untrained = WeakValueDictionary[str, Model]()
        self._last_built: Model | None = None
        """Keeps a model that has just been chosen until its first run holds it."""

    def __contains__(self, name: str) -> bool:
        """Whether a model is there without reading a user's file."""
        return name in self._own or catalogue.is_built_in(name)

    def __getitem__(self, name: str) -> Model:
        """A model by name. A file is read once and kept, so ask for a new one off the UI thread."""
        if model := self._own.get(name) or self._untrained.get(name):
            return model
        model = catalogue.load(name)
        with self._lock:
            if not catalogue.is_built_in(name):
                self._own = {**self._own, name: self._own.get(name, model)}
                return self._own[name]
            if name not in catalogue.STORED:
                self._last_built = model = self._untrained.setdefault(name, model)
        return model

    def add(self, name: str, model: Model) -> str:
        """Keep a model, and return its name. A name that is taken gets a number."""
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        with self._lock:
            name = next(n for n in names if n not in self or self._own.get(n) is model)
            self._own = {**self._own, name: model}
        return name

    def copy(self) -> "Library":
        """The same models. What is added to one library does not reach the other."""
        copy = Library(self._own)
        copy._untrained, copy._lock = self._untrained, self._lock
        return copy

    def own_names(self) -> list[str]:
        """The models that are not built in, oldest first."""
        return list(self._own)

    def title(self, name: str) -> str:
        """A model in a line, such as "LSTM · was / were · 16 units"."""
        if catalogue.is_built_in(name) and name not in catalogue.STORED:
            choice = catalogue.Untrained.parse(name)  # a menu must not wait for its weights
            return _title(CELLS[choice.cell].title, tr("untrained"), [choice.units] * choice.layers)
        model = self[name]
        if name in catalogue.STORED and model.about.origin == "trained":
            about = tr(model.task.label)
        elif catalogue.is_built_in(name):
            about = tr("set by design") if model.about.origin == "designed" else tr("untrained")
        else:
            about = catalogue.short_name(name)
        units = [level[0].units for level in model.network.levels]
        return _title(model.network.layers[-1].title, about, units)


def _title(cell: str, about: str, units: list[int]) -> str:
    return f"{tr(cell)} · {about} · " + tr("{units} units", units="+".join(map(str, units)))
