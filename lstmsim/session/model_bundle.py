"""The models that travel with a state, so that it gives the same numbers wherever it is opened."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from lstmsim.formats import catalogue
from lstmsim.formats.model_file import same_model
from lstmsim.model.model import Model
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.support.errors import InputError


def pack(
    state: State, library: Library, also: Iterable[str] = ()
) -> tuple[State, dict[str, Model]]:
    """The state's models, built-in ones too, and the state with no folders left in their names."""
    shown = (state.model, *state.compare, *_implied(state))
    packed, names = dict[str, Model](), dict[str, str]()
    for name in dict.fromkeys((*shown, *also)):
        short = catalogue.split_name(name)[0].name if is_file(name) else name
        while short in packed or (short != name and short in library):
            short += "′"
        names[name], packed[short] = short, library[name]
    return _renamed(state, names), packed


def unpack(state: State, models: Mapping[str, Model], library: Library) -> tuple[State, list[str]]:
    """Add the models to a library. Returns the state that names them there, and their names.

    One that differs from its namesake, such as a built-in model retrained since, gets a new name.
    """
    names = {name: _shelved(name, model, library) for name, model in models.items()}
    implied = _implied(state) if state.view == "gradients" else ()
    if any(names.get(name, name) != name for name in (state.model, *implied)):
        state = replace(state, compare=state.compare or implied)
    return _renamed(state, names), list(names.values())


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


def _shelved(name: str, model: Model, library: Library) -> str:
    # With its colon, "untrained-rnn:units=8 (2)" would still read as a built-in name.
    stem = name.replace(":", " ") if catalogue.is_built_in(name) else name
    for known in (name, *(own for own in library.own_names() if own.startswith(stem))):
        if known in library and same_model(library[known], model):
            return known
    return library.add(stem, model)


def _renamed(state: State, names: Mapping[str, str]) -> State:
    compare = tuple(names.get(name, name) for name in state.compare)
    return replace(state, model=names[state.model], compare=compare)
