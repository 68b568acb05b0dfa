"""What if? Changes to a run, and the run that they give. Changes count from 1, as on screen.

A change that does not fit (its steps are past the end of the text, the cell has no such gate)
does nothing until it fits again, so typing never loses one. `obstacle` says what is in its way.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import msgspec
import numpy as np

from lstmsim.cells import described
from lstmsim.cells.glossary import TableSource
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Held
from lstmsim.support.arguments import check_type
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import number, quoted, tr
from lstmsim.support.limits import check_range
from lstmsim.what_if import weights
from lstmsim.what_if.weights import NAMES, SOURCE_NAMES

MOST_UPDATES = 10_000


class _Override(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A change to some units of a layer, from step `first` to step `last`."""

    layer: int = 1
    unit: int | None = None
    """None is every unit."""
    first: int = 1
    last: int | None = None
    """None is the end of the sequence, however long it grows."""

    def __post_init__(self) -> None:
        _check_counts(self.layer, self.unit, self.first, self.last)
        if self.last is not None and self.last < self.first:
            raise InputError(tr("The last step of a change cannot come before its first."))

    @property
    def steps(self) -> slice:
        return slice(self.first - 1, self.last)

    @property
    def units(self) -> slice:
        return slice(None) if self.unit is None else slice(self.unit - 1, self.unit)

    def _line(self, what: str) -> str:
        units = tr("all units") if self.unit is None else tr("unit {unit}", unit=self.unit)
        if self.last == self.first:
            steps = tr("step {step}", step=self.first)
        elif self.last is not None:
            steps = tr("steps {first}–{last}", first=self.first, last=self.last)
        else:
            steps = tr("from step {step}", step=self.first) if self.first > 1 else tr("all steps")
        return _listed(what, units, steps, layer=self.layer)


class Hold(_Override, frozen=True, tag="hold", omit_defaults=True):
    """Hold a gate, or any other quantity of the cell, at a value."""

    quantity: str
    value: float

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_entry(self.quantity, self.value)
        if self.quantity.endswith("_gate") and not 0 <= self.value <= 1:
            raise InputError(
                tr("A gate is clamped between 0 and 1, not at {value:g}.", value=self.value)
            )

    def describe(self) -> str:
        name = tr(NAMES[self.quantity])
        return self._line(tr("Clamp the {name} at {value}", name=name, value=number(self.value)))


class Silence(_Override, frozen=True, tag="silence", omit_defaults=True):
    """Hold a unit's states at zero, so that it neither remembers nor speaks."""

    def describe(self) -> str:
        return self._line(tr("Ablate"))


class Copy(_Override, frozen=True, tag="copy", omit_defaults=True):
    """Give a unit the memory (c in an LSTM, else h) that it has in the contrasting sequence."""

    def describe(self) -> str:
        return self._line(tr("Copy from the other text"))


class SetWeight(
    msgspec.Struct, frozen=True, tag="weight", omit_defaults=True, forbid_unknown_fields=True
):
    """Set one entry of a table of `lstmsim.what_if.weights`."""

    block: str
    source: TableSource
    value: float
    row: int
    column: int = 1
    layer: int = 1

    def __post_init__(self) -> None:
        _check_counts(self.layer, self.row, self.column)
        _check_entry(self.block, self.value)

    def describe(self) -> str:
        is_matrix = self.source in ("input", "recurrent") or self.column > 1
        entry = f"[{self.row}, {self.column}]" if is_matrix else f"[{self.row}]"
        what = tr(
            "Set the {block}’s {source} {entry} to {value}",
            block=tr(NAMES[self.block]),
            source=tr(SOURCE_NAMES[self.source]),
            entry=entry,
            value=number(self.value),
        )
        return _listed(what, layer=self.layer)


