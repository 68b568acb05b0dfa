"""Moving the cursor: by step, stage or unit, by hand or on a timer."""

from PySide6.QtCore import QObject, QTimer, Signal

from lstmsim_ui.core.workspace import Workspace

SPEEDS = (0.5, 1, 2, 4, 16, 60)
"""Moves a second."""


class Player(QObject):
    changed = Signal()
    """It started or stopped, or its settings changed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.by_stage = False
        """Whether playing, and a clicker, go through each step stage by stage."""
        self.speed: float = 1
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def go_to(self, step: int, stage: int = 0) -> None:
        """Put the cursor on a step (from 0), or on the nearest that exists."""
        last = len(self._workspace.simulation.trace) - 1
        self._workspace.update(step=min(max(step, 0), last) + 1, stage=stage)

    def step(self, by: int) -> None:
        """Move by whole steps, in the order in which the followed layer reads."""
        self.go_to(self._workspace.focus().step + by * self._direction())

    def go_to_start(self) -> None:
        self.go_to(self._steps()[0])

    def go_to_end(self) -> None:
        self.go_to(self._steps()[-1])

    def stage(self, by: int) -> None:
        """Move by one stage, into the neighbouring step if need be."""
        focus, steps = self._workspace.focus(), self._steps()
        count = len(focus.cell.stages)
        now = steps.index(focus.step) * count + (count - 1 if focus.stage is None else focus.stage)
        position, stage = divmod(min(max(now + by, 0), len(steps) * count - 1), count)
        self._workspace.update(step=steps[position] + 1, stage=stage + 1, gate="")

    def unit(self, by: int) -> None:
        focus = self._workspace.focus()
        order = self._workspace.state.unit_order
        units = order if len(order) == focus.cell.units else range(1, focus.cell.units + 1)
        self._workspace.update(unit=units[(units.index(focus.unit + 1) + by) % len(units)])

    def advance(self, by: int = 1) -> bool:
        """Move as playback does, forward (1) or back (−1). False at the end."""
        before = self._workspace.focus()
        if self._follows_gradient():
            self.step(-by)
        elif self.by_stage and self._workspace.state.view == "step":
            self.stage(by)
        else:
            self.step(by)
        return self._workspace.focus() != before

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        if not self.advance():
            self._rewind()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._timer.setInterval(round(1000 / speed))
        self.changed.emit()

    def set_by_stage(self, by_stage: bool) -> None:
        self.by_stage = by_stage
        self.changed.emit()

    def _tick(self) -> None:
        if not self.advance() or self._is_at_the_answer():
            self.pause()

    def _is_at_the_answer(self) -> bool:
        focus = self._workspace.focus()
        is_asked = focus.step == focus.run.trace.asked_step and focus.complete
        return is_asked and self._workspace.state.view == "step" and not self._follows_gradient()

    def _rewind(self) -> None:
        workspace = self._workspace
        if self._follows_gradient() and workspace.shows_network:
            self.go_to_end()
        elif self._follows_gradient():
            self.go_to(workspace.simulation.loss_step(workspace.state))
        else:
            self.go_to(self._steps()[0], stage=int(self.by_stage))

    def _follows_gradient(self) -> bool:
        state = self._workspace.state
        if self._workspace.shows_network:
            return state.network.backward
        return state.view == "gradients" and state.lab.page == "backward"

    def _direction(self) -> int:
        return -1 if self._workspace.focus().cell.reverse else 1

    def _steps(self) -> range:
        return range(len(self._workspace.simulation.trace))[:: self._direction()]
