"""The models that travel with a state, so that it gives the same numbers wherever it is opened."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from lstmsim.formats import catalogue
from lstmsim.formats.model_file import same_model
from lstmsim.model.model import Model
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.support.errors import InputError


def portable_names(state: State, library: Library, also: Iterable[str]) -> dict[str, str]:
    """For each model to save, built-in ones too, a name that has no folders in it."""
    names = dict[str, str]()
    for name in dict.fromkeys((state.model, *state.compare, *_implied(state), *also)):
        short = catalogue.split_name(name)[0].name if is_file(name) else name
        while short in names.values() or (short != name and short in library):
            short += "′"
        names[name] = short
    return names


def unpack(
    state: State, models: Mapping[str, Model], library: Library
) -> tuple[State, dict[str, str]]:
    """Add the models to a library. Returns the state that names them there, and each one's name.

    One that differs from its namesake, such as a built-in model retrained since, gets a new name.
    """
    names = {name: _added(name, model, library) for name, model in models.items()}
    implied = _implied(state) if state.view == "gradients" else ()
    if any(names.get(name, name) != name for name in (state.model, *implied)):
        state = replace(state, compare=state.compare or implied)
    return renamed(state, names), names


def is_file(name: str) -> bool:
    """Whether a model of this name could be read again from its file."""
    try:
        catalogue.split_name(name)
    except InputError:
        return False
    return not catalogue.is_built_in(name)


def _implied(state: State) -> tuple[str, ...]:
    """The models that the Gradients view compares with when the state names none."""
    return () if state.compare else catalogue.siblings(state.model)


def _added(name: str, model: Model, library: Library) -> str:
    if not catalogue.is_built_in(name):
        return library.add(name, model)
    if same_model(library[name], model):
        return name
    # With its colon, "untrained-rnn:units=8 (2)" would still read as a built-in name.
    return library.add(name.replace(":", " "), model)


def renamed(state: State, names: Mapping[str, str]) -> State:
    compare = tuple(names.get(name, name) for name in state.compare)
    return replace(state, model=names.get(state.model, state.model), compare=compare)
