"""The test's texts that a racer labels wrongly. A click asks the Predict view why."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lstmsim.support.language import percent, tr
from lstmsim.tasks.labelled import Mistake
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.confusion import ClassifierPanel
from lstmsim_ui.train.racer_style import kept_name, racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import Instruction, as_tip

LONGEST_SHOWN = 300


class MistakesPanel(ClassifierPanel):
    name = "mistakes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Mistakes"))
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName(tr("Mistakes"))
        self.list.setHeaderLabels([tr("Text"), tr("Its label"), tr("The model says")])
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

    def redraw(self) -> None:
        scrolled, test = self.list.verticalScrollBar().value(), self.test
        self.list.clear()
        if test is None:
            unread = tr("The table has not been read. Press “Read the file”.")
            self.set_heading(tr("Mistakes"), "" if self.trainer.task else unread)
            return
        count, texts = len(test.mistakes), test.figures["held_out"]
        title = tr("Mistakes: {count:,} of {texts:,}", count=count, texts=texts)
        self.set_heading(title, Instruction(tr("click one to see why")))
        self.list.addTopLevelItems([_item(mistake) for mistake in test.mistakes])
        for column in (1, 2):
            width = self.list.sizeHintForColumn(column) + theme.px(14)
            self.list.setColumnWidth(column, min(max(width, theme.px(125)), theme.px(190)))
        self.list.verticalScrollBar().setValue(scrolled)

    def table(self) -> Table:
        return [Mistake._fields, *(self.test.mistakes if self.test else ())]

    def _explain(self, item: QTreeWidgetItem) -> None:
        workspace, test, model = self.workspace, self.test, self.model
        assert test
        assert model
        mistake = test.mistakes[self.list.indexOfTopLevelItem(item)]
        racer = racer_styles(self.trainer.settings.racers)[self.scoring.racer]
        workspace.document.excerpts |= {mistake.text}
        workspace.choose_model(
            workspace.library.add(kept_name(workspace, racer, model), model),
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
