"""A model's parts in plain words, from its input to its output."""

from lstmsim.cells import Layer
from lstmsim.cells.activations import ACTIVATIONS
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, TokenIds, Vocabulary
from lstmsim.model.summary import Summary
from lstmsim.model.trace import Trace
from lstmsim.network.head import Head
from lstmsim.support.language import phrase, tr


def parts(model: Model) -> list[tuple[str, str]]:
    """Each part's name, as its file has it where there is one, and what it is."""
    network = model.network
    numbered = tuple(tr("layer {number}", number=n + 1) for n in range(len(network.levels)))
    summary = model.about.summary or Summary("", numbered)
    found = [(tr("Input"), _input(model))]
    if network.embedding is not None:
        rows, width = network.embedding.shape
        text = tr("Embedding: {rows:,} tokens, {width} numbers each", rows=rows, width=width)
        found.append((summary.embedding or tr("embedding"), text))
    found += zip(summary.layers, map(_level, network.levels), strict=False)
    if network.head:
        found.append((summary.head or tr("Output"), _output(network.head)))
    return found


def _input(model: Model) -> str:
    match reader := model.reader:
        case Numbers(offset=(0,), scale=(1,)):
            return tr("Numbers, {width} a step, unscaled", width=reader.width)
        case Numbers():
            return tr("Numbers, {width} a step, scaled", width=reader.width)
        case TokenIds():
            return tr("Token ids from 0 to {last:,}, with no vocabulary", last=reader.size - 1)
        case Vocabulary(unit="words"):
            return tr("Words, from a vocabulary of {count:,}", count=len(reader.tokens))
        case Vocabulary():
            return tr("Characters, from a vocabulary of {count:,}", count=len(reader.tokens))
    return tr("Any text")


def _level(level: tuple[Layer, ...]) -> str:
    layer = level[0]
    traits = [tr("{cell}: {units} units", cell=tr(layer.title), units=layer.units)]
    if level[-1].reverse:
        traits.append(tr("both directions") if len(level) == 2 else tr("right to left"))
    if layer.activation != "tanh":
        traits.append(layer.squash.text)
    if layer.gate_activation != "sigmoid":
        traits.append(tr("hard sigmoid gates"))
    if layer.variant:
        traits.append(tr(layer.variant))
    if any(each.start for each in level):
        traits.append(tr("with a start state"))
    return ", ".join(traits)


def _output(head: Head) -> str:
    if head.activation == "linear":
        return tr("Output layer, {count:,} wide", count=head.outputs)
    name = "softmax" if head.activation == "softmax" else ACTIVATIONS[head.activation].text
    return tr("Output layer, {count:,} wide, through {name}", count=head.outputs, name=name)


def layer_titles(trace: Trace) -> list[str]:
    """A name for each of the trace's layers."""
    network = trace.run.network
    forward = phrase("Layer {depth}, forward") if network.reads_ahead else phrase("Layer {depth}")
    return [
        tr(phrase("Layer {depth}, backward") if layer.reverse else forward, depth=depth)
        for depth, level in enumerate(network.levels, 1)
        for layer in level
    ]
