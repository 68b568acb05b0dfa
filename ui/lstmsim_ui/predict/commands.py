"""The keys with which a model writes, and those that select tokens."""

from functools import partial

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.player import Player
from lstmsim_ui.predict.measures import Measures
from lstmsim_ui.predict.writer import Writer


class Predicting(Feature):
    def commands(self) -> list[Command]:
        writer = self.workspace.service(Writer)
        can = writer.can_write
        select, shows_text = self._select, self._shows_text
        return [
            Command("draw_one", tr("Sample one token"), "", writer.draw_one, ["D"], enabled=can),
            Command(
                "keep_writing", tr("Generate text, or stop"), "", writer.toggle, ["K"], enabled=can
            ),
            *(
                Command(name, text, "", partial(select, by), [key], enabled=shows_text)
                for name, text, by, key in (
                    ("select_forward", tr("Select the next token"), 1, "Ctrl+Shift+Right"),
                    ("select_back", tr("Select the previous token"), -1, "Ctrl+Shift+Left"),
                )
            ),
        ]

    def _shows_text(self) -> bool:
        reader = self.workspace.simulation.trace.model.reader
        return self.workspace.state.view == "predict" and not reader.is_series

    def _select(self, by: int) -> None:
        """At an end of the selection the cursor takes that end along. Elsewhere it starts one."""
        workspace = self.workspace
        here, (first, last) = workspace.focus().step + 1, workspace.state.predict.span or (0, 0)
        anchor = {first: last, last: first}.get(here, here)
        there = min(max(here + by, 1), len(workspace.simulation.trace))
        workspace.service(Player).go_to(there - 1)
        span = min(anchor, there), max(anchor, there)
        workspace.service(Measures).look_for(follows="span", span=span)
