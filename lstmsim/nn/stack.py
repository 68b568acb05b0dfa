"""A stack of recurrent layers between an optional embedding and an optional head."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Any, Generic

import numpy as np

from lstmsim.nn import operations, through_time
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.operations import Chain, Operation, Parameters
from lstmsim.nn.through_time import Gradient, LayerGradient, LayerRun, States
from lstmsim.support.arrays import Array
from lstmsim.support.extended_range import Scaled


def tensor_names(cell: Layer | type[Layer], depth: int, reverse: bool) -> dict[str, str]:
    """The name in files of each of a layer's tensors, by its field."""
    suffix = f"_l{depth}{'_reverse' if reverse else ''}"
    return {field: f"rnn.{tensor.name}{suffix}" for field, tensor in cell.tensors.items()}


def in_text_order(layer: Layer, values: Gradient) -> Gradient:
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

    def run(
        self,
        inputs: Array,
        holds: Mapping[int, Holds] | None = None,
        start: Sequence[States] | None = None,
        forward: Callable[[Layer, Array, Holds, States | None], LayerRun] = through_time.forward,
    ) -> "NetworkRun":
        """Read a batch. `holds` and `start` (an earlier run's `last()`) go by layer index."""
        outputs, runs = [self.embed(inputs)], list[LayerRun]()
        for level, chain in zip(self.levels, self.chains, strict=True):
            x, hidden = operations.forward(chain, outputs[-1]), []
            for index, layer in enumerate(level, len(runs)):
                first = start[index] if start else None
                held = {
                    name: Held(*(in_text_order(layer, part) for part in hold))
                    for name, hold in (holds or {}).get(index, {}).items()
                }
                runs.append(forward(layer, in_text_order(layer, x), held, first))
                hidden.append(in_text_order(layer, runs[-1].record.hidden_state[1:]))
            outputs.append(hidden[0] if len(level) == 1 else np.concatenate(hidden, axis=1))
        return NetworkRun(self, inputs, tuple(runs), tuple(outputs[:-1]), outputs[-1])

    def embed(self, inputs: Array) -> Array:
        """Token ids (steps, batch) as vectors. Numbers (steps, features, batch) pass through."""
        if self.embedding is None:
            if inputs.ndim == 2:  # with no embedding, a token is a one-hot vector
                inputs = inputs[:, None] == np.arange(self.layers[0].inputs)[:, None]
            return inputs.astype(self.layers[0].input_weights.dtype, copy=False)
        if self.embedding.ndim == 3:
            return self.embedding[np.arange(len(self.embedding)), inputs].mT
        return self.embedding[inputs].mT

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(layer for level in self.levels for layer in level)

    @cached_property
    def chains(self) -> tuple[Chain, ...]:
        """The operations below each level, by name."""
        depths = range(len(self.levels))
        return tuple(operations.numbered(f"below_l{d}", self.between.get(d, ())) for d in depths)

    @cached_property
    def numbered_levels(self) -> tuple[range, ...]:
        """The indices in `layers` of each level."""
        ends = pairwise(accumulate(map(len, self.levels), initial=0))
        return tuple(range(first, stop) for first, stop in ends)

    @cached_property
    def reads_ahead(self) -> bool:
        return any(layer.reverse for layer in self.layers)

    @property
    def top_layer(self) -> int:
        """The index in `layers` of the top level's first direction."""
        return self.numbered_levels[-1].start

    def depth_of(self, layer: int) -> int:
        return next(depth for depth, level in enumerate(self.numbered_levels) if layer in level)

    def parameters(self) -> Parameters:
        tensors = {} if self.embedding is None else {"embedding.weight": self.embedding}
        for depth, level in enumerate(self.levels):
            tensors |= operations.parameters(self.chains[depth])
            for layer in level:
                for own, name in tensor_names(layer, depth, layer.reverse).items():
                    tensors[name] = getattr(layer, own)
        return tensors | (operations.parameters(self.head.chain) if self.head else {})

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
        between = {d: operations.with_parameters(self.chains[d], tensors) for d in self.between}
        return Network(levels, tensors.get("embedding.weight"), head, between)

    def map(self, change: Callable[[Array], Array]) -> "Network":
        return self.with_parameters({name: change(w) for name, w in self.parameters().items()})

    def parameter_count(self) -> int:
        return sum(tensor.size for tensor in self.parameters().values())


