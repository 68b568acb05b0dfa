"""What surrounds the Network picture's numbers: the rows' labels, the arrows and the answers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from lstmsim.cells import described
from lstmsim.cells.glossary import function_text
from lstmsim.inspection.outline import title
from lstmsim.model.losses import Target
from lstmsim.model.task_info import TaskInfo
from lstmsim.session.card_data import row_title, token_title
from lstmsim.support.language import percent, phrase, quoted, tr
from lstmsim.support.notation import rewrite_text
from lstmsim.what_if.weights import NAMES, OUTPUT
from lstmsim.worked.backward import loss_digits
from lstmsim.worked.lines import written
from lstmsim.worked.products import Place, has_embedding
from lstmsim.worked.unrolled import Answer, Unrolled
from lstmsim_ui.diagrams.network_layout import (
    MARGIN,
    OUTPUT_ROW,
    Band,
    NetworkLayout,
)
from lstmsim_ui.diagrams.number_grids import (
    draw_colours,
    draw_fitted,
    entry_box,
    entry_text,
)
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Align, draw_arrow, draw_box, draw_text, pen, text_width
from lstmsim_ui.widgets.equations import equation

Point = tuple[float, float]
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
            kind = "½(y − ŷ)²" if model.about.half_loss else kind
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


@dataclass(frozen=True)
class Wires:
    painter: QPainter
    picture: Unrolled
    layout: NetworkLayout

    def draw(self) -> None:
        bands = [band for band in self.layout.bands if band.kind != "loss"]
        depth_of = self.picture.trace.run.network.depth_of
        levels = groupby(
            bands, lambda band: depth_of(band.number) if band.kind == "layer" else band
        )
        stages = [list(level) for _, level in levels]
        for step in self.layout.columns:
            for below, above in pairwise(stages):
                self._draw_upward(step, below, above)
        draw_sideways = self._draw_loop if self.picture.settings.rolled else self._draw_recurrent
        for band in (band for band in bands if band.kind == "layer"):
            states = self.picture.trace.layers[band.number].cell.states
            for state, (top, bottom) in self.layout.state_rows(band, states).items():
                draw_sideways(band, state, top, bottom)

    def _draw_upward(self, step: int, below: list[Band], above: list[Band]) -> None:
        """The second direction's input passes the first on the right; the first's output, left."""
        trace, layout, x = self.picture.trace, self.layout, self.layout.columns[step]
        if above[0].kind == "output" and not trace.answers_at(step):
            return
        gap, side = layout.unit * 0.08, layout.cell_width / 2 + layout.unit * 0.3
        start, end = layout.bands[below[-1]][0] - gap, layout.bands[above[0]][1] + gap
        symbol, role = self._matrix_into(above[0])
        role = role if self._reaches(above[0], step) else "faint"
        self._arrow([(x, start), (x, end)], role, turned=above[0].kind != "input")
        beside = layout.unit * (0.3 if len(above) == 1 else -0.3)
        self._name(
            symbol,
            x + beside,
            start + (end - start) * 0.54,
            role,
            "left" if beside > 0 else "right",
        )
        fork = start - (start - end) * 0.12
        if len(above) > 1:
            role = "input" if self._reaches(above[1], step) else "faint"
            end = layout.bands[above[1]][1] + gap
            turn = (layout.bands[above[0]][0] + end) / 2 + layout.unit * 0.25
            near = x + layout.unit * 0.5
            way = [(x, fork), (x + side, fork), (x + side, turn), (near, turn), (near, end)]
            self._arrow(way, role, width=1.6)
        if len(below) > 1:
            role = "muted" if self._reaches(below[0], step) else "faint"
            top, near = layout.bands[below[0]][0], x - layout.unit * 0.5
            turn = (top + layout.bands[below[1]][1]) / 2
            way = [(near, top), (near, turn), (x - side, turn), (x - side, fork), (x, fork)]
            draw_arrow(self.painter, [QPointF(*point) for point in way], role, 1.6, head=False)

    def _matrix_into(self, band: Band) -> tuple[str, str]:
        """The name and the colour of the arrows that lead into a row."""
        if band.kind == "layer":
            return self._of_layer("W_x", band.number, directed=False), "input"
        if band.kind == "output":
            return "W_y", "output_layer"
        return "E" * (band.kind == "input" and has_embedding(self.picture.trace)), "muted"

    def _of_layer(self, symbol: str, layer: int, directed: bool = True) -> str:
        network = self.picture.trace.run.network
        marks = f"({network.depth_of(layer) + 1})" * (len(network.levels) > 1)
        marks += r"\leftarrow" * (directed and network.layers[layer].reverse)
        return f"{symbol}^{{{marks}}}" if marks else symbol

    def _reaches(self, band: Band, step: int) -> bool:
        picture = self.picture
        if band.kind == "layer":
            is_current = step == picture.focus.step and band.number <= picture.focus.run.layer
            return is_current or picture.state(band.number, "hidden_state", step) is not None
        if band.kind == "input":
            return picture.has_read(step)
        return picture.has_answered(step)

    def _draw_recurrent(self, band: Band, state: str, top: float, bottom: float) -> None:
        layout, own = self.layout, self.picture.trace.layers[band.number]
        by, y = -1 if own.cell.reverse else 1, (top + bottom) / 2
        stops = list(layout.columns.items())[::by]
        if own.position(stops[0][0]) or not self.picture.backward:
            stops.insert(0, (stops[0][0] - by, layout.edges[own.cell.reverse]))
        symbol, colour = self._handed_on(band, state)
        reach = by * (layout.cell_width / 2 + layout.unit * 0.06)
        for (earlier, start), (step, end) in pairwise(stops):
            reached = self._reaches(band, earlier if self.picture.backward else step)
            role, middle = colour if reached else "faint", (start + end) / 2
            if step - earlier == by:
                self._arrow([(start + reach, y), (end - reach, y)], role, 3)
                # In a low row, a second state's name would meet the arrow above it.
                below = state != "hidden_state" and bottom - top < 1.6 * layout.unit
                self._name(
                    symbol, middle, y + layout.unit * (0.45 if below else -0.62), role, "centre"
                )
            else:
                draw_text(self.painter, "• • •", middle, y, role, layout.font_size, align="centre")

    def _draw_loop(self, band: Band, state: str, top: float, bottom: float) -> None:
        layout, (symbol, role) = self.layout, self._handed_on(band, state)
        by = -1 if self.picture.trace.layers[band.number].cell.reverse else 1
        x = layout.columns[self.picture.focus.step] + by * (layout.cell_width / 2 + 2)
        reach = by * layout.unit * 2.6
        y, half = (top + bottom) / 2, max((bottom - top) * 0.3, layout.unit * 0.35)
        loop = QPainterPath(QPointF(x, y - half))
        loop.cubicTo(x + reach, y - half * 2, x + reach, y + half * 1.5, x + reach / 6, y + half)
        way = [loop.pointAtPercent(k / 32).toTuple() for k in range(33)]
        self._arrow([*way, (x, y + half)], role, 3)
        self._name(symbol, x + reach * 0.9, y, role, "left" if by > 0 else "right")

    def _handed_on(self, band: Band, state: str) -> tuple[str, str]:
        """The name and colour of a state's arrows. Only the hidden state meets a matrix."""
        cell = self.picture.trace.layers[band.number].cell
        if state == "hidden_state" and cell.has_hidden_weights:
            return self._of_layer("W_h", band.number), "recurrent"
        return cell.quantity(state).symbol, state

    def _arrow(self, way: list[Point], role: str, width: float = 2.2, turned: bool = True) -> None:
        """The gradient runs against the arrows of the forward pass."""
        way = way[::-1] if turned and self.picture.backward else way
        draw_arrow(self.painter, [QPointF(*point) for point in way], role, width)

    def _name(self, symbol: str, x: float, y: float, role: str, align: Align) -> None:
        if symbol:
            equation(symbol, role).draw(self.painter, x, y, self.layout.font_size * 1.12, align)


