"""The Network picture's arrows. A matrix has one name and one colour at every step."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from lstmsim.worked.products import has_embedding
from lstmsim.worked.unrolled import Unrolled
from lstmsim_ui.diagrams.network_layout import Band, NetworkLayout
from lstmsim_ui.widgets.drawing import Align, draw_arrow, draw_text
from lstmsim_ui.widgets.equations import equation

Point = tuple[float, float]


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
