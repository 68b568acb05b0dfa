"""The whole network round the cursor, forward or backward."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lstmsim.model.losses import last_loss_step
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import quoted, tr
from lstmsim.worked.products import Place
from lstmsim.worked.tables import unrolled_table
from lstmsim.worked.unrolled import Unrolled
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.network import NetworkDiagram
from lstmsim_ui.step.network_panel import NetworkPanel
from lstmsim_ui.step.pictures import PictureChoice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import Instruction
from lstmsim_ui.widgets.menus import MenuButton, add_option, as_menu_text


class WholeNetworkPanel(NetworkPanel):
    name = "cell"
    """It takes the cell's place, in lessons too."""

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.diagram = NetworkDiagram()
        self.diagram.step_clicked.connect(lambda step: workspace.update(step=step + 1, stage=0))
        self.diagram.number_clicked.connect(self._pick)
        self._rolled = button(
            tr("Rolled"), lambda: self.change(rolled=not self.settings.rolled), "pill"
        )
        self._rolled.setToolTip(tr("Roll the columns into one cell with a loop"))
        self._backward = button(tr("Backward pass"), self._turn_round, "pill")
        self._backward.setToolTip(tr("Send the gradient of the loss back, and update the weights"))
        for pill in (self._rolled, self._backward):
            pill.setCheckable(True)
        self.options = MenuButton(tr("Show"), self._fill_options)
        self.options.setProperty("kind", "pill")
        self._pictures = PictureChoice(workspace)
        for control in (self._rolled, self._backward, self.options, self._pictures):
            self.controls.addWidget(control)
        self.body.addWidget(self.diagram)

    def follow(self) -> None:
        settings, result = self.settings, self.backward()
        hint = tr("the same matrices at every step")
        if self.is_backward:
            hint = (
                Instruction(tr("← goes back a step"))
                if result.backward
                else result.problem or tr("Working…")
            )
        several = len(self.workspace.simulation.runs) > 1
        self.set_heading(self.key.name if several else tr("The whole network"), hint)
        picture = Unrolled(self.focus, settings, self.workspace.state.reveal, result.backward)
        self.diagram.show_picture(picture, self.place)
        self._rolled.setChecked(settings.rolled)
        self._backward.setChecked(self.is_backward)
        self._pictures.follow()

    def table(self) -> Table | None:
        return unrolled_table(picture) if (picture := self.diagram.picture) else None

    def _fill_options(self, menu: QMenu) -> None:
        settings, trace = self.settings, self.focus.run.trace
        head = trace.run.network.head
        if head and head.activation != "linear":
            flip = partial(self.change, logits=not settings.logits)
            add_option(menu, tr("Logits in place of the output"), flip, settings.logits)
        text = tr("Keep {token} in view", token=quoted(visible(trace.tokens[trace.cue()])))
        keep = partial(self.change, keep_cue=not settings.keep_cue)
        add_option(menu, as_menu_text(text), keep, settings.keep_cue)

    def _turn_round(self) -> None:
        """The backward pass starts at the last loss, or where a leftward layer has ended."""
        if self.settings.backward:
            self.change(backward=False)
            return
        start = 0 if self.focus.cell.reverse else last_loss_step(self.focus.run.trace)
        self.change({"step": start + 1, "stage": 0}, backward=True, gradient_of="")

    def _pick(self, place: Place) -> None:
        if (
            self.is_backward
            and place.quantity in self.focus.run.trace.layers[place.layer].cell.states
        ):
            self.follow_number(place, quantity=self.settings.quantity, gradient_of=place.quantity)
        else:
            self.follow_number(place)