class Update(
    msgspec.Struct, frozen=True, tag="update", omit_defaults=True, forbid_unknown_fields=True
):
    """Move the weights against the gradient of a text's loss, under the changes before this one.

    It keeps its own text, so the weights stay as they are when another is typed.
    """

    text: str
    rate: float
    times: int = 1
    contrast: str = ""
    """What an earlier `Copy` takes its values from."""

    def __post_init__(self) -> None:
        check_range(tr("The number of updates"), self.times, 1, MOST_UPDATES)
        if not 0 < self.rate < math.inf:
            raise InputError(tr("The learning rate must be a number above 0."))

    def describe(self) -> str:
        what = tr("Update the weights on {text}", text=quoted(self.text))
        parts = [what, tr("learning rate {rate:g}", rate=self.rate)]
        return " · ".join([*parts, f"× {self.times}"] if self.times > 1 else parts)


Change = Hold | Silence | Copy | SetWeight | Update
WeightChange = SetWeight | Update

_recently_edited: deque[tuple[Model, tuple[Change, ...], Model]] = deque(maxlen=3)


def target(change: Change) -> Change:
    """A change without its value: what it acts on."""
    has_value = isinstance(change, Hold | SetWeight)
    return msgspec.structs.replace(change, value=0) if has_value else change


def with_change(changes: Sequence[Change], change: Change) -> tuple[Change, ...]:
    """The changes and one more, which takes the place of any with the same target.

    Those before an update stay, since its gradient was taken with them.
    """
    if isinstance(change, Update):
        last = changes[-1] if changes else None
        if isinstance(last, Update) and _once(last) == change and last.times < MOST_UPDATES:
            return (*changes[:-1], msgspec.structs.replace(last, times=last.times + 1))
        return (*changes, change)
    settled = _through_last_update(changes)
    others = (other for other in changes[settled:] if target(other) != target(change))
    return (*changes[:settled], *others, change)


def _through_last_update(changes: Sequence[Change]) -> int:
    return max((n for n, each in enumerate(changes, 1) if isinstance(each, Update)), default=0)


def _once(update: Update) -> Update:
    return msgspec.structs.replace(update, times=1)


def run_changed(
    model: Model,
    tokens: Tokens,
    changes: Sequence[Change],
    contrast: Trace | None = None,
    earlier: Trace | None = None,
) -> Trace:
    """Run with the changes that fit. Where two overlap, the later one wins."""
    check_type("model", model, Model, "a model")
    check_type("tokens", tokens, Tokens, "a trace's `sequence`")
    check_type("contrast", contrast, Trace | None, "a trace")
    check_type("changes", changes, Sequence, "a list of changes")
    for change in changes:
        check_type("changes", change, Change, "a list of changes such as Hold")
    holds = _holds(model, tokens := model.read(tokens), changes, contrast)
    return edited(model, changes).run(tokens, holds, earlier=earlier)


def _holds(
    model: Model, tokens: Tokens, changes: Sequence[Change], contrast: Trace | None
) -> dict[int, dict[str, Held]]:
    holds: dict[int, dict[str, Held]] = {}
    before, after = padding.around(len(tokens)) if (padding := model.about.padding) else (0, 0)
    length = before + len(tokens) + after
    for change in changes:
        if isinstance(change, WeightChange) or obstacle(change, model, len(tokens), contrast):
            continue
        shape = length, model.network.layers[change.layer - 1].units, 1
        layer_holds = holds.setdefault(change.layer - 1, {})
        for name, values in _overrides(change, model, len(tokens), contrast).items():
            held = layer_holds.setdefault(name, Held(np.zeros(shape, bool), np.zeros(shape)))
            steps = np.arange(len(values))[change.steps]
            places = before + steps
            if change.last is None and not isinstance(change, Copy):
                # Without an end it covers the padding behind, and from the start that in front.
                places, steps = np.arange(places[0] if change.first > 1 else 0, length), steps[:1]
            held.where[places, change.units] = True
            held.value[places, change.units] = values[steps, change.units, None]
    return holds


def edited(model: Model, changes: Sequence[Change]) -> Model:
    """The model with its weights changed. The original is left as it is."""
    if settled := _through_last_update(changes):
        model = _with_updates(model, changes[:settled])
    edits = tuple(each for each in changes[settled:] if isinstance(each, SetWeight))
    return _with_weights(model, edits) if edits else model


