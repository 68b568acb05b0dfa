"""The form that holds every weight on one sheet, to be typed over, pasted or slid."""

import math
import re
from contextlib import suppress
from itertools import count

import numpy as np
from PySide6.QtCore import QModelIndex, QTimer

from lstmsim.formats.pasted_matrix import read_matrix, read_number
from lstmsim.model.about import StepTarget
from lstmsim.model.answers import in_the_window
from lstmsim.model.by_hand import LOSSES, MOST_UNITS, target_width, with_targets
from lstmsim.support.errors import InputError
from lstmsim.support.language import exact, tr
from lstmsim.support.notation import rewrite_text
from lstmsim.what_if.interventions import SetWeight, edited
from lstmsim.what_if.weights import SOURCE_NAMES
from lstmsim.worked.sheet import packings, sections
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.weight_edits import edits_in_place, set_weights
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.form import Form, ValueSlider
from lstmsim_ui.what_if.packed_dialog import PackedDialog
from lstmsim_ui.what_if.sheet_grid import SheetGrid, TargetEntry, WeightEntry
from lstmsim_ui.what_if.sheet_table import COLUMN_WIDTH, NAME_WIDTH, SheetTable
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.labels import LiveLabel, ProblemLabel
from lstmsim_ui.widgets.layout import column

SMALLEST_SLIDER_END = 5
MOST_PASTED = 360
"""Each becomes a line in the list of changes. The largest LSTM by hand has so many."""

_edit_numbers = count()


