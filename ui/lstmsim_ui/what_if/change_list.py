"""The active changes, each with a button that removes it, and what they do to the prediction."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lstmsim.session.card_data import guesses, token_title
from lstmsim.support.language import number, percent, quoted, tr
from lstmsim.what_if.interventions import obstacle
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.labels import LiveLabel, ProblemLabel, label
from lstmsim_ui.widgets.layout import column, row, scroll_area


class ChangeList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.lines: list[_ChangeLine] = []
        self._clear = button(tr("Remove all"), partial(self._remove, slice(None)), "pill")
        self._list = column(gap=2)
        self._empty = label(tr("None yet. The model itself is never overwritten."), "hint", True)
        content = QWidget()
        content.setLayout(column(self._empty, self._list, None, gap=0))
        scroll = scroll_area()
        scroll.setWidget(content)
        self._where, self.outcome = LiveLabel(), LiveLabel("text", 16)
        header = row(label(tr("Changes"), "title"), None, self._clear)
        self.setLayout(column(header, scroll, self._where, self.outcome, gap=2, grow=scroll))

    def redraw(self) -> None:
        changes, run = self._workspace.state.changes, self._workspace.simulation.runs[0]
        while len(self.lines) < len(changes):
            at = len(self.lines)
            self.lines.append(_ChangeLine(partial(self._remove, slice(at, at + 1))))
            self._list.addWidget(self.lines[-1])
        for at, line in enumerate(self.lines):
            line.setVisible(at < len(changes))
        for change, line in zip(changes, self.lines, strict=False):
            line.text.setText(change.describe())
            line.problem.show_problem(
                obstacle(change, run.trace.model, len(run.trace), run.contrast)
            )
        self._empty.setVisible(not changes)
        self._clear.setVisible(bool(changes))
        self._show_outcome()

    def _show_outcome(self) -> None:
        """At the step that the task asks about, which the cursor may not have reached."""
        simulation = self._workspace.simulation
        run, step = simulation.runs[0], simulation.loss_step(self._workspace.state)
        has_labels = bool(run.trace.model.labels)
        show = percent if has_labels else number
        title = run.trace.model.task.answer_title
        moves = [
            token_title(title(guess.label)) * has_labels
            + f" {show(guess.original)} → {show(guess.value)}"
            for guess in sorted(guesses(run, step, 2), key=lambda guess: guess.label)
            if guess.original is not None and run.trace.answers_at(step)
        ]
        self._where.setText(
            tr(
                "Prediction after step {step}, {token}",
                step=step + 1,
                token=quoted(run.trace.tokens[step]),
            )
        )
        self.outcome.setText("    ".join(moves).strip())
        for line in (self._where, self.outcome):
            line.setVisible(bool(moves))

    def _remove(self, which: slice) -> None:
        changes = list(self._workspace.state.changes)
        del changes[which]
        self._workspace.edit(tr("Remove a change"), changes=tuple(changes))


class _ChangeLine(QWidget):
    def __init__(self, remove: partial[None]) -> None:
        super().__init__()
        self.text, self.problem = label(wrap=True), ProblemLabel()
        self.remove = icon_button("close", tr("Remove this change"), remove, "quiet")
        texts = column(self.text, self.problem, gap=0)
        self.setLayout(row(texts, self.remove, gap=4, grow=texts))
