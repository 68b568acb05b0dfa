"""The form that ranks units by activation patching."""

from lstmsim.support.language import number, percent, quoted, tr
from lstmsim.what_if.interventions import Copy, run_changed
from lstmsim.what_if.patching import Effect, rankings
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.form import Form
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.bar_list import BarList, BarRow
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column

SHOWN, ROW = 5, 29


class RankingForm(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ranking = Background[list[Effect]](self, self.follow)
        self.hint = label(kind="hint", wrap=True)
        self.bars = BarList(tr("Rank units"))
        self.bars.setFixedHeight(SHOWN * theme.px(ROW))
        self.bars.picked.connect(lambda unit: workspace.update(unit=unit + 1))
        self.button = button("", lambda: self.apply(self._copy()), "primary")
        title = label(tr("Rank units by activation patching"))
        self.setLayout(column(title, self.hint, self.bars, self.button, gap=6))

    @property
    def effects(self) -> list[Effect]:
        return self._ranking.result or []

    def follow(self) -> None:
        self.hint.setText(self._rank())
        focus = self.workspace.focus()
        has_labels = bool(focus.run.trace.model.labels)
        rows = []
        for unit, moved, _ in self.effects[:SHOWN]:
            most = 1 if has_labels else self.effects[0].moved
            share = moved / most if 0 < moved <= most else 0
            amount = percent(moved) if has_labels else number(moved, 3)
            rows.append(BarRow(unit, tr("unit {unit}", unit=unit + 1), [(share, amount)]))
        self.bars.show_rows([("", "accent")], rows, focus.unit)
        self.bars.setVisible(bool(rows))
        self.button.setText(tr("Copy unit {unit} from the other text", unit=focus.unit + 1))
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
            return tr("This needs another text. Press P to pin this text, then edit it.")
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
            "from the other text.",
            token=quoted(tokens.shown[step]),
        )

    def _copy(self) -> Copy:
        focus = self.workspace.focus()
        return Copy(layer=focus.run.layer + 1, unit=focus.unit + 1)
