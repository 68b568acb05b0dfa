"""The held-out texts that a racer labels wrongly. A click asks the Predict view why."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lstmsim.model.model import Model
from lstmsim.support.language import percent, tr
from lstmsim.tasks.labelled import Labelled, Mistake
from lstmsim.training.loop import last_outputs
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import RacerStyle, kept_name, racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.labels import Instruction, as_tip

LONGEST_SHOWN = 300


class Marked(NamedTuple):
    racer: RacerStyle
    model: Model
    mistakes: list[Mistake]
    texts: int


class MistakesPanel(TrainPanel):
    name = "mistakes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Mistakes"))
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName(tr("Mistakes"))
        self.list.setHeaderLabels([tr("Validation text"), tr("Its label"), tr("The model says")])
        self.list.setStyleSheet(
            f"QTreeView {{ border: none; font-size: {theme.px(15)}px }} "
            f"QTreeView::item {{ height: {theme.px(25)}px }}"
        )
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setMaximumSectionSize(theme.px(2000))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.itemClicked.connect(self._explain)
        self.list.itemActivated.connect(self._explain)
        self.body.addWidget(self.list)
        self._picked: int | None = None
        self.racer = Choice[int](tr("Whose mistakes"), {}, self._pick, "small")
        self.controls.addWidget(self.racer)
        self.offer_pages()
        self.marked = Background[Marked](self, self._catch_up, trailing=True)

    def depends_on(self) -> object:
        task, models, outcome = self.trainer.task, self.trainer.shown.models, self.trainer.outcome
        if not (outcome and isinstance(task, Labelled) and task.reader == models[0].reader):
            self.marked.forget()
            return None, task
        settings = outcome.history.settings
        styles = racer_styles(settings.racers)
        index = min(len(models) // 2 if self._picked is None else self._picked, len(models) - 1)
        self.racer.set_options(dict(enumerate(style.name for style in styles)))
        self.racer.show_key(index)
        self.racer.setVisible(len(styles) > 1)
        model = models[index]

        def mark() -> Marked:
            outputs = last_outputs(model.network, task.validation(settings.recipe.gap))
            return Marked(styles[index], model, task.mistakes(outputs), len(task.held_out))

        self.marked.get(model, mark)
        return self.marked.latest, task

    def redraw(self) -> None:
        scrolled, marked = self.list.verticalScrollBar().value(), self.marked.latest
        self.list.clear()
        if marked is None:
            unread = tr("The table has not been read. Press “Read the file”.")
            self.set_heading(tr("Mistakes"), "" if self.trainer.task else unread)
            return
        count, texts = len(marked.mistakes), marked.texts
        title = tr("Mistakes: {count:,} of {texts:,}", count=count, texts=texts)
        self.set_heading(title, Instruction(tr("click one to see why")))
        self.list.addTopLevelItems([_item(mistake) for mistake in marked.mistakes])
        for column in (1, 2):
            width = self.list.sizeHintForColumn(column) + theme.px(14)
            self.list.setColumnWidth(column, min(max(width, theme.px(125)), theme.px(190)))
        self.list.verticalScrollBar().setValue(scrolled)

    def table(self) -> Table:
        marked = self.marked.latest
        return [Mistake._fields, *(marked.mistakes if marked else ())]

    def _pick(self, index: int) -> None:
        self._picked = index
        self._catch_up()

    def _explain(self, item: QTreeWidgetItem) -> None:
        workspace, marked = self.workspace, self.marked.latest
        assert marked
        mistake = marked.mistakes[self.list.indexOfTopLevelItem(item)]
        workspace.document.excerpts |= {mistake.text}
        workspace.choose_model(
            workspace.library.add(kept_name(workspace, marked.racer, marked.model), marked.model),
            view="predict",
            panels=(),
            compare=(),
            text=mistake.text,
            contrast=None,
            step=0,
            loss_step=0,
            predict=replace(workspace.state.predict, tint="influence", target=""),
        )


def _item(mistake: Mistake) -> QTreeWidgetItem:
    text = " ".join(mistake.text[:LONGEST_SHOWN].split())
    item = QTreeWidgetItem([text, mistake.label, f"{percent(mistake.probability)} {mistake.said}"])
    for column in range(item.columnCount()):
        item.setToolTip(column, as_tip(item.text(column)))
    return item
