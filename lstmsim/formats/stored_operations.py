"""How the model file holds the operations outside the recurrent layers."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Annotated, Any

import msgspec

from lstmsim.nn import operations as ops
from lstmsim.nn.activations import FunctionName
from lstmsim.nn.attention import Attention
from lstmsim.nn.operations import Chain, Operation
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

OPERATIONS: dict[str, type[Operation]] = {
    each.kind: each
    for each in (
        *(ops.Dense, ops.Rescale, ops.LayerNorm, ops.Activate),
        *(ops.MeanOverTime, ops.MaxOverTime, ops.FinalStates, Attention),
    )
}


class OperationKind(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An operation without its tensors. Each kind takes the settings that it has fields for."""

    kind: str
    label: str = ""
    function: FunctionName = "linear"
    alpha: float = 0.0
    epsilon: Annotated[float, msgspec.Meta(ge=0)] = 0.0
    frozen: bool = False
    forward_units: Annotated[int, msgspec.Meta(ge=0)] = 0


def describe(operations: Sequence[Operation]) -> tuple[OperationKind, ...]:
    return tuple(
        OperationKind(each.kind, **{name: getattr(each, name) for name in _settings(type(each))})
        for each in operations
    )


def assemble(
    kinds: Sequence[OperationKind], tensors: Mapping[str, Array], prefix: str, start: int = 0
) -> tuple[Operation, ...]:
    made = []
    for index, stored in enumerate(kinds, start):
        if (operation := OPERATIONS.get(stored.kind)) is None:
            raise InputError(tr("There is no layer of the kind {kind}.", kind=quoted(stored.kind)))
        values: dict[str, Any] = {name: getattr(stored, name) for name in _settings(operation)}
        values |= {name: tensors[f"{prefix}_{index}.{name}"] for name in operation.tensors}
        made.append(operation(**values))
    return tuple(made)


def add_shapes(chain: Chain, width: int, shapes: dict[str, tuple[int, ...]]) -> int:
    """Note the shapes that its tensors need after an input of this width. Return its output's."""
    for name, operation in chain.items():
        shapes |= {f"{name}.{tensor}": shape for tensor, shape in operation.shapes(width).items()}
        width = operation.width(width)
    return width


def _settings(operation: type[Operation]) -> list[str]:
    return [field.name for field in fields(operation) if field.name not in operation.tensors]
