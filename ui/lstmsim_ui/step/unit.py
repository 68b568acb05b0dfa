"""The followed unit's memory and gates over time, beside the contrasting sequence."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.session.card_data import mention
from lstmsim.session.focus import Focus
from lstmsim.session.meanings import meaning_of
from lstmsim.state import CurvesShown
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.heat_maps import MARGINS
from lstmsim_ui.plots.items import Style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import GATES, SIGNS, STATES
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.step.contrast import ContrastPopup
from lstmsim_ui.step.pictures import UnitsChoice, has_four_cards
from lstmsim_ui.widgets.layout import add
from lstmsim_ui.widgets.menus import add_option


class UnitPanel(RunPanel):
    name = "unit"

    def __init__(self, workspace: Workspace, which: int, timeline: Timeline) -> None:
        super().__init__(workspace, which, "")
        # With the heat maps' margins, so that the steps line up.
        self.memory = LinePlot(tr("The followed unit's memory"), "cursor", MARGINS, timeline)
        self.gates = LinePlot(tr("The followed unit's gates"), "cursor", MARGINS, timeline)
        self.memory.blank, self.gates.blank = (SIGNS, (-1, 1)), (GATES, (0, 1))
        self.gates.y_name = tr("gates"), "text"
        self._turns, self._layers = (
            UnitsChoice(workspace, "cell"),
            LayerChoice(workspace),
        )
        add(self.controls, self._layers, self._turns)
        self.body.setSpacing(0)
        for plot in (self.memory, self.gates):
            plot.picked.connect(workspace.service(Player).go_to)
            self.body.addWidget(plot, 1)

    def depends_on(self) -> object:
        focus = self.focus
        shown = self.workspace.state.curves, self._past_the_difference()
        return focus.run, focus.unit, shown, has_four_cards(self.workspace)

    def _past_the_difference(self) -> bool:
        differs_at = self.focus.run.differs_at
        return differs_at is None or differs_at in self.known_steps(self.focus.cell.memory)

    def redraw(self) -> None:
        focus, shown = self.focus, self.workspace.state.curves
        run, name, unit = focus.run, focus.cell.memory, focus.unit
        # Until the cursor reaches the differing token, naming the lines would give it away.
        ours, theirs = _differing_tokens(focus) if self._past_the_difference() else ("", "")
        traces: list[tuple[str, Trace | None, Style]] = [
            (_line_name(ours), run.trace, "solid"),
            (_line_name(theirs), run.contrast, "dashed"),
            (tr("before"), run.original, "ghost"),
        ]
        layers = [(text, trace.layers[run.layer], style) for text, trace, style in traces if trace]
        curves = [
            PlotLine.of_steps(
                text, layer[name][:, unit], name, style=style, width=3 - (style == "dashed")
            )
            for text, layer, style in layers
        ]
        bounds = max((layer.scale(name, unit) for _, layer, _ in layers), key=max)
        gates = [
            PlotLine.of_steps(tr(gate.label), focus.layer[gate.name][:, unit], gate.name, width=2)
            for gate in focus.cell.quantities
            if gate.is_gate
        ]
        with_gates = bool(gates) and shown != "memory"
        axis = Axis(run.trace.tokens, run.differs_at)
        self.memory.y_name = tr(focus.cell.quantity(name).label), name
        meaning = meaning_of(focus)
        self.memory.y_ends = (meaning.of(1), meaning.of(-1)) if meaning else ("", "")
        neck = run.trace.model.task.bottleneck(run.trace.sequence)
        self.memory.rules = [] if neck is None else [(neck, tr("bottleneck"))]
        self.memory.has_axis = not with_gates
        self.memory.show_lines(axis, curves, STATES, bounds)
        self.gates.show_lines(axis, gates, GATES, (0, 1))
        self.memory.setVisible(with_memory := shown != "gates" or not gates)
        title = self.named(tr("Memory of unit {unit}", unit=focus.unit + 1))
        self.set_heading(title, _hint(focus, with_memory))
        self.gates.setVisible(with_gates)
        self._layers.show_run(run, offered=has_four_cards(self.workspace))

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Compare with another text…"), self._edit_contrast)
        options: dict[CurvesShown, str] = {
            "both": tr("Show the memory and the gates"),
            "memory": tr("Show only the memory"),
            "gates": tr("Show only the gates"),
        }
        for key, title in options.items() if self.gates.lines else ():
            chosen = partial(self.workspace.update, curves=key)
            add_option(menu, title, chosen, key == self.workspace.state.curves)

    def follow(self) -> None:
        focus = self.focus
        self._turns.follow()
        self.memory.timeline.keep_in_view(focus.step)
        for plot in (self.memory, self.gates):
            known = [self.known_steps(curve.role) for curve in plot.lines]
            plot.show_cursor(focus.step, known, focus.cell.reverse)

    def table(self) -> Table:
        curves = [*self.memory.lines, *self.gates.lines]
        suffixes = {"dashed": "_contrast", "ghost": "_before_changes"}
        yield ["step", "token", *(curve.role + suffixes.get(curve.style, "") for curve in curves)]
        for step, token in enumerate(self.memory.axis.tokens):
            values = (float(c.y[step]) if step < len(c.y) else "" for c in curves)
            yield [step + 1, token, *values]

    def _edit_contrast(self) -> None:
        ContrastPopup(self.menu_button, self.workspace).open()


def _differing_tokens(focus: Focus) -> tuple[str, str]:
    """Names for the text's line and the contrast's: the first tokens in which they differ."""
    run = focus.run
    if run.contrast is None or run.differs_at is None:
        return "", tr("other text")
    return visible(run.trace.tokens[run.differs_at]), visible(run.contrast.tokens[run.differs_at])


def _line_name(token: str) -> str:
    """Beside the line's value, the token 1 and the value 2.41 would read as 12.41."""
    return quoted(token) if token[-1:].isdigit() else token


def _hint(focus: Focus, with_memory: bool) -> str:
    among = tr("one of {count:,} hidden units", count=focus.cell.units)
    among = among if focus.cell.units > 1 else tr("the only hidden unit")
    return f"{among} · {dashed_hint(focus)}" if focus.run.contrast and with_memory else among


def dashed_hint(focus: Focus) -> str:
    run, at = focus.run, focus.run.differs_at
    if run.contrast is None:
        return ""
    if at is not None and run.trace.tokens[at + 1 :] == run.contrast.tokens[at + 1 :]:
        return tr("dashed: {token}", token=mention(run.contrast.tokens[at]))
    return tr("dashed: the other text")
