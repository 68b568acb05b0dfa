"""The form that ranks units by activation patching."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QProgressBar

from lstmsim.support.language import number, percent, quoted, tr
from lstmsim.what_if.interventions import Copy, run_changed
from lstmsim.what_if.patching import Effect, rankings
from lstmsim_ui.core.background import Background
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
        self._ranking = Background[list[Effect]](self, self.follow)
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

    @property
    def effects(self) -> list[Effect]:
        return self._ranking.result or []

    def follow(self) -> None:
        self.hint.setText(self._rank())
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

    def _rank(self) -> str:
        """Returns how far it has come. Copies are left out, or trying one would reshuffle it."""
        state, simulation = self.workspace.state, self.workspace.simulation
        run, step = simulation.runs[0], simulation.loss_step(state)
        model = (run.original or run.trace).model
        tokens, contrast = run.trace.sequence, run.contrast
        changes = tuple(change for change in state.changes if not isinstance(change, Copy))
        if contrast is None:
            self._ranking.forget()
            return tr("This needs a contrast. Press P to pin this run, then edit the text.")
        texts = tokens.inputs.tobytes(), contrast.sequence.inputs.tobytes()
        effects = self._ranking.get(
            (model, texts, changes, run.layer, step),
            lambda: rankings(run_changed(model, tokens, changes), contrast, run.layer, step),
        )
        if effects is None:
            return self._ranking.status
        if len(effects) < (units := run.trace.layers[run.layer].cell.units):
            return tr("Tried {count:,} of {all:,} units…", count=len(effects), all=units)
        return tr(
            "How far the prediction after {token} moves when one unit takes its memory "
            "from the contrast.",
            token=quoted(tokens.shown[step]),
        )

    def _follow_unit(self, rank: int) -> None:
        self.workspace.update(unit=self.effects[rank].unit + 1)
        self.follow()

    def _copy(self) -> Copy:
        focus = self.workspace.focus()
        return Copy(layer=focus.run.layer + 1, unit=focus.unit + 1)
