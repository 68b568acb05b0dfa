"""A scene in which the model writes. Its text is drawn when the lesson is read, never stored."""

from msgspec.structs import replace

from lstmsim.model import generation
from lstmsim.model.readers import Tokens
from lstmsim.model.trace import Trace
from lstmsim.session.library import Library
from lstmsim.session.written import after_writing
from lstmsim.state import State
from lstmsim.what_if.interventions import edited, run_changed


def written_on(state: State, library: Library, steps: int) -> State:
    """With more tokens after its text, at its temperature and under its what-if changes."""

    def run(tokens: Tokens, earlier: Trace | None = None) -> Trace:
        return run_changed(model, tokens, state.changes, contrast, earlier)

    model, settings = library[state.model], state.predict
    contrast = edited(model, state.changes).run(state.contrast) if state.contrast else None
    trace = run(model.read(state.text))
    added = generation.write(trace, state.text, steps, settings.temperature, settings.seed, run)
    return replace(
        state,
        text=state.text + added,
        written=after_writing(state.written, len(state.text), len(added)),
        step=state.step or len(trace) + steps,
    )
