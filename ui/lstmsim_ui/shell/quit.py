"""The last entry of the File menu."""

from lstmsim.support.language import tr
from lstmsim_ui.core.commands import Command, Feature


class Quit(Feature):
    def commands(self) -> list[Command]:
        return [Command("quit", tr("Quit"), "file", self.window.close, ["Ctrl+Q"])]
