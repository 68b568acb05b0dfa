"""What an imported network's outputs stand for: tokens, classes, or numbers in some unit."""

from dataclasses import replace

import msgspec
import numpy as np

from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.side_files import SideFiles, classes_within
from lstmsim.model.about import Goal
from lstmsim.model.answers import class_count, with_classes
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.summary import NONE
from lstmsim.nn.head import Head, OutputActivation
from lstmsim.nn.operations import Activate, Rescale
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

# Models often leave their softmax or sigmoid to the loss, so a linear head may have one.
_MEANINGS: dict[str, tuple[OutputActivation | None, Goal | None]] = {
    "next-token": ("softmax", "next-token"),
    "numbers": (None, None),
    "next-value": (None, "next-value"),
    "next-values": (None, "next-value"),
    "classes": ("softmax", None),
    "probabilities": ("sigmoid", None),
}


def interpret(model: Model, findings: Findings, side: SideFiles) -> Model:
    classes = side.classes
    if head := model.network.head:
        likely_classes = classes or _own_classes(head, findings)
        likely = _likely(model, head, side, bool(likely_classes), findings)
        # A softmax gives the same numbers whatever they are called.
        sure = head.activation == "softmax" or bool(findings.loss or side.output_scaler or classes)
        sure |= "units" in findings.wanted or (head.activation == "sigmoid" and not side.scaler)
        meaning = findings.assume("output", _options(model, head, likely), sure)
        activation, goal = _MEANINGS[meaning]
        if head.activation == "sigmoid" and not (activation or goal):
            # It only keeps a number between 0 and 1, and is not to be shown as a probability.
            head = replace(head, activation="linear", after=(*head.after, Activate("sigmoid")))
        head = replace(head, activation=activation or head.activation)
        about = msgspec.structs.replace(model.about, goal=goal)
        model = Model(replace(model.network, head=head), model.reader, about)
        if meaning == "next-values":
            columns = _input_names(model)
            first = columns.index(findings.assume("units", columns))
            model = model.with_about(horizon=head.outputs, first_forecast=first)
        classes = likely_classes if class_count(model) else classes
        is_plain = not (goal or activation or classes or model.labels)
        if (side.scaler or side.typed) and is_plain and not side.output_scaler:
            model = _in_units_of_an_input(model, head, side, findings)
    if side.output_scaler:
        model = with_output_scaling(model, side.output_scaler)
    return with_classes(model, classes)


def _own_classes(head: Head, findings: Findings) -> tuple[str, ...]:
    """The one list of names in the file that fits the outputs."""
    lists = {names for held in findings.extras for names in classes_within(held)}
    fitting = [names for names in lists if len(set(names)) == len(names) == max(head.outputs, 2)]
    return fitting[0] if len(fitting) == 1 else ()


def _likely(
    model: Model, head: Head, side: SideFiles, has_classes: bool, findings: Findings
) -> list[str]:
    """What the side files, the loss and the shapes suggest for the output, the likeliest first."""
    told = findings.likely_outputs
    if isinstance(model.reader, Vocabulary):
        told = told or findings.likely_text_outputs
    if has_classes:
        is_sigmoid = head.activation == "sigmoid" or "probabilities" in findings.likely_outputs
        return ["probabilities"] if is_sigmoid else ["classes", "probabilities"]
    if side.output_scaler or "units" in findings.wanted:
        return ["numbers"]
    fits_input = head.outputs == model.network.layers[0].inputs
    forecast = ["next-value"] * (fits_input and findings.loss != "classification")
    if side.scaler and forecast:
        return forecast
    if head.activation == "sigmoid" and findings.loss != "regression":
        return ["probabilities"]
    return [*told, *forecast]


def _options(model: Model, head: Head, likely: list[str]) -> list[str]:
    linear, softmax, sigmoid = (head.activation == f for f in ("linear", "softmax", "sigmoid"))
    embedding, inputs = model.network.embedding, model.network.layers[0].inputs
    fits_tokens = embedding is not None and head.outputs == len(embedding)
    is_verdict = sigmoid and embedding is not None and likely == ["probabilities"]
    possible = {
        "next-token": fits_tokens and (linear or softmax),
        "numbers": not (softmax or is_verdict),
        "next-value": not softmax and embedding is None and head.outputs <= inputs,
        "next-values": not softmax and isinstance(model.reader, Numbers) and head.outputs > 1,
        "classes": softmax or (linear and head.outputs > 1),
        "probabilities": linear or sigmoid,
    }
    return [option for option in (*likely, *possible) if possible[option]]


def _input_names(model: Model) -> tuple[str, ...]:
    return model.reader.columns or tuple(str(n + 1) for n in range(model.reader.numbers_per_step))


def _in_units_of_an_input(model: Model, head: Head, side: SideFiles, findings: Findings) -> Model:
    """A forecast of one column among several, or of several steps of the only column."""
    reader = model.reader
    assert isinstance(reader, Numbers)
    columns = _input_names(model)
    likely = side.scaler and side.scaler.width == 1 < head.outputs and head.activation == "linear"
    answer = findings.assume("units", (*columns, NONE) if likely else (NONE, *columns))
    if answer == NONE:
        return model
    index = columns.index(answer)
    offset, scale = (values[index % len(values)] for values in (reader.offset, reader.scale))
    return with_output_scaling(model, Numbers(1, (offset,), (scale,)))


def with_output_scaling(model: Model, scaler: Numbers) -> Model:
    head = model.network.head
    if head is None or model.labels:
        raise InputError(tr("This model's output is not a number, so there is nothing to scale."))
    if scaler.width not in (1, head.outputs):
        raise InputError(
            tr(
                "The scaler has {count:,} column(s), but the model has {outputs:,} output(s).",
                count=scaler.width,
                outputs=head.outputs,
            )
        )
    if model.about.horizon > 1:
        return _in_the_scale_of_its_input(model, head, scaler)
    # In units of its own, the output can no longer be held against the next input.
    return model.with_about(output_scaling=scaler, goal=None)


def _in_the_scale_of_its_input(model: Model, head: Head, scaler: Numbers) -> Model:
    """A forecast is fed back in, so a last fixed step takes it from one scaling to the other."""
    offset, one = model.unscaled(np.outer([0, 1], np.ones(head.outputs)))
    weight, bias = scaler.scale / (one - offset), (scaler.offset - offset) / (one - offset)
    if np.allclose([weight - 1, bias], 0):
        return model
    own = () if head.activation in ("linear", "softmax") else (Activate(head.activation),)
    after = (*head.after, *own, Rescale(weight, bias, frozen=True))
    head = replace(head, activation="linear", after=after)
    return replace(model, network=replace(model.network, head=head))