class WeightForm(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._filled: object = None
        self._followed: object = None
        self._merge, self._undo_index = "", 0
        self._refused: QModelIndex | None = None
        """An entry that was not taken. Its message stays while the typist has hurried on."""
        self.grid = SheetGrid()
        self.table = SheetTable(self.grid)
        self.table.selectionModel().currentChanged.connect(self._show_entry)
        self.table.editing_began.connect(self._begin)
        self.table.typing.connect(self._typing)
        self.table.entered.connect(self._entered)
        self.table.abandoned.connect(self._abandon)
        self.table.pasted.connect(self._pasted)
        self._entry, self.problem = LiveLabel(), ProblemLabel()
        self.value = ValueSlider(tr("Weight"), self._slid)
        losses = {key: tr(name) for key, name in LOSSES.items()}
        self.loss = Choice(tr("Loss"), losses, self._set_loss)
        parts = self.table, self.problem, self._entry, self.value, self.loss
        self.setLayout(column(*parts, gap=6, grow=self.table))

    @property
    def wanted_width(self) -> int:
        """That of the whole sheet, if the model is small enough to be seen whole."""
        small = self.workspace.focus().cell.units <= MOST_UNITS
        return theme.px(NAME_WIDTH + COLUMN_WIDTH * self.grid.columnCount()) * small

    def follow(self) -> None:
        workspace, focus = self.workspace, self.workspace.focus()
        run = focus.run
        model, original, layer = run.trace.model, (run.original or run.trace).model, run.layer
        if workspace.problem and workspace.stale:  # the weights themselves may be the problem
            model = original = in_the_window(workspace.model)
            layer = min(layer, len(model.network.layers) - 1)
            with suppress(InputError):
                model = edited(original, workspace.state.changes)
        by_hand = model.about.origin == "by-hand"
        tokens = run.trace.tokens if by_hand else ()
        if (model, layer, tokens) != self._filled:
            self._filled = model, layer, tokens
            now, before = (sections(each, layer) for each in (model, original))
            if self.grid.show_model(model, now, before, tokens):
                self._followed = None
        if (followed := (run.name, layer, by_hand or focus.unit)) != self._followed:
            self._followed = followed
            self._show_problem(None)
            self._go_to(0 if by_hand else focus.unit)
        self._show_entry()

    def numbers(self) -> Table:
        yield ["block", "source", "row", "column", "value"]
        for section in self.grid.sections:
            for table in section.tables:
                for (row, place), value in np.ndenumerate(table.values):
                    yield [table.block, table.source, row + 1, place + 1, float(value)]

    def _go_to(self, unit: int) -> None:
        """A small sheet is filled in from the top. On a large one, the memory's bias is found."""
        current, cell = self._current, self.workspace.focus().cell
        if isinstance(current, WeightEntry) and current.table.block in cell.blocks:
            index = self.table.currentIndex()
            index = index.siblingAtRow(index.row() - current.row + unit)
        elif self.wanted_width:
            index = self.grid.index(1 + unit, 0)
        else:
            index = self.grid.index_of(cell.memory_gate or cell.blocks[0], "bias", unit)
        if self.table.state() != self.table.State.EditingState:
            self.table.setCurrentIndex(index)
            QTimer.singleShot(0, self, self._show_current)  # once the table has its size

    def _show_current(self) -> None:
        self.table.scrollTo(self.table.currentIndex())

    @property
    def _current(self) -> object:
        return self.grid.entry(self.table.currentIndex())

    @property
    def _where(self) -> str:
        entry = self._current
        if not isinstance(entry, WeightEntry):
            return tr("targets")
        table, section = entry.table, entry.section
        kind = table.columns[entry.column] if table.columns else tr(SOURCE_NAMES[table.source])
        kind = rewrite_text(kind, theme.look().notation)
        return f"{section.title}, {section.rows[entry.row]}, {kind}"

    def _show_entry(self) -> None:
        entry = self._current
        has_loss = isinstance(entry, TargetEntry) and not self.workspace.model.labels
        self.value.setEnabled(isinstance(entry, WeightEntry))
        self.value.setVisible(not has_loss)
        self.loss.setVisible(has_loss)
        self.loss.show_key(self.workspace.model.about.half_loss)
        if not isinstance(entry, WeightEntry):
            self._entry.setText(tr("A step with no target adds nothing to the loss."))
            return
        # By hand there is no original, and a slider whose ends followed its value would run away.
        in_place = entry.value == entry.original and edits_in_place(self.workspace)
        end = max(SMALLEST_SLIDER_END, 0 if in_place else math.ceil(2 * abs(entry.original)))
        self.value.show_value(entry.value, -end, end, bounded=False)
        was = tr("{entry}: originally {value}", entry=self._where, value=exact(entry.original))
        self._entry.setText(tr("Type, Tab to the next, or paste a matrix.") if in_place else was)

    def _slid(self, value: float) -> None:
        if isinstance(entry := self._current, WeightEntry):
            merge = repr(entry.table.edit(entry.row, entry.column, 0))
            self._set([entry.table.edit(entry.row, entry.column, value)], merge)

    def _begin(self) -> None:
        """All the keys of one entry undo as one."""
        self._merge = f"entry {next(_edit_numbers)}"
        self._undo_index = self.workspace.undo_stack.index()

    def _typing(self, text: str) -> None:
        if self._refused in (None, self.table.currentIndex()):
            self._show_problem(None)
        with suppress(InputError):  # "−" is on its way to being a number
            self._enter(text)

    def _entered(self, text: str) -> None:
        try:
            self._enter(text)
        except InputError as error:
            self._abandon()
            self._show_problem(f"{self._where}: {error}", self.table.currentIndex())

    def _show_problem(self, problem: str | None, entry: QModelIndex | None = None) -> None:
        self._refused = entry
        self.problem.show_problem(problem)

    def _abandon(self) -> None:
        stack = self.workspace.undo_stack
        stack.setIndex(min(stack.index(), self._undo_index))

    def _enter(self, text: str) -> None:
        entry = self._current
        if isinstance(entry, WeightEntry):
            begun = self.workspace.undo_stack.index() > self._undo_index
            if (value := read_number(text)) != entry.value or begun:
                self._set([entry.table.edit(entry.row, entry.column, value)], self._merge)
        elif isinstance(entry, TargetEntry):
            self._set_targets({entry.step: self._target(entry, text.strip())}, self._merge)

    def _target(self, entry: TargetEntry, text: str) -> StepTarget:
        model = self.workspace.model
        if not text or model.labels:
            return text or None
        old = dict(enumerate(model.about.targets)).get(entry.step)
        values = list(old) if isinstance(old, tuple) else [0.0] * target_width(model)
        values[entry.column] = read_number(text)
        return tuple(values)

    def _pasted(self, text: str) -> None:
        entry = self._current
        self._show_problem(None)
        try:
            if isinstance(entry, WeightEntry):
                self._paste_weights(entry, text)
            elif isinstance(entry, TargetEntry):
                self._set_targets(dict(enumerate(self._pasted_targets(entry, text), entry.step)))
        except InputError as error:
            self._show_problem(str(error))

    def _paste_weights(self, entry: WeightEntry, text: str) -> None:
        section, table, row, column, _ = entry
        own, ways = section.shapes(table), packings(self.grid.sections, table)
        matrix = read_matrix(text, [*own, *(way.shape for way in ways)])
        alone = section.pasted(table, row, column, matrix) if matrix.shape in own else []
        if ways := [way for way in ways if way.shape == matrix.shape]:
            PackedDialog(self, matrix, ways, alone, self._set).open()
        else:
            self._set(alone)

    def _pasted_targets(self, entry: TargetEntry, text: str) -> list[StepTarget]:
        """For the steps from the current one on."""
        model, most = self.workspace.model, self.grid.rowCount() - self.table.currentIndex().row()
        if model.labels:
            pieces = re.findall(r"[^\s,;]+", text)
            is_word = len(pieces) == 1 and pieces[0] not in model.labels
            symbols: list[StepTarget] = list(pieces[0] if is_word else pieces)
            if len(symbols) > most:
                raise InputError(tr("Nothing was changed: there are more targets than steps."))
            return symbols
        width, counts = target_width(model), range(most, 0, -1)
        shapes = [(steps, width) for steps in counts] + [
            (1, steps) for steps in counts if width == 1
        ]
        return [tuple(row) for row in read_matrix(text, shapes).reshape(-1, width).tolist()]

    def _set(self, edits: list[SetWeight], merge: str = "") -> None:
        if len(edits) > MOST_PASTED:
            raise InputError(tr("At most {most} numbers can be pasted at once.", most=MOST_PASTED))
        set_weights(self.workspace, edits, merge)

    def _set_loss(self, half: bool) -> None:
        if half != (model := self.workspace.model).about.half_loss:
            self.workspace.revise_model(tr("Change the loss"), model.with_about(half_loss=half))

    def _set_targets(self, targets: dict[int, StepTarget], merge: str = "") -> None:
        if (
            model := with_targets(self.workspace.model, targets)
        ).about != self.workspace.model.about:
            self.workspace.revise_model(tr("Set a target"), model, merge)
