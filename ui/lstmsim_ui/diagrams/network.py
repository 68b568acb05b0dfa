"""The whole network, unrolled: a column for each token, from what it reads up to its loss."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter

from lstmsim.inspection.outline import title
from lstmsim.model.losses import last_target_step
from lstmsim.model.readers.tokens import visible
from lstmsim.session.card_data import token_title
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if.weights import EMBEDDING
from lstmsim.worked.products import Place, chain_under, has_embedding
from lstmsim.worked.unrolled import Answer, Unrolled, answer_at
from lstmsim_ui.diagrams.network_layout import (
    ENTRY_WIDTH,
    Band,
    NetworkLayout,
    lay_out,
)
from lstmsim_ui.diagrams.network_parts import Answers, Wires, draw_labels
from lstmsim_ui.diagrams.number_grids import (
    NumberCanvas,
    Spot,
    draw_colours,
    draw_fitted,
    draw_lit_row,
    draw_lit_value,
    draw_numbers,
    entry_box,
)
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen, text_width


class NetworkDiagram(NumberCanvas):
    """Its spots have the keys (quantity, layer, step), ("loss", step) and ("step", step)."""

    step_clicked = Signal(int)
    number_clicked = Signal(object)
    """A `Place`."""

    def __init__(self) -> None:
        super().__init__(tr("The whole network"))
        self.picture: Unrolled | None = None
        self.lit: Place | None = None
        self.has_loss = False
        self.answer_at: Callable[[int], Answer | None]

    def show_picture(self, picture: Unrolled, lit: Place) -> None:
        old, trace, backward = self.picture, picture.trace, picture.backward
        if not old or trace is not old.trace or backward is not old.backward:
            self.answer_at = lru_cache(32)(partial(answer_at, trace, backward=backward))
            self.has_loss = picture.settings.backward or last_target_step(trace) is not None
        if (picture, lit) != (self.picture, self.lit):
            self.picture, self.lit = picture, lit
            self.update()

    def paint(self, painter: QPainter) -> None:
        if self.picture:
            self._paint(painter, self.picture)

    def paint_unanswered(self, painter: QPainter) -> bool:
        if self.picture:
            self._paint(painter, replace(self.picture, reveal=False, asking=True))
        return True

    def _paint(self, painter: QPainter, picture: Unrolled) -> None:
        assert self.lit
        self.spots = []
        layout = lay_out(picture, self.has_loss, self.width(), self.height())
        _Drawing(self, painter, picture, self.lit, layout).draw()


class _Drawing:
    """One painting of the diagram."""

    def __init__(
        self,
        diagram: NetworkDiagram,
        painter: QPainter,
        picture: Unrolled,
        lit: Place,
        layout: NetworkLayout,
    ) -> None:
        self.diagram, self.painter, self.picture = diagram, painter, picture
        self.lit, self.layout, self.unit, self.trace = lit, layout, layout.unit, picture.trace
        self.size = layout.font_size
        self.answers = Answers(painter, picture, lit, layout, self._add_spot)

    def draw(self) -> None:
        layout, cursor = self.layout, self.picture.focus.step
        tops, bottoms = zip(*layout.bands.values(), strict=True)
        for step, x in layout.columns.items():
            box = _between(x, layout.pitch, min(tops) - self.unit / 6, max(bottoms) + self.unit / 6)
            self.diagram.spots.append(Spot(box, ("step", step), None, self._go_to(step)))
            if step == cursor and not self.picture.settings.rolled:
                draw_box(self.painter, box, theme.tint("accent", 0.09), radius=9)
        draw_labels(self.painter, self.picture, layout)
        Wires(self.painter, self.picture, layout).draw()
        for band, (top, bottom) in layout.bands.items():
            if band.kind in ("chain", "hidden"):
                self._draw_across(band, top, bottom)
                continue
            for step, x in layout.columns.items():
                self._draw_part(band, step, _between(x, layout.pitch, top, bottom))
            if band.kind == "layer" and not self.picture.settings.rolled:
                self._draw_handed_in(band)

    def _draw_part(self, band: Band, step: int, box: QRectF) -> None:
        if band.kind == "token":
            self._draw_token(step, box)
        elif band.kind == "input":
            self._draw_input(step, _narrowed(box, ENTRY_WIDTH * self.unit))
        elif band.kind == "layer":
            states = self.trace.layers[band.number].cell.states
            values = {name: self.picture.state(band.number, name, step) for name in states}
            self._draw_cell(band, step, values, box.center().x())
        elif answer := self.diagram.answer_at(step):
            box = _narrowed(box, min(box.width() - self.unit * 0.2, self.unit * 6))
            if band.kind == "output":
                self.answers.draw_outputs(step, answer, box)
            else:
                self.answers.draw_loss(step, answer, box)

    def _draw_token(self, step: int, box: QRectF) -> None:
        text, size = visible(self.trace.tokens[step]), self.size * 1.15
        current, read = step == self.picture.focus.step, self.picture.has_read(step)
        width = max(text_width(text, size, current) + self.unit * 0.6, self.unit * 1.6)
        box = _narrowed(box, min(width, box.width() - self.unit * 0.3))
        draw_box(self.painter, box, "card", pen("text", 2.2) if current else pen("border"))
        x, y, role = box.center().x(), box.center().y(), "text" if read else "muted"
        draw_text(self.painter, text, x, y, role, size, current, "centre", box.width() - 4)

    def _draw_input(self, step: int, box: QRectF) -> None:
        model, values = self.trace.model, self.picture.input(step)
        looked_up = has_embedding(self.trace) and not self.picture.backward
        is_gradient = bool(self.picture.backward) and not model.one_hot
        self._draw_vector(box, values, Place(EMBEDDING, 0, step, 0), is_gradient, looked_up)
        is_first, count = step == min(self.layout.columns), self.trace.layers[0].cell.inputs
        if is_first and model.one_hot:
            for row, token in enumerate(model.reader.tokens if self._as_numbers(count) else ()):
                x, y = box.left() - self.unit / 4, entry_box(box, (count, 1), row, 0).center().y()
                text, size = token_title(token), self.size * 0.9
                draw_text(self.painter, text, x, y, "muted", size, False, "right", 3 * self.unit)

    def _draw_cell(self, band: Band, step: int, states: dict[str, Array | None], x: float) -> None:
        if len(states) > 1:
            frame = _between(x, self.layout.cell_width, *self.layout.bands[band])
            draw_box(self.painter, frame, "card", pen("faint"), 6)
        for name, row in self.layout.state_rows(band, list(states)).items():
            box, place = (
                _between(x, ENTRY_WIDTH * self.unit, *row),
                Place(name, band.number, step, 0),
            )
            exists = 0 <= step < len(self.trace)
            self._draw_vector(box, states[name], place, bool(self.picture.backward), exists)

    def _draw_handed_in(self, band: Band) -> None:
        """The states with which a layer enters the picture."""
        own, layout = self.trace.layers[band.number], self.layout
        step, by = (max(layout.columns), 1) if own.cell.reverse else (min(layout.columns), -1)
        if self.picture.backward and not own.position(step):
            return
        states = {name: self.picture.handed_in(band.number, name, step) for name in own.cell.states}
        x, y = layout.edges[own.cell.reverse], layout.bands[band][1] + self.unit * 0.45
        self._draw_cell(band, step + by, states, x)
        text = tr("step {step}", step=step + by + 1) if own.position(step) else tr("start")
        draw_text(self.painter, text, x, y, "muted", self.size * 0.85, align="centre")

    def _draw_vector(
        self, box: QRectF, values: Array | None, place: Place, is_gradient: bool, computed: bool
    ) -> None:
        """A click on a `computed` one asks what its number was computed from."""
        painter, backward = self.painter, self.picture.backward
        if values is None:
            draw_box(painter, box, "well", pen("border"), 3)
            return
        column = values[:, None]
        level = backward.usual_size if backward and is_gradient else 1
        lit_row = self._lit_row(place)
        if as_numbers := self._as_numbers(len(values)):
            draw_numbers(painter, box, column, level, self.size, is_gradient)
        else:
            draw_colours(painter, box, column, level)
        draw_box(painter, box, None, pen("gradient", 1.6) if is_gradient else pen("faint"), 0)
        if lit_row is not None and not as_numbers:
            draw_lit_value(painter, box, column, lit_row, self.size, is_gradient)
        elif lit_row is not None and place.step == self.lit.step:
            draw_lit_row(painter, box, len(values), lit_row)
        self._add_spot(box, place, column, computed)

    def _lit_row(self, place: Place) -> int | None:
        if place.quantity == EMBEDDING:
            is_lit = (self.lit.quantity, self.lit.step) == (EMBEDDING, place.step)
            return self.lit.row if is_lit else None
        return self.picture.focus.unit if place.layer == self.lit.layer else None

    def _draw_across(self, band: Band, top: float, bottom: float) -> None:
        """One box over all columns, for what has no vectors of its own in the picture."""
        network, layout = self.trace.run.network, self.layout
        chain = chain_under(network, band.number) if band.kind == "chain" else {}
        text = " → ".join(map(title, chain.values()))
        text = text or tr("layers left out: {count}", count=band.number)
        left, right = min(layout.columns.values()), max(layout.columns.values())
        width = max(
            right - left + layout.pitch * 0.8, text_width(text, self.size * 0.9) + self.unit
        )
        most = 2 * self.diagram.width() - left - right - 2
        box = _between((left + right) / 2, min(width, most), top, bottom)
        edge = pen("text", 2.2) if self.lit.quantity in chain else pen("faint")
        draw_box(self.painter, box, "well", edge, 6)
        if chain and not self.picture.backward:
            last, signal = (
                self.lit._replace(quantity=list(chain)[-1], row=0),
                self.diagram.number_clicked,
            )
            spot = Spot(box, ("chain", band.number), None, lambda *_: signal.emit(last))
            self.diagram.spots.append(spot)
        draw_fitted(self.painter, text, box, self.size * 0.9)

    def _as_numbers(self, count: int) -> bool:
        return count <= self.layout.plan.most_numbers

    def _go_to(self, step: int) -> Callable[[int, int], object]:
        signal = self.diagram.step_clicked
        return lambda *_: signal.emit(step)

    def _add_spot(
        self, box: QRectF, place: Place, values: Array, computed: bool = True, key: object = None
    ) -> None:
        signal = self.diagram.number_clicked

        def explain(row: int, _: int) -> None:
            signal.emit(place._replace(row=place.row + row))

        exists = 0 <= place.step < len(self.trace)
        clicked = explain if computed else self._go_to(place.step) if exists else None
        self.diagram.spots.append(Spot(QRectF(box), key or place[:3], values, clicked))


def _between(x: float, width: float, top: float, bottom: float) -> QRectF:
    return QRectF(x - width / 2, top, width, bottom - top)


def _narrowed(box: QRectF, width: float) -> QRectF:
    return _between(box.center().x(), width, box.top(), box.bottom())