class Answers:
    def __init__(
        self,
        painter: QPainter,
        picture: Unrolled,
        lit: Place,
        layout: NetworkLayout,
        add_spot: Callable[..., None],
    ) -> None:
        self.painter, self.picture, self.lit, self.layout = painter, picture, lit, layout
        self.trace, self.unit, self.size = picture.trace, layout.unit, layout.font_size
        self.add_spot = add_spot

    def draw_outputs(self, step: int, answer: Answer, box: QRectF) -> None:
        painter, picture, model = self.painter, self.picture, self.trace.model
        if not picture.has_answered(step):
            draw_box(painter, box, "well", pen("border"), 4)
            draw_fitted(painter, "?", box, self.size * 1.3, "muted")
            return
        values = answer.logits if picture.settings.logits else answer.outputs
        if picture.backward:
            values = picture.backward.d_logits[self.trace.answer_step(step), :, 0]
        as_shares = bool(model.labels) and values is answer.outputs
        rows = answer.rows(round(box.height() / self.unit / OUTPUT_ROW), bool(model.labels))
        if as_shares:
            draw_box(painter, box.adjusted(0, 0, 0, 3), "card", pen("border"), 4)
        name_of = token_title if self.layout.has_short_names else row_title
        named = len(values) > 1 or model.about.classes
        for index, row in enumerate(rows):
            line = entry_box(box, (len(rows), 1), index, 0).adjusted(0, 1, 0, -1)
            value, is_target = float(values[row]), row == answer.target_row
            if as_shares:
                self._draw_share(line, value, is_target)
            else:
                level = 1 if picture.backward else max(float(np.abs(values).max()), 1)
                edge = pen("gradient") if picture.backward else pen("border")
                draw_box(painter, line, theme.signed_tint(value / level), edge, 3)
            name = "δ" if picture.backward else "ŷ"
            if named:
                name = name_of(model.task.answer_title(model.output_names[row]))
            text = percent(value) if as_shares else entry_text(value, bool(picture.backward))
            self._draw_ends(line, name, text, is_target)
            place = Place(OUTPUT, self.lit.layer, step, row)
            if place == self.lit:
                draw_box(painter, line, None, pen("text", 2.2), 3)
            self.add_spot(line, place, np.array([[value]]), key=(OUTPUT, row, step))

    def _draw_share(self, line: QRectF, share: float, is_target: bool) -> None:
        """A bar between a letter and its percentage, or under a word and its percentage."""
        unit = self.unit
        if self.layout.has_short_names:
            number = max(unit * 1.7, text_width(percent(share), self.size, True) + unit * 0.3)
            track = line.adjusted(unit * 0.8, unit * 0.17, -number, -unit * 0.17)
        else:
            track = line.adjusted(unit * 0.2, line.height() - unit * 0.08, -unit * 0.2, unit * 0.06)
        draw_box(self.painter, track, theme.tint("faint", 0.25), radius=2)
        track.setWidth(max(track.width() * share, 1))
        draw_box(self.painter, track, "accent" if is_target else "muted", radius=2)

    def _draw_ends(self, line: QRectF, name: str, number: str, bold: bool) -> None:
        painter, inset, y = self.painter, self.unit * 0.2, line.center().y()
        right = draw_text(
            painter, number, line.right() - inset, y, "text", self.size, bold, "right"
        )
        room = right.left() - line.left() - 1.5 * inset
        draw_text(painter, name, line.left() + inset, y, "text", self.size, bold, most=room)

    def draw_loss(self, step: int, answer: Answer, box: QRectF) -> None:
        painter, x, target = self.painter, box.center().x(), answer.target
        backward = self.picture.backward
        if not (backward or self.picture.has_answered(step)):
            return
        y = box.bottom() - self.unit * 0.4
        if target is None or answer.loss is None:
            if backward and backward.stand_in:
                return
            draw_text(painter, tr("no target"), x, y, "muted", self.size * 0.85, align="centre")
            return
        text = _target_words(target, self.trace.model.task)
        size = self.size * max(min(box.width() / max(text_width(text, self.size), 1), 0.88), 0.65)
        draw_text(painter, text, x, y, "muted", int(size), False, "centre", box.width())
        y = box.top() + self.unit * 0.5
        draw_text(
            painter,
            written(answer.loss, loss_digits(backward) if backward else 2),
            x,
            y,
            "text",
            self.size * 1.15,
            True,
            "centre",
        )
        network = self.trace.run.network
        place = Place(OUTPUT, self.lit.layer, step, answer.target_row or 0)
        place = place if network.head else Place("hidden_state", network.top_layer, step, 0)
        self.add_spot(box, place, np.array([[answer.loss]]), key=("loss", step))


def _target_words(target: Target, task: type[TaskInfo]) -> str:
    if target.label is not None:
        token = quoted(token_title(task.answer_title(target.label)))
        return tr("target {token}", token=token) if target.typed else token
    numbers = ", ".join(entry_text(float(value)) for value in target.value.ravel()[:3])
    return tr("target {token}", token=numbers) if numbers else ""
