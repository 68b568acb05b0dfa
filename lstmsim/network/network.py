"""A stack of recurrent layers between an optional embedding and an optional output layer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from lstmsim.cells import Layer
from lstmsim.cells.activations import ACTIVATIONS, ActivationName, log_softmax
from lstmsim.network import unroll
from lstmsim.network.unroll import Held, Holds, LayerRun
from lstmsim.support.arrays import Array, column, times

Parameters = dict[str, Array]
"""Weights, or their gradients, under PyTorch's names."""

TENSOR_NAMES = {
    "input_weights": "weight_ih",
    "hidden_weights": "weight_hh",
    "input_bias": "bias_ih",
    "hidden_bias": "bias_hh",
}


def tensor_name(field: str, depth: int, reverse: bool) -> str:
    return f"rnn.{TENSOR_NAMES[field]}_l{depth}{'_reverse' if reverse else ''}"


def in_text_order(layer: Layer, values: Array) -> Array:
    """Turn a layer's reading order into the order of the text, or back."""
    return values[::-1] if layer.reverse else values


@dataclass(frozen=True, eq=False)
class Head:
    """The output layer."""

    weight: Array
    bias: Array
    activation: ActivationName | Literal["softmax"] = "linear"
    final_states: bool = False
    """Whether it reads where each direction ended, which for a backward one is the first token."""

    @property
    def outputs(self) -> int:
        return int(self.weight.shape[-2])

    def logits(self, hidden: Array) -> Array:
        logits: Array = times(self.weight, hidden) + column(self.bias)
        return logits

    def __call__(self, hidden: Array) -> Array:
        logits = self.logits(hidden)
        if self.activation == "softmax":
            probabilities: Array = np.exp(log_softmax(logits))
            return probabilities
        with np.errstate(over="ignore"):
            return ACTIVATIONS[self.activation].apply(logits)


@dataclass(frozen=True, eq=False)
class Network:
    levels: tuple[tuple[Layer, ...], ...]
    """Bottom first. A level is one layer, or a forward and a backward one side by side."""
    embedding: Array | None = None
    head: Head | None = None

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

    def embed(self, inputs: Array) -> Array:
        """Token ids (steps, batch) as vectors. Numbers (steps, features, batch) pass through."""
        if self.embedding is None:
            return inputs.astype(self.layers[0].input_weights.dtype, copy=False)
        if self.embedding.ndim == 3:
            return self.embedding[np.arange(len(self.embedding)), inputs].mT
        return self.embedding[inputs].mT

    def run(
        self,
        inputs: Array,
        holds: Mapping[int, Holds] | None = None,
        start: Sequence[Any] | None = None,
    ) -> "NetworkRun":
        """Read a batch. `holds` and `start` (an earlier run's `last()`) go by layer index."""
        below = self.embed(inputs)
        runs: list[LayerRun] = []
        for level in self.numbered_levels():
            for index in level:
                layer = self.layers[index]
                held = {
                    name: Held(*(in_text_order(layer, part) for part in hold))
                    for name, hold in (holds or {}).get(index, {}).items()
                }
                first = start[index] if start else None
                runs.append(unroll.forward(layer, in_text_order(layer, below), held, first))
            below = _side_by_side(runs[level.start :])
        return NetworkRun(self, inputs, tuple(runs), below)

    def parameters(self) -> Parameters:
        tensors = {} if self.embedding is None else {"embedding.weight": self.embedding}
        for depth, level in enumerate(self.levels):
            for layer in level:
                for field in TENSOR_NAMES:
                    tensors[tensor_name(field, depth, layer.reverse)] = getattr(layer, field)
        if self.head:
            tensors |= {"head.weight": self.head.weight, "head.bias": self.head.bias}
        return tensors

    def with_parameters(self, tensors: Mapping[str, Array]) -> "Network":
        """The same structure with other weights."""

        def refill(layer: Layer, depth: int) -> Layer:
            weights: dict[str, Any] = {
                field: tensors[tensor_name(field, depth, layer.reverse)] for field in TENSOR_NAMES
            }
            return replace(layer, **weights)

        levels = tuple(
            tuple(refill(layer, depth) for layer in level)
            for depth, level in enumerate(self.levels)
        )
        head = self.head and replace(
            self.head, weight=tensors["head.weight"], bias=tensors["head.bias"]
        )
        return Network(levels, tensors.get("embedding.weight"), head)

    def map(self, change: Callable[[Array], Array]) -> "Network":
        return self.with_parameters({name: change(w) for name, w in self.parameters().items()})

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

    def last(self) -> list[Any]:
        return [run.last() for run in self.layers]

    def answers_at(self, step: int) -> bool:
        """Whether the output layer has something to say after `step`."""
        head = self.network.head
        return head is not None and (not head.final_states or step % len(self) == len(self) - 1)

    def head_reads(self, step: int) -> tuple[Array, Array]:
        """Indexes `top`, or its gradient, for the (features, batch) that the output layer reads."""
        features = np.arange(self.top.shape[1])
        steps = np.full_like(features, step)
        if self.network.head and self.network.head.final_states:
            level = self.network.levels[-1]
            steps[np.repeat([layer.reverse for layer in level], level[0].units)] = 0
        return steps, features

    def until(self, steps: int) -> "NetworkRun":
        """The part that a loss after `steps` steps depends on."""
        if self.network.reads_ahead:
            return self
        layers = tuple(run.until(steps) for run in self.layers)
        return NetworkRun(self.network, self.inputs[:steps], layers, self.top[:steps])

    def finite_steps(self) -> Array:
        """For each column of the batch, how many steps pass before a value overflows."""
        finite = np.ones((len(self), self.top.shape[-1]), bool)
        for run in self.layers:
            now = run.now()
            for values in (now.sums, *(getattr(now, name) for name in run.layer.states)):
                finite &= in_text_order(run.layer, np.isfinite(values).all(axis=1))
        steps: Array = np.logical_and.accumulate(finite).sum(axis=0)
        return steps


def _side_by_side(runs: Sequence[LayerRun]) -> Array:
    hidden = [in_text_order(run.layer, run.record.hidden_state[1:]) for run in runs]
    return hidden[0] if len(hidden) == 1 else np.concatenate(hidden, axis=1)
