"""Answers that take further runs of a model: a forecast, and the answer at every earlier step."""

from collections.abc import Iterator, Sequence

import numpy as np

from lstmsim.model.answers import answer_values
from lstmsim.model.generation import forecast
from lstmsim.model.readers import Tokens
from lstmsim.model.trace import Trace
from lstmsim.session.focus import Run
from lstmsim.support.arrays import Array
from lstmsim.what_if.interventions import Change, run_changed

MOST_RERUN_TOKENS = 500


def explained_step(trace: Trace, cursor: int) -> int:
    """The cursor, or the last step if the model's answer needs the whole sequence."""
    needs_window = trace.model.about.goal == "next-value" and trace.model.needs_whole_text
    return cursor if trace.answers_at(cursor) and not needs_window else len(trace) - 1


def has_window(trace: Trace) -> bool:
    """Whether it forecasts from a fixed number of the newest steps."""
    about = trace.model.about
    return bool(about.goal == "next-value" and about.padding and about.padding.cut == "front")


def window_until(run: Run, changes: Sequence[Change], steps: int) -> Trace:
    """The run on the window that ends after so many of the typed steps."""
    typed = run.trace.sequence.typed
    return _rerun(run, changes, typed.until(min(steps, len(typed))), None)


def forecast_after(run: Run, changes: Sequence[Change], step: int, horizon: int) -> Array:
    """(horizon, columns), from what the model has read up to `step`."""
    start = _rerun(run, changes, run.trace.sequence.until(step + 1), run.trace)
    return forecast(start, horizon, lambda tokens, earlier: _rerun(run, changes, tokens, earlier))


def answers_over_time(run: Run, changes: Sequence[Change]) -> Iterator[Array]:
    """(steps, answers), as far as they are known, and NaN elsewhere.

    A model that answers only at the end is run on the sequence cut off after each step.
    """
    trace, outputs = run.trace, run.trace.outputs()
    assert outputs is not None
    yield answer_values(trace.model, outputs.copy())
    if not trace.answers_at(0) and len(trace) <= MOST_RERUN_TOKENS:
        for step in reversed(range(len(trace) - 1)):
            shorter = _rerun(run, changes, trace.sequence.until(step + 1), None)
            outputs[step] = np.asarray(shorter.outputs(slice(-1, None)))[0]
            yield answer_values(trace.model, outputs.copy())


def _rerun(run: Run, changes: Sequence[Change], tokens: Tokens, earlier: Trace | None) -> Trace:
    if run.original is None:
        return run.trace.model.run(tokens, earlier=earlier)
    return run_changed(run.original.model, tokens, changes, run.contrast, earlier)
