"""Navigation: the player, the views, the followed unit, undo, and enlarging a card."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QMenu

from lstmsim.state import OPENING, SideName, ViewName
from lstmsim.support.language import tr
from lstmsim_ui.core import keys
from lstmsim_ui.core.commands import Command
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.player import SPEEDS, Player
from lstmsim_ui.sequence.offer_line import Offers
from lstmsim_ui.shell.views import SIDES, VIEWS
from lstmsim_ui.shell.window import ShellFeature

IN_THE_MENU = 7
"""How many of the moves the Go menu lists. The sheet of shortcuts has them all."""


class Navigation(ShellFeature):
    def commands(self) -> list[Command]:
        close = Command("quit", tr("Quit"), "file", self.window.close, ["Ctrl+Q"])
        return [close, *self._moves(), *self._views(), *self._edits(), *self._mac_keys()]

    def _mac_keys(self) -> list[Command]:
        """Qt gives a window these only through a menu bar, and this window has none."""
        minimise = Command("minimise", tr("Minimise"), "", self.window.showMinimized, ["Ctrl+M"])
        close = Command("close", tr("Close the window"), "", self.window.close, ["Ctrl+W"])
        return [minimise, close] if keys.ON_A_MAC else []

    def _moves(self) -> list[Command]:
        player = self.workspace.service(Player)
        table: list[tuple[str, str, Callable[[], object], str]] = [
            ("play", tr("Play or pause"), player.toggle, "Space"),
            ("step_forward", tr("Next step"), partial(player.step, 1), "Right"),
            ("step_back", tr("Previous step"), partial(player.step, -1), "Left"),
            ("stage_forward", tr("Next stage"), partial(player.stage, 1), "Down"),
            ("stage_back", tr("Previous stage"), partial(player.stage, -1), "Up"),
            ("go_to_start", tr("First step"), player.go_to_start, "Home"),
            ("go_to_end", tr("Last step"), player.go_to_end, "End"),
            ("leap_forward", tr("Scrub forward"), partial(self._leap, 1), "Shift+Right"),
            ("leap_back", tr("Scrub back"), partial(self._leap, -1), "Shift+Left"),
            ("faster", tr("Play faster"), partial(self._change_speed, 1), "."),
            ("slower", tr("Play slower"), partial(self._change_speed, -1), ","),
            ("next_unit", tr("Next unit"), partial(player.unit, 1), "]"),
            ("previous_unit", tr("Previous unit"), partial(player.unit, -1), "["),
            ("next_sum", tr("Show the next gate's preactivation"), self._next_gate, "G"),
        ]
        return [
            *(
                Command(name, text, "go" if place < IN_THE_MENU else "", run, [key])
                for place, (name, text, run, key) in enumerate(table)
            ),
            Command(
                "by_stage",
                tr("Play stage by stage"),
                "",
                lambda: player.set_by_stage(not player.by_stage),
                ["S"],
                lambda: player.by_stage,
            ),
        ]

    def _views(self) -> list[Command]:
        workspace = self.workspace
        views = [
            Command(f"view_{name}", tr(pane.title), "view", partial(self._show, name), [pane.key])
            for name, pane in VIEWS.items()
        ]
        sides = [
            Command(f"side_{name}", tr(pane.title), "view", partial(self._toggle, name), [pane.key])
            for name, pane in SIDES.items()
        ]
        return [
            *views,
            *sides,
            Command("home", tr("Back to the opening screen"), "view", self._go_home),
            Command("menu", tr("Menu"), "", lambda: self.window.page.top_bar.menu.click(), ["F10"]),
            Command(
                "reveal",
                tr("Show the steps after the cursor"),
                "view",
                lambda: workspace.update(reveal=not workspace.state.reveal),
                ["R"],
                lambda: workspace.state.reveal,
            ),
            Command("enlarge", tr("Enlarge the next card"), "view", self._enlarge_next, ["F"]),
        ]

    def _edits(self) -> list[Command]:
        workspace = self.workspace  # its undo stack is swapped while a lesson plays
        offers = workspace.service(Offers)
        return [
            Command(
                "undo",
                tr("Undo"),
                "edit",
                lambda: workspace.undo_stack.undo(),
                ["Ctrl+Z"],
                enabled=lambda: workspace.undo_stack.canUndo(),
            ),
            Command(
                "redo",
                tr("Redo"),
                "edit",
                lambda: workspace.undo_stack.redo(),
                ["Ctrl+Shift+Z", "Ctrl+Y"],
                enabled=lambda: workspace.undo_stack.canRedo(),
            ),
            Command("edit_text", tr("Type a sequence"), "edit", self.window.edit_text, ["Ctrl+L"]),
            Command(
                "take_offer",
                tr("Switch to the model that reads this text"),
                "edit",
                offers.accept,
                ["Ctrl+Enter", "Ctrl+Return"],
                enabled=lambda: offers.current() is not None,
            ),
            Command(
                "pin",
                tr("Pin this text as the other text"),
                "edit",
                lambda: workspace.update(contrast=workspace.state.text),
                ["P"],
            ),
        ]

    def extend_panel_menu(self, panel: Panel, menu: QMenu) -> None:
        if self.workspace.state.panels:
            menu.addAction(tr("Show all cards"), lambda: self.workspace.update(panels=()))
        if self.workspace.state.panels != (panel.name,) and self.window.view.isAncestorOf(panel):
            menu.addAction(
                tr("Fill the window"), lambda: self.workspace.update(panels=(panel.name,))
            )

    def _go_home(self) -> None:
        """The races stay, and so do the what-if changes of other models."""
        self.workspace.return_to_own()
        opening = replace(OPENING, race=self.workspace.state.race, sweep=self.workspace.state.sweep)
        self.workspace.edit(tr("Back to the opening screen"), **asdict(opening))

    def _show(self, view: ViewName) -> None:
        self.workspace.update(view=view, panels=())

    def _toggle(self, side: SideName) -> None:
        is_open = self.workspace.state.side == side
        if side == "model" and not (is_open and self.window.view.has_sequence):
            # It opens beside the heat maps that it sorts.
            self.workspace.update(side=side, view="step", panels=(), picture="")
        else:
            self.workspace.update(side="" if is_open else side)

    def _leap(self, by: int) -> None:
        length = len(self.workspace.simulation.trace)
        self.workspace.service(Player).step(by * max(length // 20, 5))

    def _change_speed(self, by: int) -> None:
        player = self.workspace.service(Player)
        player.set_speed(SPEEDS[min(max(SPEEDS.index(player.speed) + by, 0), len(SPEEDS) - 1)])
        self.workspace.noticed.emit(tr("{speed:g} a second", speed=player.speed))

    def _next_gate(self) -> None:
        focus = self.workspace.focus()
        known = [
            q.name
            for q in focus.cell.quantities
            if q.name in focus.cell.blocks and focus.has(q.name)
        ]
        self.workspace.update(gate=_after(self.workspace.state.gate, known))

    def _enlarge_next(self) -> None:
        name = _after("".join(self.workspace.state.panels), self.window.view.panel_names())
        self.workspace.update(panels=(name,) if name else ())


def _after(current: str, names: list[str]) -> str:
    """The next of `names`, with "" before the first and after the last."""
    return [*names, ""][names.index(current) + 1 if current in names else 0]
