"""One Keras layer's weights, rearranged as the engine holds them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lstmsim.cells import GRU
from lstmsim.formats.importers.findings import Findings, Stored, check_units, misshapen
from lstmsim.formats.importers.parts import CELL_WITH_BLOCKS
from lstmsim.nn.cell import Layer
from lstmsim.support.arrays import Array


class AddressPart(NamedTuple):
    name: str
    slot: str
    """The layer's class and how many of that class precede it, as in `lstm_1`."""


Address = tuple[AddressPart, ...]
"""The way to a layer through the models that are nested round it."""


def cell_of(weights: Sequence[Stored]) -> type[Layer] | None:
    """The cell that has a kernel, a recurrent kernel and perhaps a bias of these shapes."""
    if len(weights) not in (2, 3) or any(len(w.shape) != 2 or 0 in w.shape for w in weights[:2]):
        return None
    units, columns = weights[1].shape
    biases = ((columns,), (2, columns), (2 * columns,))
    if weights[0].shape[1] != columns or any(bias.shape not in biases for bias in weights[2:]):
        return None
    return CELL_WITH_BLOCKS.get(columns / units)


def is_cudnn(weights: Sequence[Stored]) -> bool:
    return len(weights) == 3 and weights[2].shape == (2 * weights[1].shape[1],)


def recurrent(name: str, weights: Sequence[Stored], findings: Findings) -> Layer:
    """The layer with the default activations. A GRU with two biases resets after the product."""
    if (cell := cell_of(weights)) is None:
        raise misshapen(name)
    check_units(name, weights[1].shape[0])
    kernel, recurrent_kernel, *bias = (findings.read(tensor) for tensor in weights)
    gates, columns = len(cell.blocks), kernel.shape[1]
    order = (1, 0, 2) if cell is GRU else range(gates)  # Keras has the update gate first

    def blocks(array: Array) -> list[Array]:
        return [np.split(array, gates, axis=-1)[block] for block in order]

    if is_cudnn(weights):
        # CuDNN holds each gate's matrix as PyTorch does; Keras only gave it its own shape.
        findings.note("cudnn")
        matrices = [
            [m.reshape(m.shape[::-1]) for m in blocks(k)] for k in (kernel, recurrent_kernel)
        ]
    else:
        matrices = [[m.T for m in blocks(k)] for k in (kernel, recurrent_kernel)]
    biases = np.zeros((2, columns), kernel.dtype)
    for found in bias:
        biases[: found.size // columns] = found.reshape(-1, columns)
    input_bias, hidden_bias = np.hstack(blocks(biases))
    layer = cell(np.vstack(matrices[0]), np.vstack(matrices[1]), input_bias, hidden_bias)
    if isinstance(layer, GRU):
        return replace(layer, reset_after=not bias or bias[0].size > columns)
    return layer
