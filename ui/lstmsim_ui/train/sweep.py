"""How many seeds solve the task, at each gap or sequence length."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from lstmsim.support.language import tr
from lstmsim.training.sweep import SWEEP_OPTIONS, SweepSettings, gaps_up_to
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.scales import SHARES
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.pages import pages
from lstmsim_ui.train.racer_style import race_plot, racer_styles
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.fields import Fields
from lstmsim_ui.widgets.layout import add
from lstmsim_ui.widgets.menus import Popup


class SweepPanel(TrainPanel):
    """It starts the sweep whenever it is on show without one."""

    name = "sweep"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Seeds that solve it"))
        self.sweeper = workspace.service(Sweeper)
        self.sweeper.changed.connect(self._catch_up)
        self.plot = race_plot(tr("Seeds that solve it"), 118)
        self.body.addWidget(self.plot)
        self.run = button("", self._toggle, "pill")
        self._fields = Fields(SWEEP_OPTIONS, partial(_change, workspace))
        edit = icon_button("tune-variant", tr("Change the sweep"), kind="quiet")
        self.popup = Popup(edit, self._fields.form())
        edit.clicked.connect(self.popup.open)
        add(self.controls, self.run, edit)
        self.offer_pages()

    def depends_on(self) -> object:
        return self.sweeper.result

    def redraw(self) -> None:
        if (result := self.sweeper.result) is None:
            return
        gaps, lines = sorted(set(result.sweep.gaps)), []
        for index, (name, role, style, *_) in enumerate(racer_styles(result.race.racers)):
            counts = result.solved(index)
            shares = np.array([solved / tried for solved, tried in counts.values()])
            note = "{}/{}".format(*counts[max(counts)]) if counts else ""
            # Lines that coincide are told apart by their widths: the first is the widest.
            width = 2.4 + 2 * min(len(result.race.racers) - 1 - index, 2)
            lines.append(
                PlotLine(
                    name,
                    np.log(list(counts)),
                    shares,
                    role,
                    style,
                    width,
                    note,
                    mark=index,
                    dots=True,
                )
            )
        marks = {float(np.log(gap)): str(gap) for gap in gaps}
        axis = Axis(name=tr("steps"), range=(min(marks) - 0.1, max(marks) + 0.1), marks=marks)
        self.plot.show_lines(axis, lines, SHARES, (0, 1))

    def follow(self) -> None:
        super().follow()
        plan = self.workspace.state.sweep
        self._fields.show({"longest": max(plan.gaps), "seeds": plan.seeds})
        if (result := self.sweeper.result) is None:
            if self._is_wanted():
                self.sweeper.start()
            return
        done, planned = len(result.trials), result.planned
        self.run.setText(tr("Stop") if self.sweeper.running else tr("Resume"))
        self.run.setVisible(done < planned)
        self.hint.setText(
            tr("{done} of {planned} races are done", done=done, planned=planned)
            if done < planned
            else tr("within {updates:,} updates", updates=result.race.recipe.updates)
        )

    def _is_wanted(self) -> bool:
        """The card hears of a new state before the view has hidden it."""
        state = self.workspace.state
        picked = self.name in (*state.panels, state.race.page)
        return picked and state.view == "train" and "sweep" in pages(state.race)

    def table(self) -> Table | None:
        if (result := self.sweeper.result) is None:
            return None
        names = [racer_style.name for racer_style in racer_styles(result.race.racers)]
        return [("model", "gap", "seed", "solved_at")] + [
            (name, trial.gap, trial.seed, update or "")
            for trial in result.trials
            for name, update in zip(names, trial.solved_at, strict=True)
        ]

    def _toggle(self) -> None:
        if self.sweeper.running:
            self.sweeper.stop()
        else:
            self.sweeper.start()


def _change(workspace: Workspace, field: str, value: int) -> None:
    plan: SweepSettings = workspace.state.sweep
    plan = replace(plan, seeds=value) if field == "seeds" else replace(plan, gaps=gaps_up_to(value))
    workspace.edit(tr("Change the sweep"), sweep=plan)
