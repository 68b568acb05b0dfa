"""New networks: their structure, and how their weights are drawn."""

import math
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from lstmsim.cells import CELLS, LSTM, CellName
from lstmsim.nn.attention import Attention
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, Operation
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import exact, phrase, tr
from lstmsim.support.limits import MAX_LAYERS, MAX_TOKENS, MAX_UNITS
from lstmsim.support.options import Option, check_options

Initialisation = Literal["pytorch", "orthogonal", "identity"]
INITIALISATIONS: dict[Initialisation, str] = {
    "pytorch": phrase("PyTorch default"),
    "orthogonal": phrase("orthogonal"),
    "identity": phrase("identity"),
}
CELL_TITLES = {name: cell.title for name, cell in CELLS.items()}
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU"}


class Design(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cell: Annotated[CellName, Option("Cell", "The kind of cell.", choices=CELL_TITLES)] = LSTM.name
    units: Annotated[int, Option("Units", "The hidden units in each layer.", (1, MAX_UNITS))] = 16
    layers: Annotated[int, Option("Layers", "How many layers are stacked.", (1, MAX_LAYERS))] = 1
    initialisation: Annotated[
        Initialisation,
        Option("Initialisation", "How the recurrent weights start.", choices=INITIALISATIONS),
    ] = "pytorch"
    """All other weights are drawn as PyTorch draws them."""
    gain: Annotated[
        float,
        Option("Recurrent gain", "Scales the first recurrent weights.", (0, 100), 2, loose=True),
    ] = 1.0
    forget_bias: Annotated[
        float | None,
        Option("Forget bias", "The first bias of the memory's gate.", (-20, 20), 1, loose=True),
    ] = None
    """None leaves it as drawn."""
    activation: Annotated[
        Literal["tanh", "relu"],
        Option("Activation", "The function that gives the new state.", choices=ACTIVATIONS),
    ] = "tanh"
    chrono: Annotated[
        int,
        Option(
            "Chrono initialisation (a variant)",
            "Each unit starts with a memory of its own length, up to this many steps.",
            (0, MAX_TOKENS),
            zero=phrase("off"),
        ),
    ] = 0
    """Unless 0, it replaces `forget_bias`."""
    bidirectional: Annotated[
        bool, Option("Bidirectional", "Each layer also reads from right to left.")
    ] = False
    attention: Annotated[
        bool, Option("Attention", "The output layer also reads a weighted sum of earlier states.")
    ] = False

    def __post_init__(self) -> None:
        check_options(self)
        if self.attention and self.bidirectional:
            raise InputError(tr("A model can be bidirectional or have attention, but not both."))

    def start_words(self) -> list[str]:
        """Its initialisation, gain, gate bias and activation. A plain one is empty."""
        gate, bias = CELLS[self.cell].memory_gate, ""
        if gate and self.chrono:
            bias = tr("chrono {steps}", steps=self.chrono)
        elif gate and self.forget_bias is not None:
            is_forget = gate == "forget_gate"
            text = phrase("forget bias {bias}") if is_forget else phrase("keep bias {bias}")
            bias = tr(text, bias=exact(self.forget_bias))
        return [
            tr(INITIALISATIONS[self.initialisation]) * (self.initialisation != "pytorch"),
            tr("gain {gain}", gain=exact(self.gain)) * (self.gain != 1),
            bias,
            "ReLU" * (self.activation == "relu"),
        ]

    def describe(self, but: str = "") -> str:
        """How the weights are drawn, in a few words, leaving out what a name has said."""
        parts = [part for part in self.start_words() if part]
        unsaid = ", ".join(part for part in parts if part not in but)
        return unsaid if parts else tr(INITIALISATIONS["pytorch"])

    @property
    def width(self) -> int:
        """How many numbers a layer hands upwards at each step."""
        return self.units * (1 + self.bidirectional)

    def build(
        self,
        seed: int,
        inputs: int,
        vocabulary: int = 0,
        outputs: int = 0,
        output: Literal["softmax", "linear"] = "linear",
    ) -> Network:
        """A float64 network, with an embedding `inputs` wide if there is a vocabulary."""
        rng = np.random.default_rng(seed)
        widths = [inputs] + [self.width] * (self.layers - 1)
        directions = (False, True) if self.bidirectional else (False,)
        levels = tuple(tuple(self._layer(rng, w, back) for back in directions) for w in widths)
        embedding = rng.standard_normal((vocabulary, inputs)) if vocabulary else None
        read = self.width * (1 + self.attention)
        weight, bias = self._uniform(rng, outputs, read), self._uniform(rng, outputs)
        before: tuple[Operation, ...] = (FinalStates(self.units),) * self.bidirectional
        if self.attention:
            before = (Attention(self._uniform(rng, self.width, self.width)),)
        head = Head(weight, bias, output, before)
        return Network(levels, embedding, head if outputs else None)

    def _layer(self, rng: np.random.Generator, inputs: int, reverse: bool) -> Layer:
        cell = CELLS[self.cell]
        shapes = cell.shapes(inputs, self.units)
        rows = shapes.pop("hidden_weights")[0]
        tensors: dict[str, Any] = {name: self._uniform(rng, *shapes[name]) for name in shapes}
        recurrent = self.gain * np.vstack([self._recurrent(rng) for _ in cell.blocks])
        layer = cell(
            hidden_weights=recurrent[:rows], activation=self.activation, reverse=reverse, **tensors
        )
        for gate, bias in self._gate_biases(rng).items():
            layer.input_bias[layer.rows(gate)], layer.hidden_bias[layer.rows(gate)] = bias, 0
        return layer

    def _gate_biases(self, rng: np.random.Generator) -> dict[str, Array | float]:
        cell = CELLS[self.cell]
        biases: dict[str, Array | float] = {}
        if cell.memory_gate and self.chrono:
            # A gate with bias ln T forgets in about T steps. Tallec and Ollivier (2018) draw T
            # evenly. This variant draws the bias evenly, so more units have a short memory.
            biases[cell.memory_gate] = rng.uniform(0, math.log(self.chrono), self.units)
            if cell.write_gate:
                biases[cell.write_gate] = -biases[cell.memory_gate]
        elif cell.memory_gate and self.forget_bias is not None:
            biases[cell.memory_gate] = self.forget_bias
        return biases

    def _recurrent(self, rng: np.random.Generator) -> Array:
        if self.initialisation == "identity":
            return np.eye(self.units)
        if self.initialisation == "orthogonal":
            q, r = np.linalg.qr(rng.standard_normal((self.units, self.units)))
            orthogonal: Array = q * np.sign(np.diag(r))
            return orthogonal
        return self._uniform(rng, self.units, self.units)

    def _uniform(self, rng: np.random.Generator, *shape: int) -> Array:
        return rng.uniform(-1, 1, shape) / math.sqrt(self.units)
