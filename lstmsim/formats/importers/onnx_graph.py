"""Following values through an ONNX graph.

Exporters wrap each layer in transposes, reshapes and slices of their own. To see through them,
every element that a layer yields is given a label, and the operators that only move elements
are run on those labels. Where they arrive shows exactly what the next layer reads.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from lstmsim.formats.files import check_size
from lstmsim.formats.importers.findings import MAX_FILE_BYTES, Stored, outside_folder
from lstmsim.formats.model_file import MAX_WEIGHTS, check_weights
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Shape = tuple[int, ...]

# The first input of each is moved; any others say where to. Concat moves all of its inputs.
MOVES = {
    *("Cast", "Concat", "Dropout", "Expand", "Flatten", "Gather", "Identity", "Reshape"),
    *("ReverseSequence", "Slice", "Split", "Squeeze", "Tile", "Transpose", "Unsqueeze"),
}
# Exporters compute shapes, and sometimes weights, from constants with these.
_FOLDED = MOVES | {
    *("Add", "ConstantOfShape", "Div", "Equal", "Max", "Min", "Mod", "Mul", "Neg", "Range"),
    *("Sub", "Where"),
}

ANY_LENGTH = 5
"""Stands for an axis that the graph leaves open."""

_MOST_LABELS = 2**24


@dataclass(frozen=True)
class GraphValue:
    """A constant has `numbers`. Any other value has `labels`, if it could be followed."""

    shape: Shape | None = None
    element_type: int = onnx.TensorProto.FLOAT
    numbers: Array | None = None
    labels: Array | None = None

    @staticmethod
    def constant(numbers: Array) -> "GraphValue":
        return GraphValue(numbers.shape, helper.np_dtype_to_tensor_dtype(numbers.dtype), numbers)


class Graph(dict[str, GraphValue]):
    """A graph's nodes, and what is known of each of its values, by name."""

    def __init__(
        self, model: onnx.ModelProto, folder: Path, opened: tuple[str, int] | None = None
    ) -> None:
        """`opened` is an input and an axis to take as open, whatever length the file gives it."""
        graph = model.graph
        self.opset = max(s.version for s in model.opset_import if s.domain in ("", "ai.onnx"))
        self.nodes = list(graph.node)
        self.inputs = {v.name for v in graph.input} - {t.name for t in graph.initializer}
        self.outputs = [value.name for value in graph.output]
        self.makers = {name: node for node in self.nodes for name in node.output}
        self.opened, self._folder = opened, folder.resolve()
        self._labelled = self._folded = declared = 0
        for tensor in graph.initializer:
            check_weights(declared := declared + math.prod(tensor.dims), tensor.name)
        for tensor in graph.initializer:
            self[tensor.name] = GraphValue.constant(self._numbers(tensor))
        for given in graph.input:
            if given.name in self.inputs:
                shape = _shape(given.type, ANY_LENGTH)
                if shape and opened and opened[0] == given.name:
                    shape = (*shape[: opened[1]], ANY_LENGTH, *shape[opened[1] + 1 :])
                self[given.name] = GraphValue(shape, given.type.tensor_type.elem_type)
                self.label(given.name)

    def __missing__(self, name: str) -> GraphValue:
        return GraphValue()

    def stored(self, name: str) -> Stored:
        return Stored(name, self[name].shape or (), lambda: self[name].numbers)

    def origins(self, name: str) -> set[str]:
        """The values whose elements are moved into this one."""
        found, pending, seen = set(), [name], set()
        while pending:
            if (name := pending.pop()) in seen:
                continue
            seen.add(name)
            node = self.makers.get(name)
            if node and node.op_type in MOVES and self[name].numbers is None:
                pending += node.input[: _moved(node)]
            else:
                found.add(name)
        return found

    def is_float(self, name: str) -> bool:
        kind = onnx.TensorProto.DataType.Name(self[name].element_type)
        return "FLOAT" in kind or kind == "DOUBLE"

    def is_zero(self, name: str) -> bool:
        numbers, node = self[name].numbers, self.makers.get(name)
        if node and node.op_type == "ConstantOfShape":
            filling = attributes(node).get("value")
            return filling is None or not self._numbers(filling).any()
        return numbers is not None and not numbers.any()

    def new_labels(self, shape: Shape | None) -> Array | None:
        """Rising labels that nothing else has, unless there would be too many."""
        if shape is None or not self._affords_labels(shape):
            return None
        return np.arange(self._labelled - math.prod(shape), self._labelled).reshape(shape)

    def label(self, name: str) -> None:
        self[name] = replace(self[name], labels=self.new_labels(self[name].shape))

    def follow(self, node: onnx.NodeProto) -> None:
        """Work out what can be known of a node's outputs."""
        inputs = [self[name] for name in node.input if name]
        if node.op_type == "Constant":
            value = helper.get_attribute_value(node.attribute[0])
            numbers = self._numbers(value) if isinstance(value, onnx.TensorProto) else value
            self[node.output[0]] = GraphValue.constant(np.asarray(numbers))
            return
        if node.op_type == "Shape" and inputs[0].shape is not None:
            axes = slice(*(attributes(node).get(key) for key in ("start", "end")))
            self[node.output[0]] = GraphValue.constant(np.array(inputs[0].shape[axes], np.int64))
            return
        outputs = self._infer(node)
        self.update(outputs)
        if len(outputs) < len(node.output) or any(v.shape is None for v in outputs.values()):
            return
        if node.op_type in _FOLDED and all(value.numbers is not None for value in inputs):
            self._fold(node, inputs, outputs)
        elif node.op_type in MOVES:
            self._move(node, inputs, outputs)

    def _fold(
        self, node: onnx.NodeProto, inputs: list[GraphValue], outputs: dict[str, GraphValue]
    ) -> None:
        # Weights are sliced, joined and reshaped, so each may be copied a few times.
        self._folded += sum(math.prod(value.shape or ()) for value in outputs.values())
        check_weights(self._folded // 4, node.name or node.op_type)
        results = self.evaluate(node, [value.numbers for value in inputs])
        self.update(zip(node.output, map(GraphValue.constant, results), strict=True))

    def _move(
        self, node: onnx.NodeProto, inputs: list[GraphValue], outputs: dict[str, GraphValue]
    ) -> None:
        moved = _moved(node)
        arrays = [v.labels for v in inputs[:moved]] + [v.numbers for v in inputs[moved:]]
        if any(array is None for array in arrays):
            return
        if node.op_type in ("Cast", "Dropout", "Identity"):
            results: Sequence[Array | None] = arrays[:1]
        elif all(self._affords_labels(value.shape or ()) for value in outputs.values()):
            results = self.evaluate(node, arrays)
        else:
            return
        for (name, value), labels in zip(outputs.items(), results, strict=False):
            self[name] = GraphValue(value.shape, value.element_type, labels=labels)

    def _affords_labels(self, shape: Shape) -> bool:
        count = math.prod(shape)
        if not 0 < count <= _MOST_LABELS or self._labelled + count > MAX_WEIGHTS:
            return False
        self._labelled += count
        return True

    def evaluate(self, node: onnx.NodeProto, arrays: Sequence[Array | None]) -> list[Array]:
        feeds = dict(zip(filter(None, node.input), arrays, strict=True))
        untyped = helper.make_empty_tensor_value_info
        inputs, outputs = ([untyped(name) for name in names] for names in (feeds, node.output))
        graph = helper.make_graph([node], "node", inputs, outputs)
        # The reference takes an older BatchNormalization with a momentum to be in training.
        opset = 15 if node.op_type == "BatchNormalization" else self.opset
        results: Any = ReferenceEvaluator(graph, opsets={"": opset}).run(None, feeds)
        return [np.asarray(result) for result in results]

    def _infer(self, node: onnx.NodeProto) -> dict[str, GraphValue]:
        """The outputs' shapes, which are known before any memory is spent on them."""
        inputs = {name: self[name] for name in node.input if name}
        types = {
            n: helper.make_tensor_type_proto(v.element_type, v.shape) for n, v in inputs.items()
        }
        small = {
            name: numpy_helper.from_array(value.numbers)
            for name, value in inputs.items()
            if value.numbers is not None and value.numbers.size <= 16
        }
        try:
            schema = onnx.defs.get_schema(node.op_type, self.opset, node.domain)
            opsets = [helper.make_opsetid("", self.opset)]
            found = onnx.shape_inference.infer_node_outputs(
                schema, node, types, small, None, opsets
            )
        except _UNKNOWABLE:
            return {}
        return {
            name: GraphValue(_shape(found[name], None), found[name].tensor_type.elem_type)
            for name in node.output
            if name in found
        }

    def _numbers(self, tensor: onnx.TensorProto) -> Array:
        check_weights(math.prod(tensor.dims), tensor.name)
        for entry in tensor.external_data:
            if entry.key == "location":
                target = (self._folder / entry.value).resolve()
                if not target.is_relative_to(self._folder):
                    raise outside_folder(tensor.name)
                if not target.is_file():
                    raise InputError(
                        tr("Its weights are in {name}, which is not beside it.", name=entry.value)
                    )
                check_size(target, MAX_FILE_BYTES)
        return numpy_helper.to_array(tensor, str(self._folder))


_UNKNOWABLE = (
    onnx.defs.SchemaError,
    onnx.shape_inference.InferenceError,
    onnx.checker.ValidationError,
)


def attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}


def _moved(node: onnx.NodeProto) -> int:
    return len(node.input) if node.op_type == "Concat" else 1


def _shape(declared: onnx.TypeProto, open_length: int | None) -> Shape | None:
    if not declared.tensor_type.HasField("shape"):
        return None
    lengths = [
        axis.dim_value if axis.HasField("dim_value") and axis.dim_value >= 0 else open_length
        for axis in declared.tensor_type.shape.dim
    ]
    return None if None in lengths else tuple(length or 0 for length in lengths)
