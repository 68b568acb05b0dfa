"""The base of the Train view's cards."""

from functools import partial

from lstmsim.training.race_settings import Page
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.pages import card_of, pages, turn_to
from lstmsim_ui.train.scoring import Scoring
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.choices import Pills


class TrainPanel(Panel):
    def __init__(self, workspace: Workspace, title: str, hint: str = "") -> None:
        super().__init__(workspace, title, hint)
        self.trainer, self.scoring = workspace.service(Trainer), workspace.service(Scoring)
        self.trainer.changed.connect(self._catch_up)
        self.scoring.changed.connect(self._catch_up)
        self._pages: Pills[Page] | None = None

    def offer_pages(self) -> None:
        """For the cards that take turns in the largest place."""
        self._pages = Pills(pages(self.trainer.settings), partial(turn_to, self.workspace))
        self.controls.addWidget(self._pages)

    def depends_on(self) -> object:
        trainer = self.trainer
        return (
            trainer.outcome,
            trainer.shown.index,
            trainer.shown.shows_best,
            trainer.task,
            trainer.settings.recipe,
        )

    def follow(self) -> None:
        if self._pages:
            settings = self.trainer.settings
            self._pages.set_options(offered := pages(settings))
            self._pages.setVisible(len(offered) > 1)
            for page in offered:
                if card_of(page, settings) == self.name:
                    self._pages.show_key(page)
