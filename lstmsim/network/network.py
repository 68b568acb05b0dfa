"""A stack of recurrent layers between an optional embedding and an optional output layer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from lstmsim.cells import Layer
from lstmsim.network import operations, unroll
from lstmsim.network.head import Head
from lstmsim.network.operations import Chain, Operation, Parameters
from lstmsim.network.unroll import Held, Holds, LayerRun, States
from lstmsim.support.arrays import Array


def tensor_names(cell: Layer | type[Layer], depth: int, reverse: bool) -> dict[str, str]:
    """The name in files of each of a layer's tensors, by its field."""
    suffix = f"_l{depth}{'_reverse' if reverse else ''}"
    return {field: f"rnn.{tensor.name}{suffix}" for field, tensor in cell.tensors.items()}


def in_text_order(layer: Layer, values: Array) -> Array:
    """Turn a layer's reading order into the order of the text, or back."""
    return values[::-1] if layer.reverse else values


@dataclass(frozen=True, eq=False)
class Network:
    levels: tuple[tuple[Layer, ...], ...]
    """Bottom first. A level is one layer, or a forward and a backward one side by side."""
    embedding: Array | None = None
    head: Head | None = None
    between: Mapping[int, tuple[Operation, ...]] = field(default_factory=dict)
    """What a level's input passes through first, by its depth. At 0 it keeps its width."""

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(layer for level in self.levels for layer in level)

    @property
    def reads_ahead(self) -> bool:
        return any(layer.reverse for layer in self.layers)

    @property
    def top_layer(self) -> int:
        """The index in `layers` of the top level's first direction."""
        return len(self.layers) - len(self.levels[-1])

    def numbered_levels(self) -> Iterator[range]:
        """The indices in `layers` of each level."""
        start = 0
        for level in self.levels:
            yield range(start, start := start + len(level))

    def depth_of(self, layer: int) -> int:
        return next(depth for depth, level in enumerate(self.numbered_levels()) if layer in level)

    def chain_below(self, depth: int) -> Chain:
        return operations.numbered(f"below_l{depth}", self.between.get(depth, ()))

    def embed(self, inputs: Array) -> Array:
        """Token ids (steps, batch) as vectors. Numbers (steps, features, batch) pass through."""
        if self.embedding is None:
            if inputs.ndim == 2:  # with no embedding, a token is a one-hot vector
                inputs = inputs[:, None] == np.arange(self.layers[0].inputs)[:, None]
            return inputs.astype(self.layers[0].input_weights.dtype, copy=False)
        if self.embedding.ndim == 3:
            return self.embedding[np.arange(len(self.embedding)), inputs].mT
        return self.embedding[inputs].mT

    def run(
        self,
        inputs: Array,
        holds: Mapping[int, Holds] | None = None,
        start: Sequence[States] | None = None,
        known: "NetworkRun | None" = None,
    ) -> "NetworkRun":
        """Read a batch. `holds` and `start` (an earlier run's `last()`) go by layer index.

        `known` is the first steps of this very run, which need not be computed again.
        """
        below = self.embed(inputs)
        runs: list[LayerRun] = []
        for depth, level in enumerate(self.numbered_levels()):
            below = operations.forward(self.chain_below(depth), below)
            for index in level:
                layer = self.layers[index]
                held = {
                    name: Held(*(in_text_order(layer, part) for part in hold))
                    for name, hold in (holds or {}).get(index, {}).items()
                }
                if known:
                    runs.append(unroll.continued(known.layers[index], below, held))
                else:
                    first = start[index] if start else None
                    runs.append(unroll.forward(layer, in_text_order(layer, below), held, first))
            below = _side_by_side(runs[level.start :])
        return NetworkRun(self, inputs, tuple(runs), below)

    def parameters(self) -> Parameters:
        tensors = {} if self.embedding is None else {"embedding.weight": self.embedding}
        for depth, level in enumerate(self.levels):
            tensors |= operations.parameters(self.chain_below(depth))
            for layer in level:
                for own, name in tensor_names(layer, depth, layer.reverse).items():
                    tensors[name] = getattr(layer, own)
        if self.head:
            tensors |= self.head.parameters()
        return tensors

    def with_parameters(self, tensors: Mapping[str, Array]) -> "Network":
        """The same structure with other weights."""

        def refill(layer: Layer, depth: int) -> Layer:
            names = tensor_names(layer, depth, layer.reverse)
            weights: dict[str, Any] = {field: tensors[name] for field, name in names.items()}
            return replace(layer, **weights)

        levels = tuple(
            tuple(refill(layer, depth) for layer in level)
            for depth, level in enumerate(self.levels)
        )
        head = self.head and self.head.with_parameters(tensors)
        between = {
            d: operations.with_parameters(self.chain_below(d), tensors) for d in self.between
        }
        return Network(levels, tensors.get("embedding.weight"), head, between)

    def map(self, change: Callable[[Array], Array]) -> "Network":
        return self.with_parameters({name: change(w) for name, w in self.parameters().items()})

    def outline(self) -> str:
        """Such as "bidirectional LSTM, 32+16 units"."""
        cells = "+".join(dict.fromkeys(layer.title for layer in self.layers))
        units = "+".join(str(level[0].units) for level in self.levels)
        return f"{'bidirectional ' * (len(self.levels[0]) > 1)}{cells}, {units} units"

    def parameter_count(self) -> int:
        return sum(tensor.size for tensor in self.parameters().values())


