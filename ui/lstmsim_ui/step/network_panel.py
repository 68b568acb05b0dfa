"""What the Network picture's three cards share: the settings, and the number that is followed."""

from typing import Any

from msgspec.structs import replace

from lstmsim.cells.glossary import Source
from lstmsim.model.losses import last_target_step
from lstmsim.state import NetworkPicture, StateFields
from lstmsim.worked.products import Place
from lstmsim.worked.unrolled import followed_place, is_of_a_cell, sources_of
from lstmsim_ui.core.panel import RunPanel
from lstmsim_ui.step.backward_passes import BackwardPasses, BackwardRequest, BackwardResult


class NetworkPanel(RunPanel):
    @property
    def settings(self) -> NetworkPicture:
        """The gate that the Cell picture has open is the one whose matrices show."""
        state = self.workspace.state
        return replace(state.network, quantity=state.gate) if state.gate else state.network

    @property
    def is_backward(self) -> bool:
        return self.settings.backward

    @property
    def place(self) -> Place:
        return followed_place(self.focus, self.settings, self.is_backward)

    @property
    def source(self) -> Source:
        sources = sources_of(self.focus, self.place.quantity)
        return self.settings.source if self.settings.source in sources else sources[0]

    @property
    def is_under_way(self) -> bool:
        """Whether the backward pass has yet to reach some steps."""
        return not self.workspace.state.reveal and self.focus.layer.position(self.focus.step) > 0

    @property
    def learning_rate(self) -> float | None:
        """None if there is no target to learn."""
        return None if last_target_step(self.focus.run.trace) is None else self.settings.rate

    def backward(self) -> BackwardResult:
        passes = self.workspace.service(BackwardPasses)
        if not self.is_backward:
            passes.forget()
            return BackwardResult()
        place, trace = self.place, self.focus.run.trace
        request = BackwardRequest(
            trace, place.layer, place.quantity, self.source, self.settings.rate
        )
        return passes.result(self.which, request)

    def change(self, state: StateFields | None = None, **settings: Any) -> None:
        """Change some of the picture's settings, and perhaps other fields of the state."""
        fields: StateFields = {"network": replace(self.settings, **settings), "gate": ""}
        self.workspace.update(**(fields | (state or {})))

    def follow_number(self, place: Place, **settings: Any) -> None:
        """Move the cursor to a number, so that the other cards show where it comes from."""
        focus, fields = self.focus, StateFields(step=place.step + 1)
        stays = (place.quantity, place.step) == (self.place.quantity, focus.step)
        fields["stage"] = self.workspace.state.stage if stays else 0
        settings = {"quantity": place.quantity, "gradient_of": ""} | settings
        if not is_of_a_cell(focus.run.trace, place.quantity):
            settings["row"] = place.row + 1
        elif not self.which:
            fields["unit"] = place.row + 1
            if place.layer != focus.run.layer:
                fields |= {"layer": place.layer + 1, "unit_order": ()}
        elif place.layer == focus.run.layer:
            fields["compare_unit"] = place.row + 1
        self.change(fields, **settings)
