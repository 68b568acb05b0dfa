"""The models at hand, by name: built in, opened from files, or made by the user.

A model's name never changes, so states, changes and undo can refer to it. Users see its label.
"""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import PureWindowsPath
from threading import Lock
from weakref import WeakValueDictionary

from lstmsim.cells import CELLS, described
from lstmsim.formats import catalogue
from lstmsim.model.legend import shape_of, shape_words
from lstmsim.model.model import Model
from lstmsim.support.language import tr


class Library:
    """Any thread may use it. An untrained model is released once nothing uses it, since its name
    says how to build it again."""

    def __init__(self, models: Mapping[str, Model] | None = None) -> None:
        self._own: Mapping[str, Model] = models or {}
        """Replaced at each addition, never changed, so that it can be read without the lock."""
        self.labels: Mapping[str, str] = {}
        """Those that the user chose, by name. Like `removed`, it is replaced and never changed."""
        self.removed = frozenset[str]()
        """They are neither listed nor saved, but undo can bring them back."""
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
        model = catalogue.opened(name)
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
            self.removed -= {name}
        return name

    def put(self, name: str, model: Model) -> None:
        """Replace one of the user's models, as typing on its sheet does."""
        with self._lock:
            self._own = {**self._own, name: model}

    def copy(self) -> "Library":
        """The same models. What is added to one library does not reach the other."""
        copy = Library(self._own)
        copy._untrained, copy._lock = self._untrained, self._lock
        copy.labels, copy.removed = self.labels, self.removed
        return copy

    def own_names(self) -> list[str]:
        """The models that are not built in, oldest first."""
        return [name for name in self._own if name not in self.removed]

    def label(self, name: str) -> str:
        """What sets a model apart: the user's word for it, or else its data or its file."""
        if name in self.labels:
            return self.labels[name]
        if not catalogue.is_built_in(name):
            # A name with a slash, such as "was / were, edited", need not be a path.
            path = PureWindowsPath(name)
            is_path = path.anchor or any(map(os.path.exists, (name, name.rpartition(":")[0])))
            return catalogue.short_name(name) if is_path else name
        if name not in catalogue.STORED:
            return tr("untrained")
        model = self[name]
        return tr("set by design") if model.about.origin == "designed" else tr(model.task.label)

    def own_labels(self) -> dict[str, str]:
        return {name: self.label(name) for name in self._own}

    def derived(self, name: str, how: str) -> str:
        """A name for a model that is made from another, such as "was / were, edited"."""
        return f"{self.label(name).removesuffix(f', {how}')}, {how}"

    def title(self, name: str) -> str:
        """A model in a line, such as "LSTM · was / were · 16 units"."""
        if catalogue.is_built_in(name) and name not in catalogue.STORED:
            choice = catalogue.Untrained.parse(name)  # a menu must not wait for its weights
            cell, units = CELLS[choice.cell].title, [choice.units] * choice.layers
            shape = shape_words(units, choice.bidirectional, choice.attention)
        else:
            cell, shape = described(self[name].network.layers[-1]).title, shape_of(self[name])
        label = self.label(name)
        parts = [label] if label.startswith((f"{cell} ", f"{tr(cell)} ")) else [tr(cell), label]
        return " · ".join([*parts, *filter(None, shape)])