def ensemble(members: Sequence[Network]) -> Network:
    """Networks of one structure as a single one, which runs member k on column k of a batch."""
    weights = [member.parameters() for member in members]
    stacked = {name: np.stack([each[name] for each in weights]) for name in weights[0]}
    return members[0].with_parameters(stacked)


@dataclass(frozen=True, eq=False)
class NetworkRun:
    network: Network
    inputs: Array
    layers: tuple[LayerRun, ...]
    top: Array
    """The top level's hidden states, (steps, features, batch), in the order of the text."""

    def __len__(self) -> int:
        return len(self.inputs)

    def last(self) -> list[States]:
        return [run.last() for run in self.layers]

    def holds(
        self, change: Callable[[Held], Held] = lambda held: held
    ) -> dict[int, dict[str, Held]]:
        """Its what-if holds as `Network.run` takes them, each passed through `change`."""
        return {
            index: {
                name: change(Held(*(in_text_order(run.layer, part) for part in held)))
                for name, held in run.holds.items()
            }
            for index, run in enumerate(self.layers)
        }

    def shared_steps(self, network: Network, inputs: Array, holds: Mapping[int, Holds]) -> int:
        """How many of its first steps a run with these arguments would repeat."""
        if network is not self.network or network.reads_ahead:
            return 0
        pairs = [(self.inputs, inputs)]
        for index, run in enumerate(self.layers):
            if run.holds.keys() != (others := holds.get(index, {})).keys():
                return 0
            for name, held in others.items():
                pairs += zip(run.holds[name], held, strict=True)
        steps = min(len(self), len(inputs))
        for ours, theirs in pairs:
            if (differs := np.flatnonzero((ours[:steps] != theirs[:steps]).any(axis=1))).size:
                steps = int(differs[0])
        return steps

    def answers_at(self, step: int) -> bool:
        """Whether the output layer has something to say after `step`."""
        head = self.network.head
        return head is not None and (not head.final_states or step % len(self) == len(self) - 1)

    def back_below(self, depth: int, d_inputs: Array, gradients: Parameters | None = None) -> Array:
        """From the gradient by a level's inputs to that by what the level below gave."""
        if not (chain := self.network.chain_below(depth)):
            return d_inputs
        return operations.backward(chain, self.below(depth), d_inputs, gradients)

    def below(self, depth: int, steps: slice = slice(None)) -> Array:
        """What the level below a depth gave, or the embedding."""
        if not depth:
            return self.network.embed(self.inputs[steps])
        level = list(self.network.numbered_levels())[depth - 1]
        return _side_by_side(self.layers[level.start : level.stop])[steps]

    def until(self, steps: int) -> "NetworkRun":
        """The part that a loss after `steps` steps depends on."""
        return self if self.network.reads_ahead else self.part(0, steps)

    def part(self, first: int, stop: int) -> "NetworkRun":
        """What happened at some steps of the text."""
        if stop - first == len(self):
            return self
        layers = tuple(run.part(run.own_steps(first, stop)) for run in self.layers)
        return NetworkRun(self.network, self.inputs[first:stop], layers, self.top[first:stop])

    def finite_steps(self) -> Array:
        """For each column of the batch, how many steps pass before a value overflows."""
        finite = np.ones((len(self), self.top.shape[-1]), bool)
        for run in self.layers:
            now = run.now()
            for values in (now.preactivations, *(getattr(now, name) for name in run.layer.states)):
                finite &= in_text_order(run.layer, np.isfinite(values).all(axis=1))
        steps: Array = np.logical_and.accumulate(finite).sum(axis=0)
        return steps


def _side_by_side(runs: Sequence[LayerRun]) -> Array:
    hidden = [in_text_order(run.layer, run.record.hidden_state[1:]) for run in runs]
    return hidden[0] if len(hidden) == 1 else np.concatenate(hidden, axis=1)
