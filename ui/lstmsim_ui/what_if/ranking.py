"""The form that ranks units by activation patching."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QProgressBar

from lstmsim.support.errors import InputError
from lstmsim.support.language import number, percent, quoted, tr
from lstmsim.what_if.interventions import Copy, run_changed
from lstmsim.what_if.patching import Effect, rankings
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.form import Form
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column

SHOWN = 5
FULL_BAR = 1000


class RankingForm(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.effects: list[Effect] = []
        self._ranked_for: object = None
        self._job = worker.Job(self)
        self.hint = label(kind="hint", wrap=True)
        self.rows = [
            (button("", partial(self._follow_unit, rank), "pill"), QProgressBar(), label())
            for rank in range(SHOWN)
        ]
        grid = QGridLayout()
        grid.setSpacing(theme.px(5))
        grid.setColumnStretch(1, 1)
        for rank, (name, bar, amount) in enumerate(self.rows):
            name.setCheckable(True)
            bar.setRange(0, FULL_BAR)
            bar.setTextVisible(False)
            amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for place, part in enumerate((name, bar, amount)):
                grid.addWidget(part, rank, place)
        self.button = button("", lambda: self.apply(self._copy()), "primary")
        self.setLayout(
            column(
                label(tr("Rank units by activation patching")),
                self.hint,
                grid,
                self.button,
                gap=6,
            )
        )

    def follow(self) -> None:
        self._rank()
        focus = self.workspace.focus()
        has_labels = bool(focus.run.trace.model.labels)
        for rank, (name, bar, amount) in enumerate(self.rows):
            for part in (name, bar, amount):
                part.setVisible(rank < len(self.effects))
            if rank < len(self.effects):
                unit, moved, _ = self.effects[rank]
                most = 1 if has_labels else self.effects[0].moved
                name.setText(tr("unit {unit}", unit=unit + 1))
                name.setChecked(unit == focus.unit)
                bar.setValue(round(FULL_BAR * moved / most) if 0 < moved <= most else 0)
                amount.setText(percent(moved) if has_labels else number(moved, 3))
        self.button.setText(tr("Copy unit {unit} from the contrast", unit=focus.unit + 1))
        self.button.setVisible(bool(self.effects))
        self.button.setEnabled(self._copy() not in self.workspace.state.changes)

    def _rank(self) -> None:
        """Copies are left out, so that trying a unit does not reshuffle the list."""
        state, simulation = self.workspace.state, self.workspace.simulation
        run, step = simulation.runs[0], simulation.loss_step(state)
        model = (run.original or run.trace).model
        tokens, contrast = run.trace.sequence, run.contrast
        changes = tuple(change for change in state.changes if not isinstance(change, Copy))
        other = contrast and contrast.sequence.inputs.tobytes()
        inputs = model, tokens.inputs.tobytes(), other, changes, run.layer, step
        if inputs == self._ranked_for:
            return
        self._ranked_for, self.effects = inputs, []
        if contrast is None:
            self._job.cancel()
            self.hint.setText(
                tr("This needs a contrast. Press P to pin this run, then edit the text.")
            )
            return

        def rank() -> Iterator[list[Effect]]:
            return rankings(run_changed(model, tokens, changes), contrast, run.layer, step)

        self.hint.setText(tr("Trying each unit in turn…"))
        units = run.trace.layers[run.layer].cell.units
        self._job.stream(rank, partial(self._show, tokens.shown[step], units), self._fail)

    def _show(self, token: str, units: int, effects: list[Effect]) -> None:
        self.effects = effects
        self.hint.setText(
            tr(
                "How far the prediction after {token} moves when one unit takes its memory "
                "from the contrast.",
                token=quoted(token),
            )
            if len(effects) == units
            else tr("Tried {count:,} of {all:,} units…", count=len(effects), all=units)
        )
        self.follow()

    def _fail(self, error: InputError) -> None:
        self.hint.setText(str(error))

    def _follow_unit(self, rank: int) -> None:
        self.workspace.update(unit=self.effects[rank].unit + 1)
        self.follow()

    def _copy(self) -> Copy:
        focus = self.workspace.focus()
        return Copy(layer=focus.run.layer + 1, unit=focus.unit + 1)
