"""The Train view: a race between cells, and what it leads to."""

from lstmsim.leads.lead import Lead
from lstmsim.leads.seeds import seeds_lead
from lstmsim.leads.train import train_lead
from lstmsim.support.language import tr
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.view import Cell, Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.confusion import ConfusionPanel
from lstmsim_ui.train.controls import RaceControls
from lstmsim_ui.train.curves import AccuracyPanel, LossPanel, NormPanel
from lstmsim_ui.train.decay import DecayPanel
from lstmsim_ui.train.forecast import ForecastPanel
from lstmsim_ui.train.mistakes import MistakesPanel
from lstmsim_ui.train.pages import card_of, pages
from lstmsim_ui.train.racer_style import racer_styles
from lstmsim_ui.train.racers import RacersPanel
from lstmsim_ui.train.scoring import Scoring
from lstmsim_ui.train.sweep import ResultsPanel, SeedsPanel, SweepPanel
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.train.writing import WritingPanel
from lstmsim_ui.widgets import theme


class TrainView(View):
    has_sequence = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.controls = RaceControls(workspace)
        self.racers, self.accuracy = RacersPanel(workspace), AccuracyPanel(workspace)
        self.loss, self.norm = LossPanel(workspace), NormPanel(workspace)
        self.decay, self.sweep = DecayPanel(workspace), SweepPanel(workspace)
        self.seeds, self.results = SeedsPanel(workspace), ResultsPanel(workspace)
        self.forecast, self.writing = ForecastPanel(workspace), WritingPanel(workspace)
        self.confusion, self.mistakes = ConfusionPanel(workspace), MistakesPanel(workspace)
        self.adopt(*(card for card in vars(self).values() if isinstance(card, Panel)))
        for source in (self.sweep.trainer, self.sweep.scoring, self.sweep.sweeper):
            source.changed.connect(self.lead_changed)

    def lead(self) -> Lead:
        trainer, sweeper = self.workspace.service(Trainer), self.workspace.service(Sweeper)
        if self.workspace.state.shows_seeds:
            return seeds_lead(sweeper.result, sweeper.measure, sweeper.running)
        if not (outcome := trainer.outcome):
            return Lead(tr("The models appear here once the data has been read."))
        names = [style.name for style in racer_styles(outcome.history.settings.racers)]
        tests = self.workspace.service(Scoring).tests
        return train_lead(outcome.history, trainer.shown.models, names, tests)

    def rows(self) -> list[Row]:
        top: list[Row] = [(0, [(1, self.controls)])]
        largest, named = self._largest(), set(self.workspace.state.panels)
        if self.workspace.state.shows_seeds and not named & {"loss", "norm", "reach"}:
            table = 28 + 4 * len(self.workspace.state.race.racers)
            return [*top, (60, [(28, self.racers), (72, largest)]), (table, [(1, self.results)])]
        if theme.look().presenting and not named:
            return [*top, (55, [(42, self.racers), (58, largest)]), (45, [(1, self.decay)])]
        lower: list[Cell] = [(39, self.loss), (24, self.norm), (37, self.decay)]
        if "mistakes" in named or (largest is self.confusion and not named & {"norm", "reach"}):
            lower = [(42, self.loss), (58, self.mistakes)]
        return [*top, (54, [(37, self.racers), (63, largest)]), (46, lower)]

    def _chosen(self) -> tuple[list[Row], list[Cell]]:
        """The buttons stay, whichever cards are picked."""
        rows, beside = super()._chosen()
        return rows if rows[0][1][0][1] is self.controls else [self.rows()[0], *rows], beside

    def _largest(self) -> Panel:
        state = self.workspace.state
        if state.shows_seeds:
            return self.sweep if state.plan.gaps else self.seeds
        race, named = state.race, state.panels
        offered = [card_of(page, race) for page in (race.page, *pages(race))]
        name = next((name for name in offered if name in named), offered[0])
        cards = self.accuracy, self.forecast, self.writing, self.confusion
        return next((card for card in cards if card.name == name), self.accuracy)