def _with_updates(model: Model, changes: Sequence[Change]) -> Model:
    """Replay the changes, from as far as a recent call has come."""
    steps: tuple[Change, ...] = ()
    for change in changes:
        steps += (_once(change),) * change.times if isinstance(change, Update) else (change,)
    known = [
        (len(first), result)
        for original, first, result in tuple(_recently_edited)
        if original is model and steps[: len(first)] == first
    ]
    done, current = max(known, key=lambda each: each[0], default=(0, model))
    for index, change in enumerate(steps[done:], done):
        if isinstance(change, SetWeight):
            current = _with_weights(current, (change,))
        elif isinstance(change, Update):
            tokens, contrast = model.read(change.text), None
            if change.contrast.strip():
                other = model.read(change.contrast)
                contrast = current.run(other, _holds(model, other, steps[:index], None))
            trace = current.run(tokens, _holds(model, tokens, steps[:index], contrast))
            current = BackwardPass(trace).updated(change.rate)
    if done < len(steps):
        _recently_edited.append((model, steps, current))
    return current


@lru_cache(maxsize=1)
def _with_weights(model: Model, edits: tuple[SetWeight, ...]) -> Model:
    """The same edits give the same model, so that a run of it can be continued."""
    entries = [
        (place, edit.row - 1, edit.column - 1, edit.value)
        for edit in edits
        if (place := _place(edit, model))
    ]
    if not entries:
        return model
    return replace(model, network=weights.with_entries(model.precise, entries))


def obstacle(change: Change, model: Model, steps: int, contrast: Trace | None) -> str | None:
    """Why a change does nothing to this model's run of `steps` steps, or None if it applies."""
    layers = model.network.layers
    if isinstance(change, Update):
        return None
    if change.layer > len(layers):
        return tr("This model has no layer {layer}.", layer=change.layer)
    if isinstance(change, SetWeight):
        return None if _place(change, model) else tr("This model has no such weight.")
    cell = described(layers[change.layer - 1])
    if change.unit is not None and change.unit > cell.units:
        return tr("This model has no unit {unit}.", unit=change.unit)
    if isinstance(change, Hold) and all(q.name != change.quantity for q in cell.quantities):
        return tr("This cell has no {name}.", name=tr(NAMES[change.quantity]))
    if change.first > steps:
        return tr("The sequence ends before step {step}.", step=change.first)
    if isinstance(change, Copy) and contrast is None:
        return tr("There is no other text to copy from.")
    if isinstance(change, Copy) and contrast is not None and change.first > len(contrast):
        return tr("The other text ends before step {step}.", step=change.first)
    return None


def _overrides(
    change: Hold | Silence | Copy, model: Model, steps: int, contrast: Trace | None
) -> dict[str, Array]:
    """For each quantity that the change overrides, the (steps, units) to take its values from."""
    cell = model.network.layers[change.layer - 1]
    if isinstance(change, Hold):
        return {change.quantity: np.broadcast_to(change.value, (steps, cell.units))}
    if isinstance(change, Silence):
        return dict.fromkeys(cell.states, np.broadcast_to(0.0, (steps, cell.units)))
    assert contrast is not None
    return {cell.memory: contrast.layers[change.layer - 1][cell.memory][:steps]}


def _place(change: SetWeight, model: Model) -> weights.WeightBlock | None:
    if change.layer > len(model.network.layers):
        return None
    place = weights.places(model.network, change.layer - 1).get((change.block, change.source))
    rows, columns = weights.table(model.network, place).shape if place else (0, 0)
    return place if change.row <= rows and change.column <= columns else None


def _listed(*parts: str, layer: int) -> str:
    return " · ".join([*parts, tr("layer {layer}", layer=layer)] if layer > 1 else parts)


def _check_counts(*counts: int | None) -> None:
    if any(count is not None and count < 1 for count in counts):
        raise InputError(tr("Layers, units, steps, rows and columns count from 1."))


def _check_entry(name: str, value: float) -> None:
    if name not in NAMES:
        raise InputError(
            tr("{name} is not one of: {names}.", name=quoted(name), names=", ".join(NAMES))
        )
    if not math.isfinite(value):
        raise InputError(tr("The value of a change must be a finite number."))
