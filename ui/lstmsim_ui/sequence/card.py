"""The card above every view of a sequence: the text box, the player and the tokens."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.leads.lead import Lead
from lstmsim.model.padding import folds
from lstmsim.model.task_info import Example
from lstmsim.session.focus import Focus
from lstmsim.session.meanings import Meaning, meaning_of
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core.player import SPEEDS, Player
from lstmsim_ui.core.workspace import Tint, Workspace, new_text
from lstmsim_ui.sequence.lead_line import LeadLine
from lstmsim_ui.sequence.offer_line import OfferLine
from lstmsim_ui.sequence.token_strip import TokenStrip
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import as_toolbar, button, icon_button, set_flag
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text
from lstmsim_ui.widgets.labels import LiveLabel, ProblemLabel
from lstmsim_ui.widgets.layout import Card, column, row
from lstmsim_ui.widgets.menus import MenuButton, add_option, as_menu_text, filled_menu
from lstmsim_ui.widgets.slider import Slider
from lstmsim_ui.widgets.text_box import LONGEST_EDITABLE, TextBox

FEWEST_TO_SCRUB = 20
"""Fewer tokens are all in view, so a click on one does the slider's job."""


class SequenceCard(Card):
    def __init__(
        self, workspace: Workspace, actions: Mapping[str, QAction], box: QLineEdit
    ) -> None:
        super().__init__("sequence_card")
        self._workspace, self._player, self._box = workspace, workspace.service(Player), box
        self.strip = TokenStrip(workspace.simulation.trace.sequence)
        self.strip.picked.connect(self._player.go_to)
        self.problem = ProblemLabel()
        self.problem.setObjectName("problem")
        self.lead, self._other_input, self._key = LeadLine(), LiveLabel(size=17), _MeaningKey()
        for widget in (self.strip, self.problem, self._other_input):
            widget.setFixedHeight(theme.px(48))
        self.offer = OfferLine(workspace, actions["take_offer"])
        as_toolbar(self.offer)
        self._play = button("", actions["play"].trigger, "primary")
        self._play.setFixedWidth(theme.px(76))
        self._scrubber = Slider(tr("Step"))
        self._scrubber.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scrubber.valueChanged.connect(self._player.go_to)
        self._counter, self._legend = LiveLabel("text", 15, right=True), LiveLabel(right=True)
        self._legend.setFixedWidth(theme.px(310))
        self._position, self._typing_row = QWidget(), QWidget()
        self._wanted = self._has_strip = self._has_lead = self._typing = False
        self._lay_out(actions)
        workspace.changed.connect(self._follow)
        self._player.changed.connect(self._follow)
        self._follow()

    def _lay_out(self, actions: Mapping[str, QAction]) -> None:
        def control(name: str, icon: str) -> QToolButton:
            keys = actions[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            return icon_button(icon, f"{actions[name].text()} ({keys})", actions[name].trigger)

        speed = icon_button("speedometer", tr("Playback speed"))
        speed.setMenu(filled_menu(speed, partial(self._fill_speeds, actions["by_stage"])))
        player = row(
            control("go_to_start", "skip-previous"),
            control("step_back", "chevron-left"),
            self._play,
            control("step_forward", "chevron-right"),
            control("go_to_end", "skip-next"),
            speed,
            gap=5,
        )
        examples = MenuButton(tr("Examples"), self._fill_examples)
        examples.setObjectName("examples")
        place = row(self._scrubber, self._counter, gap=0, grow=self._counter)
        position = column(place, self._legend, self._key, gap=2)
        self._scrubber.setFixedWidth(theme.px(150))
        self._position.setLayout(position)
        self._typing_row.setLayout(row(examples, self._box, player, grow=self._box))
        as_toolbar(self._typing_row)
        lower = row(self.strip, self._other_input, self.problem, self._position, gap=14)
        lower.setStretchFactor(self.strip, 1)
        lower.setStretchFactor(self._other_input, 1)
        lower.setStretchFactor(self.problem, 1)
        self.setLayout(
            column(
                self._typing_row,
                self.offer,
                lower,
                self.lead,
                gap=6,
                margins=(8, 3, 12, 3) if theme.look().presenting else (12, 10, 12, 4),
            )
        )
        self._box.show()

    def show_parts(self, sequence: bool, strip: bool, lead: Lead | None, other_input: str) -> None:
        is_stale = self._workspace.problem and self._workspace.stale
        self.lead.show_lead(lead if lead and not is_stale else Lead())
        self._other_input.setText(other_input)
        self._other_input.setVisible(bool(other_input))
        self._typing_row.setEnabled(not other_input)
        parts = sequence, sequence and strip and not other_input, lead is not None
        if parts != (self._wanted, self._has_strip, self._has_lead):
            self._wanted, self._has_strip, self._has_lead = parts
            self._follow()

    def open_box(self) -> None:
        """While presenting, the box and the player's buttons show only while someone types."""
        self._typing = True
        self._follow()
        self._box.setFocus()

    def close_box(self) -> None:
        self._typing = False
        self._follow()

    def _show_rows(self) -> None:
        problem = bool(self._workspace.problem)
        can_type = self._typing or problem or not theme.look().presenting
        self._typing_row.setVisible(self._wanted and can_type)
        self._position.setVisible(self._has_strip)
        self.lead.setVisible(self._has_lead)
        self.setVisible(
            self._has_lead
            or (self._wanted and (self._has_strip or can_type or not self.offer.isHidden()))
        )
        as_toolbar(self, not (self._has_strip or self._has_lead))

    def _follow(self) -> None:
        workspace = self._workspace
        focus, state = workspace.focus(), workspace.state
        trace = focus.run.trace
        self._play.setText(tr("Pause") if self._player.playing else tr("Play"))
        self.problem.show_problem(workspace.problem if self._wanted else "")
        self.offer.follow(self._wanted)
        # A problem with another model or with the contrast leaves the tokens true, so they stay.
        stale = bool(workspace.problem) and workspace.stale
        self.strip.setVisible(self._has_strip and not stale)
        set_flag(self._box, "invalid", stale)
        self._show_rows()
        if not self._has_strip:
            return
        tint = workspace.tints.get(state.view) or _memory_tint(focus)
        known = range(len(trace)) if state.reveal else focus.known_steps(focus.cell.memory)
        self.strip.show_tokens(trace.sequence, focus.step, known, tint)
        self.strip.show_folds(folds(trace))
        self._legend.setText(tr("Working…") if workspace.busy else tint.note)
        self._key.show_meaning(None if workspace.busy else tint.meaning)
        self._legend.setVisible(self._key.isHidden())
        self._scrubber.setVisible(len(trace) > FEWEST_TO_SCRUB)
        self._counter.setText(tr("step {step:,} of {last:,}", step=focus.step + 1, last=len(trace)))
        self._scrubber.show_notch(focus.step, len(trace) - 1)

    def _fill_examples(self, menu: QMenu) -> None:
        for example in self._workspace.model.examples:
            text = f"{tr(example.title)}\t{quoted(' '.join(example.text.split()), 70)}"
            menu.addAction(as_menu_text(text), partial(self._choose, example))

    def _choose(self, example: Example) -> None:
        step = int(self._has_strip)  # a paragraph is shown tinted, up to the model's question
        fields = new_text(example.text) | {"step": step, "stage": 0}
        self._workspace.edit(tr("Choose an example"), **fields)

    def _fill_speeds(self, by_stage: QAction, menu: QMenu) -> None:
        for speed in SPEEDS:
            text, current = tr("{speed:g} a second", speed=speed), speed == self._player.speed
            add_option(menu, text, partial(self._player.set_speed, speed), current)
        menu.addSeparator()
        menu.addAction(by_stage)


class SequenceBox(TextBox):
    """The text box. It outlives changes of look, and with it the caret and the undo history."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("sequence")
        self._workspace = workspace
        self.edited.connect(self._typed)
        workspace.changed.connect(self.follow)

    def _typed(self, text: str) -> None:
        if max(len(text), len(self._workspace.state.text)) > LONGEST_EDITABLE:
            self._workspace.edit(tr("Type a sequence"), text=text)  # the box cannot undo this
        else:
            self._workspace.type_text(text)

    def follow(self) -> None:
        self.show_text(self._workspace.state.text)


class _MeaningKey(Canvas):
    """What the two colours of the tokens stand for."""

    def __init__(self) -> None:
        super().__init__(tr("Legend"))
        self.setFixedSize(theme.px(310), theme.px(22))
        self.meaning: Meaning | None = None

    def show_meaning(self, meaning: Meaning | None) -> None:
        self.meaning = meaning
        self.setVisible(meaning is not None)
        self.update()

    def paint(self, painter: QPainter) -> None:
        x, y, side = float(self.width()), self.height() / 2, theme.px(16)
        for sign in (1, -1) if self.meaning else ():
            name = self.meaning.of(sign) if self.meaning else ""
            x = draw_text(painter, name, x, y, "muted", 15, align="right").left() - side * 1.4
            draw_box(
                painter, QRectF(x, y - side / 2, side, side), theme.signed_tint(sign), radius=4
            )
            x -= side


def _memory_tint(focus: Focus) -> Tint:
    layer, unit = focus.layer, focus.unit
    memory = layer.cell.quantity(layer.cell.memory)
    note = tr(
        "Tint: {quantity} of unit {unit} (blue +, orange −)",
        quantity=tr(QUANTITY_NAMES[memory.name]),
        unit=unit + 1,
    )
    shares = layer[memory.name][:, unit] / layer.scale(memory.name, unit)[1]
    return Tint(shares, note, meaning=meaning_of(focus))
