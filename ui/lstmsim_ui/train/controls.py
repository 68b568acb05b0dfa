"""The card above the race: its task, its example, its settings and its buttons."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QEnterEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QWidget,
)

from lstmsim.support import limits
from lstmsim.support.language import phrase, tr
from lstmsim.support.options import Option, options_of, with_options
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.recipe import GAPS
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings, gaps_up_to
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.forms import IN_SIGHT, RaceFields
from lstmsim_ui.train.probes import Probes
from lstmsim_ui.train.race_list import RaceList
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import as_toolbar, button, icon_button, set_flag
from lstmsim_ui.widgets.fields import Fields
from lstmsim_ui.widgets.labels import LiveLabel, label
from lstmsim_ui.widgets.layout import Card, column, row
from lstmsim_ui.widgets.menus import MenuButton, Popup, add_option, as_menu_text
from lstmsim_ui.widgets.slider import Slider

SLIDER_STEPS = 1000
SWEEP_OPTIONS = options_of(SweepSettings) | {
    "longest": Option("Up to", "The longest distance or sequence length to try.", GAPS)
}


class RaceControls(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("race_controls")
        as_toolbar(self)
        self._trainer, self._probes = workspace.service(Trainer), workspace.service(Probes)
        self._workspace, self._sweeper = workspace, workspace.service(Sweeper)
        self._fields = RaceFields(self._trainer)
        self._sweep_fields = Fields(SWEEP_OPTIONS, self._change_sweep)
        self.task = MenuButton("", self._fill_tasks)
        self.task.setAccessibleName(tr("Task"))
        self.example = QLineEdit(maxLength=limits.MAX_CHARACTERS + 1)
        self.example.setAccessibleName(tr("Example"))
        self.example.setStyleSheet(f"font-size: {theme.px(16)}px")
        self.example.setAcceptDrops(False)
        self.example.textEdited.connect(self._typed)
        self._shown_example = ""
        self.description, self.problem = LiveLabel(size=15), LiveLabel("error", 15)
        self.start = button("", partial(self._press, self._toggle), "primary")
        self.start.setFixedWidth(theme.px(104))
        self._one = icon_button(
            "chevron-right", tr("One update"), partial(self._press, self._trainer.one_update)
        )
        self.read = button(tr("Read the file"), self._trainer.read_file)
        self.races = button("")
        self.races.setToolTip(tr("Reopen, rename or delete your races and sweeps"))
        self.race_list = RaceList(self.races, workspace)
        self.races.clicked.connect(self.race_list.open)
        self.slider = Slider(tr("Checkpoint"), SLIDER_STEPS)
        self.slider.setToolTip(tr("Drag back to an earlier checkpoint"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.valueChanged.connect(self._scrubbed)
        self.slider.sliderReleased.connect(self._follow)
        self.counter = LiveLabel("text", 15, right=True)
        self.counter.setFixedWidth(theme.px(255))
        self.counter.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._lay_out()
        for source in (workspace, self._trainer, self._sweeper, self._probes):
            source.changed.connect(self._follow)
        self._follow()

    def _lay_out(self) -> None:
        fields, trainer = self._fields, self._trainer
        more = button(tr("More settings"))
        self.settings = Popup(more, fields.more)
        more.clicked.connect(self.settings.open)
        reset = icon_button("restore", tr("Reset the race"), partial(self._press, trainer.reset))
        self._reset = reset
        upper = row(self.task, self.description, self.problem, gap=12, grow=self.description)
        upper.setStretchFactor(self.problem, 1)
        self._buttons = QWidget()
        self._buttons.setLayout(row(self.races, reset, self.start, self._one, gap=5))
        upper.addLayout(row(self.read, self._buttons, gap=5))
        lower = row(gap=14)
        self._gap, self._gap_title = fields.controls["gap"], label(kind="hint")
        for box in map(fields.controls.__getitem__, IN_SIGHT):
            box.installEventFilter(self)
            title = self._gap_title if box is self._gap else label(box.accessibleName(), "hint")
            longest = [self._sweep_fields.controls["longest"]] * (box is self._gap)
            lower.addLayout(row(title, box, *longest, gap=6))
        lower.addWidget(more)
        self._seeds, boxes = QWidget(), self._sweep_fields.controls
        self._seeds.setLayout(row(label(tr("Seeds"), "hint"), boxes["seeds"], None, gap=6))
        for box in boxes.values():
            box.installEventFilter(self)
        progress = row(self._seeds, self.slider, self.counter, grow=self.slider)
        progress.setStretch(0, 1)
        lower.addLayout(progress, 1)
        self.example.installEventFilter(self)
        self._settings_row, self._example_row = QWidget(), QWidget()
        self._example_row.setLayout(
            row(label(tr("Example"), "hint"), self.example, grow=self.example)
        )
        self._settings_row.setLayout(lower)
        self.setLayout(
            column(upper, self._example_row, self._settings_row, gap=6, margins=(12, 10, 12, 8))
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter hands the space bar and the arrow keys back to the race."""
        enter = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in enter:
                self.setFocus()
        elif event.type() == QEvent.Type.FocusOut and watched is self.example:
            self._show_example()
        return False

    def enterEvent(self, event: QEnterEvent) -> None:
        self._buttons.show()

    def leaveEvent(self, event: QEvent) -> None:
        self._follow()

    def _press(self, action: Callable[[], None]) -> None:
        """A number that is still being typed counts before the button acts."""
        if isinstance(QApplication.focusWidget(), QAbstractSpinBox | QLineEdit):
            self.setFocus()
        action()

    def _toggle(self) -> None:
        (self._sweeper if self._workspace.state.shows_seeds else self._trainer).toggle()

    def _change_sweep(self, name: str, value: int) -> None:
        change = {"seeds": value} if name == "seeds" else {"gaps": gaps_up_to(value)}
        sweep = with_options(self._workspace.state.sweep, change)
        self._workspace.edit(tr("Change the sweep"), sweep=sweep)

    def _follow(self) -> None:
        enlarged = theme.look().presenting and bool(self._workspace.state.panels)
        self._settings_row.setVisible(not enlarged)
        self._buttons.setVisible(not enlarged or self.underMouse())
        trainer = self._trainer
        settings = trainer.settings
        task = trainer.task if settings.data or settings.origin else TASKS[settings.task]
        self.task.setText(as_menu_text(settings.title))
        path = settings.data.path if settings.data else ""
        self.description.setText(tr(task.description) if task else path)
        self.read.setVisible(not task and not trainer.preparing)
        count = len(self._workspace.document.entries)
        self.races.setText(tr("Races ({count})", count=count))
        self.races.setVisible(count > 0)
        problem = self._probes.found.problem or self._divergence()
        if self._workspace.state.shows_seeds:
            problem = self._sweeper.problem
        problem = (
            trainer.problem or problem or (task.gap_warning(settings.recipe.gap) if task else "")
        )
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.description.setVisible(not problem)
        set_flag(self.example, "invalid", bool(self._probes.found.problem))
        if not self.example.hasFocus() or (settings.example not in ("", self._shown_example)):
            self._show_example()
        self._gap.setAccessibleName(settings.gap_title)
        self._fields.follow()
        self._follow_page()

    def _follow_page(self) -> None:
        """The buttons drive what is on show: one race, or the races of a sweep."""
        state, sweeper = self._workspace.state, self._sweeper
        several, title = state.shows_seeds, state.race.gap_title
        gaps = state.plan.gaps if several else ()
        self._gap_title.setText(tr("{distance} up to", distance=title) if gaps else title)
        self._gap.setVisible(not gaps)
        self._sweep_fields.controls["longest"].setVisible(bool(gaps))
        self._sweep_fields.show({"longest": max(gaps, default=0), "seeds": state.sweep.seeds})
        self._seeds.setVisible(several)
        self.slider.setVisible(not several)
        self._reset.setEnabled(not several)
        self._example_row.setVisible(not several)
        self._one.setEnabled(self._trainer.can_go_on and not several)
        self.start.setEnabled(sweeper.can_go_on or sweeper.running or not several)
        if not several:
            self.start.setText(self._start_text())
            self._show_progress()
            return
        done, planned = len(sweeper.result.trials), state.plan.races
        idle = tr("Resume") if 0 < done < planned else tr("Start")
        self.start.setText(tr("Stop") if sweeper.running else idle)
        text = phrase("{done} of {planned} races are done")
        if sweeper.running and done < planned:
            text = phrase("race {next} of {planned} · update {update:,}")
        self.counter.setText(
            tr(text, done=done, next=done + 1, planned=planned, update=sweeper.updates)
        )

    def _show_example(self) -> None:
        if (text := self._trainer.example) != self._shown_example:
            self._shown_example = text
            self.example.setText(text)
            self.example.setCursorPosition(0)

    def _start_text(self) -> str:
        if self._trainer.running:
            return tr("Pause")
        if not self._trainer.trained:
            return tr("Start")
        if self._trainer.can_go_on:
            return tr("Resume")
        return tr("Train on") if self._trainer.can_be_longer else tr("Restart")

    def _divergence(self) -> str:
        outcome = self._trainer.outcome
        if outcome and any(lane.diverged for lane in outcome.history.lanes):
            return tr(
                "A model diverged, and stopped on its last good weights. "
                "Lower the learning rate, or clip."
            )
        return ""

    def _last_update(self) -> int:
        progress = self._trainer.progress
        return max(self._trainer.settings.recipe.updates, progress.updates if progress else 0)

    def _show_progress(self) -> None:
        trainer, progress, last = self._trainer, self._trainer.progress, self._last_update()
        if progress is None or trainer.preparing:
            self.counter.setText(tr("Preparing…") if trainer.preparing else "")
            return
        update = progress.updates
        if trainer.shown.rewound:
            update = progress.outcome.history.checkpoints[trainer.shown.index]
            text = tr("back at update {update:,} of {last:,}", update=update, last=last)
        elif trainer.running and math.isfinite(progress.seconds_left):
            minutes, seconds = divmod(math.ceil(progress.seconds_left), 60)
            text = tr(
                "update {update:,} of {last:,} · {minutes}:{seconds:02} left",
                update=update,
                last=last,
                minutes=minutes,
                seconds=seconds,
            )
        else:
            text = tr("update {update:,} of {last:,}", update=update, last=last)
        self.counter.setText(text)
        self.slider.setEnabled(trainer.trained)
        if not self.slider.isSliderDown():
            self.slider.show_notch(round(SLIDER_STEPS * update / last))

    def _scrubbed(self, position: int) -> None:
        self._trainer.shown.rewind_to(round(position / SLIDER_STEPS * self._last_update()))

    def _typed(self, text: str) -> None:
        self._shown_example = text
        self._trainer.set("example", text)

    def _fill_tasks(self, menu: QMenu) -> None:
        settings = self._trainer.settings
        for task in TASKS.values():
            choose = partial(self._trainer.change, partial(_with_task, task))
            current = not settings.data and task.name == settings.task
            add_option(menu, f"{tr(task.title)}\t{tr(task.description)}", choose, current)
        menu.addSeparator()
        if isinstance(window := self.window(), Host):
            menu.addAction(window.named_actions["train_on_file"])
            menu.addAction(window.named_actions["train_further"])


def _with_task(task: Task, settings: RaceSettings) -> RaceSettings:
    if not (settings.data or settings.origin) and task.name == settings.task:
        return settings
    return settings.on(task)