@dataclass(frozen=True, eq=False)
class NetworkRun:
    network: Network
    inputs: Array
    layers: tuple[LayerRun, ...]
    below: tuple[Array, ...]
    """What each level got from the level below it, or from the embedding."""
    top: Array
    """The top level's hidden states, (steps, features, batch), in the order of the text."""

    def __len__(self) -> int:
        return len(self.inputs)

    def last(self) -> list[States]:
        return [run.last() for run in self.layers]

    def part(self, first: int, stop: int) -> "NetworkRun":
        """What happened at some steps of the text."""
        if stop - first == len(self):
            return self
        layers = tuple(run.part(run.own_steps(first, stop)) for run in self.layers)
        inputs, *below, top = (each[first:stop] for each in (self.inputs, *self.below, self.top))
        return NetworkRun(self.network, inputs, layers, tuple(below), top)

    def until(self, steps: int) -> "NetworkRun":
        """The part that a loss after `steps` steps depends on."""
        return self if self.network.reads_ahead else self.part(0, steps)


@dataclass(frozen=True, eq=False)
class NetworkGradient(Generic[Gradient]):
    """The gradient of the loss with respect to all that a run computed."""

    run: NetworkRun
    layers: tuple[LayerGradient[Gradient], ...]
    level_inputs: tuple[Gradient, ...]
    """With respect to what each level read, after the operations below it."""
    inputs: Gradient
    """With respect to the numbers or the embedded tokens, in the order of the text."""

    def weights(self) -> Parameters:
        """With respect to every weight below the head."""
        network, gradients = self.run.network, Parameters()
        if network.embedding is not None:  # a token's row gets the sum over its occurrences
            size, ids, d_x = (
                len(network.embedding),
                self.run.inputs.ravel(),
                np.asarray(self.inputs),
            )
            rows = [np.bincount(ids, feature.ravel(), size) for feature in d_x.swapaxes(0, 1)]
            gradients["embedding.weight"] = np.stack(rows, axis=1).astype(d_x.dtype)
        for depth, level in enumerate(network.numbered_levels):
            d_x = np.asarray(self.level_inputs[depth])
            operations.backward(network.chains[depth], self.run.below[depth], d_x, gradients)
            for index in level:
                layer, found = network.layers[index], self.layers[index].weights()
                names = tensor_names(layer, depth, layer.reverse)
                gradients |= {name: found[own] for own, name in names.items()}
        return gradients


def backward(
    run: NetworkRun, d_top: Gradient, through_layer: Callable[..., Any] = through_time.backward
) -> NetworkGradient[Gradient]:
    """Carry the gradient with respect to `run.top` down the stack, and back through each layer."""
    network, above = run.network, d_top
    layers: dict[int, LayerGradient[Gradient]] = {}
    level_inputs: list[Gradient] = []
    for depth, level in reversed(list(enumerate(network.numbered_levels))):
        directions = []
        for side, index in enumerate(level):
            layer = network.layers[index]
            own = above[:, side * layer.units : (side + 1) * layer.units]
            layers[index] = through_layer(run.layers[index], in_text_order(layer, own))
            directions.append(in_text_order(layer, layers[index].inputs))
        level_inputs.insert(0, d_x := sum(directions[1:], directions[0]))
        down = partial(operations.backward, network.chains[depth], run.below[depth])
        above = Scaled(down(d_x.mantissa), d_x.exponent) if isinstance(d_x, Scaled) else down(d_x)
    in_order = tuple(layers[index] for index in sorted(layers))
    return NetworkGradient(run, in_order, tuple(level_inputs), above)


def ensemble(members: Sequence[Network]) -> Network:
    """Networks of one structure as a single one, which runs member k on column k of a batch."""
    weights = [member.parameters() for member in members]
    stacked = {name: np.stack([each[name] for each in weights]) for name in weights[0]}
    return members[0].with_parameters(stacked)
