"""The side panel about the model: what it is made of, and how healthy its layers are."""

from typing import Literal

from lstmsim.inspection import health, scaling
from lstmsim.inspection.health import Health
from lstmsim.model.model import Model
from lstmsim.support.language import tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Panel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.layer_health import LayerHealth
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.models.summary import ModelSummary
from lstmsim_ui.widgets.choices import Pills
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.labels import ProblemLabel
from lstmsim_ui.widgets.layout import add, scroll_area

PageName = Literal["summary", "health"]


class HealthPanel(Panel):
    name = "health"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Model"))
        self._opener = workspace.service(Opener)
        self._check = Background[tuple[Health, str | None]](self, self._catch_up)
        self._model: Model | None = None
        pages: dict[PageName, str] = {"summary": tr("About"), "health": tr("Health")}
        self._pages = Pills(pages, self._show_page)
        self.controls.addWidget(self._pages)
        close = icon_button("close", tr("Close"), lambda: workspace.update(side=""), "quiet")
        self.controls.addWidget(close)
        self.warning = ProblemLabel()
        self._remedy = button(tr("Scale the input to the range 0 to 1"), self._fit, "primary")
        self._summary = scroll_area()
        self.layer = LayerHealth(workspace)
        add(self.body, self.warning, self._remedy, self._summary, self.layer)
        self._remedy.hide()
        # A change that is refused must not stay showing in its control.
        self._opener.failed.connect(self._describe)

    def depends_on(self) -> object:
        run = self.workspace.simulation.runs[0]
        trace, layer = run.trace, run.trace.layers[run.layer]
        self._check.get(
            run,
            lambda: (health.check_layer(layer, trace.asked_step), scaling.warning(trace)),
            cost.backward_time(trace.model, len(trace.padded)),
        )
        return run, self._check.status

    def redraw(self) -> None:
        model = self.workspace.model
        if model is not self._model:
            if model.about.summary or self._model is None:
                self._show_page("summary")
            self._model = model
            self._describe()
        found, warning = self._check.result or (None, self._check.problem)
        self.layer.show_health(found)
        self.warning.show_problem(None if self._check.waiting else warning)
        self._remedy.setVisible(bool(found and warning))

    def follow(self) -> None:
        self.layer.follow()

    def table(self) -> Table | None:
        if self.layer.health is None:
            return None
        columns = self.layer.health.columns()
        return [list(columns), *zip(*columns.values(), strict=True)]

    def _describe(self) -> None:
        if old := self._summary.takeWidget():
            old.deleteLater()  # one of its controls may still be handling a click
        self._summary.setWidget(ModelSummary(self.workspace))

    def _fit(self) -> None:
        text = self.workspace.state.text
        self._opener.revise(lambda opened: opened.fitted(text, "min-max"))

    def _show_page(self, page: PageName) -> None:
        self._pages.show_key(page)
        self._summary.setVisible(page == "summary")
        self.layer.setVisible(page == "health")
