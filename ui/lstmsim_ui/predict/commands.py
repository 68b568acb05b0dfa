"""The keys with which a model writes."""

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.predict.writer import Writer


class Writing(Feature):
    def commands(self) -> list[Command]:
        writer = self.workspace.service(Writer)
        can = writer.can_write
        return [
            Command("draw_one", tr("Draw one token"), "go", writer.draw_one, ["D"], enabled=can),
            Command(
                "keep_writing", tr("Keep writing, or stop"), "go", writer.toggle, ["K"], enabled=can
            ),
        ]
