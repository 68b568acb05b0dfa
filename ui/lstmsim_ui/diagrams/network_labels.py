"""The words at the left of the Network picture's rows."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.cells import described
from lstmsim.cells.glossary import function_text
from lstmsim.inspection.outline import title
from lstmsim.support.language import phrase, tr
from lstmsim.support.notation import rewrite_text
from lstmsim.what_if.weights import NAMES
from lstmsim.worked.lines import written
from lstmsim.worked.products import has_embedding
from lstmsim.worked.unrolled import Unrolled
from lstmsim_ui.diagrams.network_layout import MARGIN, Band, NetworkLayout
from lstmsim_ui.diagrams.number_grids import draw_colours
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, text_width

STAND_INS = {
    "hidden-sum": phrase("L = the sum of h"),
    "output": phrase("L = the first output"),
    "cross-entropy": phrase("L = −ln p(likeliest)"),
}
"""What is differentiated where there is no target."""


def draw_labels(painter: QPainter, picture: Unrolled, layout: NetworkLayout) -> None:
    network = picture.trace.run.network
    layers = network.layers
    for band, row in layout.bands.items():
        if band.kind != "layer":
            _draw_lines(painter, _words(picture, band), row, layout)
            continue
        cell = described(layers[band.number])
        size = tr("{cell}: {units} units", cell=tr(cell.title), units=cell.units)
        size = tr("{cell}: 1 unit", cell=tr(cell.title)) if cell.units == 1 else size
        rows = layout.state_rows(band, cell.states)
        labels: dict[tuple[str, str], tuple[float, float]] = {}
        for name, own_row in rows.items():
            below = _gradients(name) if picture.backward else "" if labels else size
            is_low = len(rows) > 1 and own_row[1] - own_row[0] < 1.6 * layout.unit
            if is_low:
                labels[below if picture.backward else tr(NAMES[name]), ""] = own_row
            else:
                labels[tr(NAMES[name]), below] = own_row
        if len(layers) > 1:
            below = _gradients(*cell.states) if picture.backward else size
            depth = tr("Layer {depth}", depth=network.depth_of(band.number) + 1)
            way = (" ←" if cell.reverse else " →") * network.reads_ahead
            labels = {(depth + way, below): row}
        for lines, own_row in labels.items():
            _draw_lines(painter, lines, own_row, layout)
    sizes = (layers[0].inputs * (not picture.trace.model.one_hot), *(cell.units for cell in layers))
    if max(sizes) > layout.plan.most_numbers:
        y = next(top for band, (top, _) in layout.bands.items() if band.kind == "token")
        y -= layout.unit * 0.3
        _draw_scale(painter, picture.backward.usual_size if picture.backward else 1, y, layout)


def _gradients(*states: str) -> str:
    return rewrite_text(", ".join(f"∂L/∂{state[0]}" for state in states), theme.look().notation)


def _draw_lines(
    painter: QPainter, lines: tuple[str, ...], row: tuple[float, float], layout: NetworkLayout
) -> None:
    lines, room = tuple(filter(None, lines)), (MARGIN - 0.15) * layout.unit
    for index, line in enumerate(lines):
        y = sum(row) / 2 + layout.unit * 0.76 * (index - (len(lines) - 1) / 2)
        size = layout.font_size * (0.86 if index else 1)
        size *= max(min(room / text_width(line, size), 1), 0.7)
        role = "gradient" if "∂" in line else "muted" if index else "text"
        draw_text(painter, line, 0, y, role, int(size), most=room)


def _draw_scale(painter: QPainter, level: float, y: float, layout: NetworkLayout) -> None:
    size, unit = layout.font_size * 0.75, layout.unit
    low = draw_text(painter, f"≤{written(-level, 1)}", 0, y, "muted", size)
    bar = QRectF(low.right() + 3, y - unit * 0.16, unit * 1.5, unit * 0.32)
    draw_colours(painter, bar, np.linspace(-1, 1, 15)[None], 1)
    draw_text(painter, f"≥{written(level, 1)}", bar.right() + 3, y, "muted", size)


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
        case "output":
            return _output_name(picture), _output_kind(picture)
        case "loss" if backward and backward.stand_in:
            return tr("no target"), rewrite_text(
                tr(STAND_INS[backward.stand_in.kind]), theme.look().notation
            )
        case "loss":
            kind = tr("−ln p(target)") if model.labels else tr("squared error")
            total = tr("sum L = {loss}", loss=written(backward.loss)) if backward else ""
            return tr("loss"), total or kind
    return ()


def _output_name(picture: Unrolled) -> str:
    model = picture.trace.model
    if model.predicts_tokens and model.reader.tokens:
        return tr("next word") if model.reader.unit == "words" else tr("next character")
    return tr("output ŷ")


def _output_kind(picture: Unrolled) -> str:
    model, head = picture.trace.model, picture.trace.run.network.head
    assert head
    if picture.backward:
        return tr("∂L/∂logits") if model.labels else tr("∂L/∂sum")
    steps = [title(operation) for operation in head.after]
    if picture.settings.logits and head.activation != "linear":
        steps.append(tr("logits"))
    elif head.activation != "linear":
        steps.append(function_text(head.activation))
    scaled = not model.labels and model.unscaled(np.full(head.outputs, 0.5))[0] != 0.5
    return ", ".join([*steps, tr("scaled")] if scaled else steps)
