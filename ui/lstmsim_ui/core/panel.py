"""A card on screen. It reads the workspace, and knows no other card."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from PySide6.QtCore import QEvent
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QApplication, QLayout, QMenu, QSizePolicy, QWidget

from lstmsim.model.legend import Key
from lstmsim.session.focus import Focus
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import TOOLBAR, icon_button
from lstmsim_ui.widgets.labels import HintLabel, Instruction, TitleLabel
from lstmsim_ui.widgets.layout import Card, column, row

SIDE_WIDTH, SIDE_PANELS = 390, ("what-if", "health")

Table = Iterable[Sequence[str | float]]
"""A header, then rows."""


class Panel(Card):
    """A title, one line on what to do, `controls` at the top right, and a `body`.

    While a panel is visible, every change calls `follow`, after `redraw` if `depends_on`
    has changed. A hidden panel does nothing until it is shown.
    """

    name: ClassVar[str]
    """How lessons and the command line refer to it."""

    def __init__(self, workspace: Workspace, title: str, hint: str = "") -> None:
        super().__init__(self.name)
        self.workspace = workspace
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.title, self.hint = TitleLabel(), HintLabel()
        self.set_heading(title, hint)
        self.menu_button = icon_button(
            "dots-vertical", tr("Enlarge or export"), self._ask_for_menu, "quiet"
        )
        # It shows only under the pointer, so that a view has fewer controls in sight.
        self._menu_icon = self.menu_button.icon()
        self.menu_button.setIcon(QIcon())
        self.controls, self.body = row(gap=6), column()
        self._for_the_mouse: list[QWidget] = []
        controls = self.for_the_mouse(self.controls)
        header = row(self.title, self.hint, controls, self.menu_button, grow=self.hint)
        self.setLayout(column(header, self.body, gap=6, grow=self.body, margins=(16, 9, 10, 8)))
        self._drawn: object = self
        workspace.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        """All that `redraw` reads, as a value to compare with the last one."""
        return self.workspace.simulation

    def redraw(self) -> None:
        """The costly part: new data."""

    def follow(self) -> None:
        """The cheap part: the cursor, and the controls' positions."""

    def table(self) -> Table | None:
        """The numbers on show, for export, if it plots any."""
        return None

    def is_cut_off(self) -> bool:
        """Whether a picture at this size would lose some of its text."""
        return False

    def fill_menu(self, menu: QMenu) -> None:
        """Its own entries, for what few users need."""

    def answers(self) -> Sequence[QWidget]:
        """Of a card that stays usable during a lesson's question: the parts that would tell."""
        return ()

    def set_heading(self, title: str, hint: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(title)
        self.hint.setText("" if isinstance(hint, Instruction) and theme.look().presenting else hint)
        self.hint.setProperty(TOOLBAR, isinstance(hint, Instruction))

    def for_the_mouse(self, controls: QLayout) -> QWidget:
        """A class sees these controls of a scene only while the lecturer points at their card."""
        self._for_the_mouse.append(holder := QWidget())
        holder.setLayout(controls)
        return holder

    def enterEvent(self, event: QEnterEvent) -> None:
        self.menu_button.setIcon(self._menu_icon)
        self._show_controls(is_pointed_at=True)

    def leaveEvent(self, event: QEvent) -> None:
        self.menu_button.setIcon(QIcon())
        self._show_controls()

    def _show_controls(self, is_pointed_at: bool = False) -> None:
        is_for_a_class = theme.look().presenting and self.workspace.is_guided
        for holder in self._for_the_mouse:
            holder.setVisible(
                is_pointed_at or not is_for_a_class or self.objectName() in SIDE_PANELS
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._show_controls()
        self._catch_up()

    def _ask_for_menu(self) -> None:
        point = self.menu_button.geometry().center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Other, point, self.mapToGlobal(point))
        QApplication.sendEvent(self, event)

    def _catch_up(self) -> None:
        if self.isVisible():
            if (now := (self.depends_on(), self.workspace.library.labels)) != self._drawn:
                self._drawn = now
                self.redraw()
            self.follow()


class RunPanel(Panel):
    """A panel about one model's run: the chosen model's (0) or the first compared one's (1)."""

    def __init__(self, workspace: Workspace, which: int, title: str, hint: str = "") -> None:
        super().__init__(workspace, title, hint)
        self.which = which

    @property
    def focus(self) -> Focus:
        return self.workspace.focus(min(self.which, len(self.workspace.simulation.runs) - 1))

    def known_steps(self, quantity: str) -> range:
        focus = self.focus
        everything = range(len(focus.run.trace))
        return everything if self.workspace.state.reveal else focus.known_steps(quantity)

    @property
    def key(self) -> Key:
        return self.workspace.legend[: self.which + 1][-1]

    @property
    def is_crowded(self) -> bool:
        """Whether two models and a side panel share the window."""
        state = self.workspace.state
        return bool(state.compare and state.side and not state.panels)

    @property
    def has_the_switch(self) -> bool:
        """One switch between the pictures serves both models."""
        return bool(self.which) or not self.is_crowded

    def named(self, title: str) -> str:
        """The title, with the model's name if two models are side by side."""
        several = len(self.workspace.simulation.runs) > 1
        return f"{self.key.name} · {title}" if several else title
