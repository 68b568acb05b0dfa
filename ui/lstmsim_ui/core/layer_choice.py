"""The drop-down list that picks the followed layer."""

from lstmsim.inspection.outline import layer_titles
from lstmsim.session.focus import Run
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.choices import Choice


class LayerChoice(Choice[int]):
    def __init__(self, workspace: Workspace, kind: str = "small") -> None:
        def choose(layer: int) -> None:
            workspace.update(layer=layer + 1, unit=0, unit_order=(), stage=0, gate="")

        super().__init__(tr("Layer"), {}, choose, kind)

    def show_run(self, run: Run, offered: bool = True) -> None:
        self.set_options(dict(enumerate(layer_titles(run.trace))))
        self.show_key(run.layer)
        self.setVisible(offered and self.count() > 1)
