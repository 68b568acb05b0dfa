"""The words at the left of the Network picture's rows."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.inspection.outline import layer_titles, title
from lstmsim.model.readers import Vocabulary
from lstmsim.network.functions import FUNCTIONS
from lstmsim.support.language import tr
from lstmsim.support.notation import rewrite_text
from lstmsim.worked.lines import written
from lstmsim.worked.products import has_embedding
from lstmsim.worked.unrolled import Unrolled
from lstmsim_ui.diagrams.network_layout import MARGIN, Band, NetworkLayout
from lstmsim_ui.diagrams.number_grids import draw_colours
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, text_width


def draw_labels(painter: QPainter, picture: Unrolled, layout: NetworkLayout) -> None:
    unit, room, has_scale = layout.unit, (MARGIN - 0.15) * layout.unit, False
    for band, (top, bottom) in layout.bands.items():
        lines = [line for line in _words(picture, band) if line]
        y = (top + bottom) / 2 - unit * 0.38 * (len(lines) - 1)
        is_strip = band.kind == "layer" and (
            picture.trace.layers[band.number].cell.units > layout.plan.most_numbers
        )
        needs_scale = is_strip and not has_scale
        y -= unit * 0.38 * needs_scale
        for index, line in enumerate(lines):
            size = layout.font_size * (0.86 if index else 1)
            size *= max(min(room / text_width(line, size), 1), 0.8)
            role = "gradient" if "∂" in line else "muted" if index else "text"
            draw_text(painter, line, 0, y, role, int(size), most=room)
            y += unit * 0.76
        if needs_scale:
            has_scale = True
            _draw_scale(painter, picture.backward.peak if picture.backward else 1, y, layout)


def _draw_scale(painter: QPainter, level: float, y: float, layout: NetworkLayout) -> None:
    size, unit = layout.font_size * 0.75, layout.unit
    low = draw_text(painter, written(-level, 1), 0, y, "muted", size)
    bar = QRectF(low.right() + 3, y - unit * 0.16, unit * 1.8, unit * 0.32)
    draw_colours(painter, bar, np.linspace(-1, 1, 15)[None], 1)
    draw_text(painter, written(level, 1), bar.right() + 3, y, "muted", size)


def _words(picture: Unrolled, band: Band) -> tuple[str, ...]:
    trace, backward = picture.trace, picture.backward
    model, network = trace.model, trace.run.network
    match band.kind:
        case "token":
            return (tr("reads"),)
        case "input":
            count = network.layers[0].inputs
            kind = tr("one-hot, {count:,}", count=count) if model.one_hot else ""
            kind = tr("embedding, {count:,}", count=count) if has_embedding(trace) else kind
            return "∂L/∂x" if backward and not model.one_hot else tr("input x"), kind
        case "layer":
            cell = network.layers[band.number]
            size = tr("{cell}: {units} units", cell=tr(cell.title), units=cell.units)
            size = tr("{cell}: 1 unit", cell=tr(cell.title)) if cell.units == 1 else size
            name = tr("hidden state") if len(cell.states) == 1 else tr("states")
            name = layer_titles(trace)[band.number] if len(network.layers) > 1 else name
            gradients = ", ".join(f"∂L/∂{state[0]}" for state in reversed(cell.states))
            return name, rewrite_text(gradients, theme.look().notation) if backward else size
        case "output":
            return _output_name(picture), _output_kind(picture)
        case "loss":
            kind = tr("−ln p(target)") if model.labels else tr("squared error")
            total = tr("sum L = {loss}", loss=written(backward.loss)) if backward else ""
            return tr("loss"), total or kind
    return ()


def _output_name(picture: Unrolled) -> str:
    model = picture.trace.model
    if isinstance(model.reader, Vocabulary) and model.predicts_tokens:
        return tr("next word") if model.reader.unit == "words" else tr("next character")
    return tr("output")


def _output_kind(picture: Unrolled) -> str:
    model, head = picture.trace.model, picture.trace.run.network.head
    assert head
    if picture.backward:
        return tr("∂L/∂logits") if model.labels else tr("∂L/∂sum")
    steps = [title(operation) for operation in head.after]
    if picture.settings.logits and head.activation != "linear":
        steps.append(tr("logits"))
    elif head.activation != "linear":
        steps.append("softmax" if head.activation == "softmax" else FUNCTIONS[head.activation].text)
    scaled = not model.labels and model.unscaled(np.full(head.outputs, 0.5))[0] != 0.5
    return ", ".join([*steps, tr("scaled")] if scaled else steps)
