"""Lets the model write from the cursor on. Each press of a button is one step of Undo."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit

from lstmsim.model import generation
from lstmsim.session.written import with_token
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace

TOKEN_MS = {"character": 50, "word": 200}


class Writer(QObject):
    changed = Signal()
    """It started or stopped."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._wanted = 0.0
        """How many tokens are still to be drawn."""
        self._seed = self._presses = 0
        self._left_at: object = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)

    @property
    def writing(self) -> bool:
        return self._wanted == math.inf

    def can_write(self) -> bool:
        workspace = self._workspace
        trace = workspace.simulation.trace
        return (
            workspace.state.view == "predict"
            and not (workspace.problem and workspace.stale)
            and trace.model.predicts_tokens
            and trace.answers_at(workspace.focus().step)
        )

    def draw_one(self) -> None:
        self._start(1 if self.writing else self._wanted + 1)

    def toggle(self) -> None:
        if self.writing:
            self.stop()
        else:
            self._start(math.inf)

    def choose(self, token: int) -> None:
        self.stop()
        self._presses += 1
        if self.can_write() and not self._workspace.stale:
            self._add(token)

    def stop(self) -> None:
        self._wanted = 0
        self._timer.stop()
        self.changed.emit()

    def _start(self, count: float) -> None:
        """The seed moves on, and Undo leaves it so, so that a second try gives another text."""
        workspace, settings = self._workspace, self._workspace.state.predict
        if not self.can_write():
            return
        workspace.service(Player).pause()
        self._wanted, self._seed, self._presses = count, settings.seed, self._presses + 1
        workspace.update(predict=replace(settings, seed=(settings.seed + 1) % generation.SEEDS))
        self._left_at = self._place()
        spelled_out = workspace.simulation.trace.model.reader.unit == "characters"
        self._timer.start(TOKEN_MS["character" if spelled_out else "word"])
        self.changed.emit()
        self._tick()

    def _place(self) -> object:
        state, in_a_box = self._workspace.state, isinstance(QApplication.focusWidget(), QLineEdit)
        return self._workspace.document, state.model, state.text, state.step, in_a_box

    def _tick(self) -> None:
        """It stops as soon as the user goes to type, moves the cursor or leaves the view."""
        if self._place() != self._left_at or not self.can_write():
            self.stop()
        elif not self._workspace.stale:
            trace, step = self._workspace.simulation.trace, self._workspace.focus().step
            self._wanted = 0 if generation.answer_left(trace, step) == 1 else self._wanted - 1
            self._add(None)
            self._left_at = self._place()
            if self._wanted <= 0:
                self.stop()

    def _add(self, token: int | None) -> None:
        """Put a token after the cursor. With none given, draw one."""
        workspace = self._workspace
        state, trace, step = workspace.state, workspace.simulation.trace, workspace.focus().step
        try:
            generation.check_room(trace, 1)
            if token is None:
                token = generation.draw(trace, step, state.predict.temperature, self._seed)
        except InputError as error:
            self.stop()
            workspace.noticed.emit(str(error))
            return
        text, written = with_token(trace, state.text, state.written, step, token)
        cut_off = trace.model.read(text).first if trace.model.about.padding else 0
        workspace.edit(
            tr("Let the model generate"),
            f"write {self._presses}",
            text=text,
            written=written,
            step=trace.sequence.first - cut_off + step + 2,
            stage=0,
            loss_step=0,
        )
