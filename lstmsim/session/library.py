"""The models at hand, by name: built in, opened from files, or made in this sitting."""

from itertools import count

from lstmsim.formats import catalogue
from lstmsim.model.model import Model
from lstmsim.support.language import tr


class Library:
    def __init__(self) -> None:
        self._models: dict[str, Model] = {}

    def __contains__(self, name: str) -> bool:
        """Whether a model is there without reading a user's file."""
        return name in self._models or catalogue.is_built_in(name)

    def __getitem__(self, name: str) -> Model:
        """A model by name. A file is read once and kept, so ask for a new one off the UI thread."""
        if name not in self._models:
            if name in catalogue.STORED:
                return catalogue.load(name)
            self._models[name] = catalogue.load(name)
        return self._models[name]

    def add(self, name: str, model: Model) -> str:
        """Keep a model, and return its name. A name that is taken gets a number."""
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        name = next(n for n in names if n not in self or self._models.get(n) is model)
        self._models[name] = model
        return name

    def own_names(self) -> list[str]:
        """The models that are not built in, oldest first."""
        return [name for name in self._models if not catalogue.is_built_in(name)]

    def title(self, name: str) -> str:
        """A model in a line, such as "LSTM · was / were · 16 units"."""
        model = self[name]
        layers = model.network.layers
        if name in catalogue.STORED and model.about.origin == "trained":
            about = tr(model.task.label)
        elif catalogue.is_built_in(name):
            about = tr("set by design") if model.about.origin == "designed" else tr("untrained")
        else:
            about = catalogue.short_name(name)
        units = "+".join(str(level[0].units) for level in model.network.levels)
        return f"{tr(layers[-1].title)} · {about} · " + tr("{units} units", units=units)
