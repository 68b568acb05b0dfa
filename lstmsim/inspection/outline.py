"""A model's parts in plain words, from its input to its output."""

from collections.abc import Sequence

from lstmsim.cells import described
from lstmsim.cells.glossary import function_text
from lstmsim.model.model import Model
from lstmsim.model.summary import Summary
from lstmsim.model.trace import Trace
from lstmsim.nn.cell import Layer
from lstmsim.nn.operations import Activate, Dense, Operation
from lstmsim.support.language import phrase, tr

_TITLES = {
    "rescale": phrase("Normalisation, by stored values"),
    "layer-norm": phrase("Layer normalisation"),
    "mean": phrase("Mean over time"),
    "max": phrase("Maximum over time"),
    "attention": phrase("Attention"),
    "final-states": phrase("Each direction's final state"),
}


def parts(model: Model) -> list[tuple[str, str]]:
    """Each part's name, as its file has it where there is one, and what it is."""
    network = model.network
    numbered = tuple(tr("layer {number}", number=n + 1) for n in range(len(network.levels)))
    summary = model.about.summary or Summary("", numbered)
    found = [(tr("Input"), model.reader.outline())]
    if model.one_hot:
        found[0] = (found[0][0], tr("{input}, as one-hot vectors", input=found[0][1]))
    elif network.embedding is not None:
        rows, width = network.embedding.shape
        text = tr("Embedding: {rows:,} tokens, {width} numbers each", rows=rows, width=width)
        found.append((summary.embedding or tr("embedding"), text))
    for depth, (name, level) in enumerate(zip(summary.layers, network.levels, strict=False)):
        found += [*_rows(network.between.get(depth, ())), (name, _level(level))]
    if head := network.head:
        output = Dense(head.weight, head.bias, label=summary.head or tr("Output"))
        *rows_before, (name, last) = _rows((*head.before, output, *head.after))
        if head.activation != "linear":
            through = function_text(head.activation)
            last = tr("{layer}, through {name}", layer=last, name=through)
        found += [*rows_before, (name, last)]
    return found


def _rows(chain: Sequence[Operation]) -> list[tuple[str, str]]:
    """An activation shares the row of the layer before it."""
    rows: list[tuple[str, str]] = []
    for operation in chain:
        if isinstance(operation, Activate) and rows:
            name, layer = rows[-1]
            rows[-1] = name, tr("{layer}, through {name}", layer=layer, name=title(operation))
        else:
            rows.append((operation.label, title(operation)))
    return rows


def title(operation: Operation) -> str:
    match operation:
        case Dense(weight=weight):
            return tr("Dense layer, {count:,} wide", count=len(weight))
        case Activate(function=function):
            return function_text(function)
    return tr(_TITLES[operation.kind])


def _level(level: tuple[Layer, ...]) -> str:
    layer = described(level[0])
    traits = [tr("{cell}: {units} units", cell=tr(layer.title), units=layer.units)]
    if level[-1].reverse:
        traits.append(tr("both directions") if len(level) == 2 else tr("right to left"))
    if layer.activation != "tanh":
        traits.append(function_text(layer.activation))
    if layer.gate_activation != "sigmoid":
        traits.append(tr("hard sigmoid gates"))
    if layer.variant:
        traits.append(tr(layer.variant))
    if any(each.start for each in level):
        traits.append(tr("with a start state"))
    return ", ".join(traits)


def layer_titles(trace: Trace) -> list[str]:
    """A name for each of the trace's layers."""
    network = trace.run.network
    forward = phrase("Layer {depth}, forward") if network.reads_ahead else phrase("Layer {depth}")
    return [
        tr(phrase("Layer {depth}, backward") if layer.reverse else forward, depth=depth)
        for depth, level in enumerate(network.levels, 1)
        for layer in level
    ]
