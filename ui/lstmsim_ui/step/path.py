"""The memory of all units as one point, which moves with each token."""

from functools import partial

from PySide6.QtCore import Qt

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.inspection.state_path import StatePaths, state_paths
from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.support.language import percent, tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.path import PathPlot, TokenPath
from lstmsim_ui.step.unit import dashed_hint
from lstmsim_ui.widgets.labels import label

TRAIL = 40
"""More steps than this would be a tangle."""


class PathPanel(RunPanel):
    name = "path"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.plot, self._status = PathPlot(), label(kind="hint", wrap=True)
        self.plot.picked.connect(workspace.service(Player).go_to)
        self._paths = Background[StatePaths](self, workspace.refresh)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self._status)

    def _traces(self) -> list[Trace]:
        return [trace for trace in (self.focus.run.trace, self.focus.run.contrast) if trace]

    def depends_on(self) -> object:
        run, cell = self.focus.run, self.focus.cell
        states = [trace.layers[run.layer][cell.memory] for trace in self._traces()]
        seconds = cost.values_time((sum(map(len, states)) + cell.units) * cell.units**2 // 50)
        return (
            run,
            id(
                self._paths.get(
                    run, partial(state_paths, states, cell.memory == "cell_state"), seconds
                )
            ),
            self._paths.status,
        )

    def redraw(self) -> None:
        found, role = self._paths.result, self.focus.cell.memory
        self.plot.setVisible(found is not None)
        self._status.setVisible(found is None)
        self._status.setText(self._paths.status)
        if found:
            styles = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine
            paths = [
                TokenPath(points, [visible(token) for token in trace.tokens], role, style)
                for points, trace, style in zip(found.points, self._traces(), styles, strict=False)
            ]
            across, up = (
                tr("principal component {n}: {share} of the variance", n=n, share=percent(share))
                for n, share in enumerate(found.shares, 1)
            )
            self.plot.show_paths(paths, across, up)

    def follow(self) -> None:
        focus = self.focus
        known = self.known_steps(focus.cell.memory)
        steps = range(max(known.start, focus.step - TRAIL + 1), min(known.stop, focus.step + TRAIL))
        differs_at = focus.run.differs_at
        self.plot.show_steps(steps, [focus.step, *([] if differs_at is None else [differs_at])])
        memory = tr(QUANTITY_NAMES[focus.cell.memory])
        title = tr("The {memory} of all {count:,} units", memory=memory, count=focus.cell.units)
        cut = tr("steps {first:,} to {last:,}", first=steps.start + 1, last=steps.stop)
        found = self._paths.result
        squashed = tr("after tanh") if found and found.is_squashed else ""
        hints = squashed, dashed_hint(focus), cut if steps != known else ""
        self.set_heading(self.named(title), " · ".join(filter(None, hints)))

    def table(self) -> Table:
        yield ["text", "step", "token", "component_1", "component_2"]
        for name, path in zip(("text", "contrast"), self.plot.paths, strict=False):
            for step, point in enumerate(path.points.tolist() if self._paths.result else []):
                yield [name, step + 1, path.tokens[step], *point]
