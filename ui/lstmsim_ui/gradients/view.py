"""The Gradients view: how much gradient reaches each token, and pages on why."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from lstmsim.formats import catalogue
from lstmsim.leads.gradients import gradients_lead
from lstmsim.leads.lead import Lead
from lstmsim.support.language import tr
from lstmsim_ui.core.view import Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.back_step import BackStepPanel
from lstmsim_ui.gradients.bars import FactorsPanel, TermsPanel
from lstmsim_ui.gradients.chain import ChainPanel
from lstmsim_ui.gradients.curves import AfterPanel, BeforePanel
from lstmsim_ui.gradients.exploding import ClippingPanel, EigenvaluesPanel
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.gradients.surface import SharesPanel, SurfacePanel
from lstmsim_ui.gradients.three_steps import ThreeStepsPanel
from lstmsim_ui.gradients.toolbar import Caption, Toolbar
from lstmsim_ui.gradients.try_it import TryItPanel
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme


class GradientsView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.timeline = Timeline()
        self._cards: dict[object, QWidget] = {}
        self._studies = workspace.service(Studies)
        self._studies.catch_up()
        self._in_view = (0, 0)
        workspace.changed.connect(self._bring_cue_into_view)
        self._bring_cue_into_view()

    def _bring_cue_into_view(self) -> None:
        if (study := self._studies.study) is None or study.lab.random_steps:
            return
        first, length = study.first_in_view, len(study.comparison.tokens)
        if (first, length) != self._in_view:
            self._in_view = first, length
            self.timeline.set_length(length)
            self.timeline.show_all()
            self.timeline.zoom(1 - first / length, length - 0.5)

    @property
    def has_sequence(self) -> bool:
        """A tinted sentence above plots of other input would be taken for theirs."""
        state = self.workspace.state
        keeps_its_place = bool(self.other_input)  # or the pages' tabs would jump up
        return (state.lab.reads_sequence or keeps_its_place) and state.panels != (
            ThreeStepsPanel.name,
        )

    @property
    def other_input(self) -> str:
        lab = self.workspace.state.lab
        if lab.reads_sequence or self.workspace.is_guided:
            return ""
        return tr("On this page the models read {count:,} random inputs.", count=lab.random_steps)

    def lead(self) -> Lead:
        study = self._studies.study
        if not (study and self._studies.complete) or self._studies.problem:
            return Lead()
        return Lead(study.caption) if study.caption else gradients_lead(study)

    def rows(self) -> list[Row]:
        rows: list[Row] = [] if theme.look().presenting else [(0, [(1, self._card(Toolbar))])]
        if self._studies.problem or (self._studies.caption and self.workspace.is_guided):
            rows.append((0, [(1, self._card(Caption))]))
        return rows + self._page()

    def _page(self) -> list[Row]:
        lab, card, time = self.workspace.state.lab, self._card, self.timeline
        if lab.page == "overview":
            return [(55, [(1, card(ChainPanel))]), (45, [(1, card(AfterPanel, time))])]
        if lab.page == "backward":
            return [(55, [(1, card(ChainPanel))]), (45, [(1, card(BackStepPanel))])]
        if lab.page == "weights":
            return [(62, [(1, card(ThreeStepsPanel))]), (38, [(1, card(TermsPanel, time))])]
        before, try_it = card(BeforePanel, time), (35, card(TryItPanel))
        if lab.page == "exploding":
            top = [(60, before), (40, card(EigenvaluesPanel))]
            return [(58, top), (42, [(65, card(ClippingPanel, time)), try_it])]
        if lab.page == "simplified":
            top = [(1, card(SurfacePanel)), (1, before)]
            return [(64, top), (36, [(65, card(SharesPanel)), try_it])]
        below = [(65, card(FactorsPanel, time)), try_it]
        if lab.random_steps:
            return [(62, [(1, before)]), (38, below)]
        after = card(AfterPanel, time)
        # The built-in models tell a story from before training to after it. A user's own leads.
        own = not catalogue.is_built_in(self.workspace.simulation.runs[0].name)
        if lab.side_by_side:
            first, second = (after, before) if own else (before, after)
            return [(1, [(1, first)]), (1, [(65, second), try_it])]
        return [
            (63, [(65, after), (35, before)] if own else [(1, before), (1, after)]),
            (37, below),
        ]

    def _card(self, kind: Callable[..., QWidget], *more: object) -> QWidget:
        """Each card is made when its page is first opened."""
        if kind not in self._cards:
            self._cards[kind] = card = kind(self.workspace, *more)
            self.adopt(card)
        return self._cards[kind]
