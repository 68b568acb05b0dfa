"""The modules in a file that holds only weights, before it is known how they connect."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap, takewhile
from operator import eq

import numpy as np

from lstmsim.cells import GRU, LSTM, RNN
from lstmsim.formats.importers.findings import MAX_PARTS, Findings, Stored
from lstmsim.nn.cell import Layer
from lstmsim.nn.operations import Activate, Dense, LayerNorm, Operation, Rescale

Levels = list[tuple[Layer, ...]]

CELL_WITH_BLOCKS: dict[float, type[Layer]] = {4: LSTM, 3: GRU, 1: RNN}
_EMBEDDING_NAME = re.compile(r"emb|wte|lookup|lut|token|^(.*\.)?encoder$", re.IGNORECASE)

USUAL_ACTIVATIONS: Mapping[str, Activate | None] = {
    "relu": Activate("relu"),
    "none": None,
    "tanh": Activate("tanh"),
    "sigmoid": Activate("sigmoid"),
    "gelu": Activate("gelu"),
    "leaky_relu": Activate("leaky_relu", 0.01),
    "elu": Activate("elu", 1.0),
    "selu": Activate("selu"),
    "silu": Activate("silu"),
}


@dataclass(frozen=True, eq=False)
class Recurrent:
    name: str
    inputs: int
    outputs: int
    build: Callable[[Findings], Levels]


@dataclass(frozen=True, eq=False)
class Part:
    """Any other module."""

    name: str
    sizes: frozenset[int]
    """The length of every axis of its tensors."""
    matrix: Stored | None = None
    """As PyTorch holds it, if the module could be an embedding or a dense layer."""
    bias: Stored | None = None
    is_embedding: bool | None = None
    """None where the file does not tell a dense layer without a bias from an embedding."""
    norm: tuple[Stored, ...] = ()
    """A normalisation's weight and bias, and for one over batches its mean and variance."""
    epsilon: float = 1e-5
    followed_by: tuple[Activate, ...] | None = None
    """The activations between it and the next module with weights, where the file tells."""

    @property
    def inputs(self) -> int | None:
        """None unless it is a dense layer, an embedding or a normalisation."""
        weight = self.matrix or next(iter(self.norm), None)
        return weight.shape[-1] if weight else None

    @property
    def outputs(self) -> int | None:
        weight = self.matrix or next(iter(self.norm), None)
        return weight.shape[0] if weight else None

    @property
    def looks_like_embedding(self) -> bool:
        if self.is_embedding is None:
            return bool(self.matrix and not self.bias and _EMBEDDING_NAME.search(self.name))
        return self.is_embedding

    def operation(self, findings: Findings) -> Operation:
        if self.matrix:
            weight = findings.read(self.matrix)
            bias = findings.read(self.bias) if self.bias else np.zeros_like(weight[:, 0])
            return Dense(weight, bias, label=self.name)
        weight, bias, *statistics = map(findings.read, self.norm)
        if not statistics:
            return LayerNorm(weight, bias, self.epsilon, label=self.name)
        mean, variance = statistics
        rescale = Rescale(weight, bias, label=self.name)
        return rescale.after_standardising(mean, variance, self.epsilon)


@dataclass(frozen=True)
class Hints:
    """What the kind of file, or its list of layers without weights, tells of the connections."""

    reads: tuple[str, ...] = ("each-step", "final-states", "mean", "max")
    """How the head may read the states, the likeliest first."""
    activations: Mapping[str, Activate | None] = field(default_factory=lambda: USUAL_ACTIVATIONS)
    """What may stand between two dense layers, the likeliest first."""
    activations_in_front: tuple[str, ...] = ("none", "relu", "tanh")
    """Which of those may stand before the head's first layer."""
    norm_orders: tuple[str, ...] = ("norm-first", "activation-first")
    softmax: bool = False
    stacked: bool | None = None
    """Whether nothing without weights parts the recurrent modules, where the file tells."""
    unknown_layers: tuple[str, ...] = ()
    """Layers without weights that may belong to the head, so that none is attached unasked."""
    rules_out_head: bool = False


@lru_cache(MAX_PARTS)
def numbering(name: str) -> tuple[str, int]:
    """`lstm`, `lstm2` and `gru_3` as the first, second and third of one series."""
    number = re.findall(r"\d{1,9}", name)
    return re.sub(r"lstm|gru|(simple_)?rnn|[\d_]", "", name.lower()), int((number or [-1])[-1])


def in_order(parts: Sequence[Part]) -> list[Part]:
    return sorted(parts, key=lambda part: numbering(part.name))


def nearness(part: Part, modules: Sequence[Recurrent]) -> int:
    """How many steps of its path, such as `decoder.out`, it shares with one of the modules."""
    paths = (zip(part.name.split("."), module.name.split("."), strict=False) for module in modules)
    return max((len(list(takewhile(bool, starmap(eq, path)))) for path in paths), default=-1)


def joined(modules: Sequence[Part | Recurrent]) -> str:
    return "+".join(module.name for module in modules)
