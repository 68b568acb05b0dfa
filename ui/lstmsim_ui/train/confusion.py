"""A classifier's confusion matrix, with each class's recall and its texts in each part."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from lstmsim.leads.train import tested_lead
from lstmsim.model.model import Model
from lstmsim.support.language import percent, phrase, quoted, score_text, tr
from lstmsim.training.scores import Scores
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import Dialog
from lstmsim_ui.widgets.drawing import text_width
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import add, column, row

MATRIX_WIDTH = 260
PARTS = {
    "training": phrase("Training texts"),
    "validation": phrase("Validation texts"),
    "test": phrase("Test texts"),
    "duplicates": phrase("Duplicates removed"),
}


class ConfusionTable(QTableWidget):
    """A row for each true class."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Confusion matrix"))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setStyleSheet(f"QTableView {{ border: none; font-size: {theme.px(17)}px }}")
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(theme.px(26))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_test(self, test: Scores) -> None:
        confusion, parts = test.confusion, test.figures["counts"]
        assert confusion
        names = [quoted(name) for name in confusion.classes]
        # Where the names would not fit above their columns, the classes are numbered.
        numbered = max(map(text_width, names)) * len(names) > theme.px(MATRIX_WIDTH)
        said = [tr("Says {name}", name=n if numbered else name) for n, name in enumerate(names, 1)]
        titles = [tr("True class"), *said, tr("Recall"), *(tr(PARTS[part]) for part in parts)]
        self.setRowCount(len(said))
        self.setColumnCount(len(titles))
        self.setHorizontalHeaderLabels([title.replace(" ", "\n", 1) for title in titles])
        for true, (name, *cells) in enumerate(_rows(test)):
            self.setItem(true, 0, QTableWidgetItem(f"{true + 1}: " * numbered + str(name)))
            for index, cell in enumerate(cells, 1):
                item = QTableWidgetItem(_shown(cell))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if index <= len(said) and isinstance(cell, int) and cell:
                    role = "positive" if index == true + 1 else "negative"
                    item.setBackground(theme.tint(role, 0.1 + 0.4 * cell / confusion.sizes[true]))
                self.setItem(true, index, item)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(theme.px(56))
        header.setMaximumSectionSize(theme.px(200))
        self.resizeColumnsToContents()
        for index in range(len(titles)):
            mode = header.ResizeMode.Stretch if 0 < index <= len(said) else header.ResizeMode.Fixed
            header.setSectionResizeMode(index, mode)


class ClassifierPanel(TrainPanel):
    """A card about one racer's answers on the test."""

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace, title)
        self.racer = Choice[int](tr("Which model"), {}, self.scoring.pick, "small")
        self.controls.addWidget(self.racer)
        self.test: Scores | None = None
        self.model: Model | None = None

    def depends_on(self) -> object:
        """The last test stays on show until the next is known, so that the card does not blink."""
        scoring, task = self.scoring, self.trainer.task
        if scoring.tests and scoring.tests[0].confusion:
            self.test, self.model = scoring.tests[scoring.racer], scoring.models[scoring.racer]
        elif not (task and self.model and self.model.reader == task.reader):
            self.test = self.model = None
        return self.model, task

    def follow(self) -> None:
        super().follow()
        styles = racer_styles(self.trainer.settings.racers)
        self.racer.set_options(dict(enumerate(style.name for style in styles)))
        self.racer.show_key(self.scoring.racer)
        self.racer.setVisible(len(styles) > 1)


class ConfusionPanel(ClassifierPanel):
    name = "confusion"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Confusion matrix"))
        self.matrix, self.note = ConfusionTable(), label("", "hint", wrap=True)
        add(self.body, self.matrix, self.note, grow=self.matrix)
        self.offer_pages()

    def redraw(self) -> None:
        if self.test:
            self.matrix.show_test(self.test)
            self.note.setText(_summary(self.test))
        else:
            self.matrix.setColumnCount(0)
            unread = tr("The table has not been read. Press “Read the file”.")
            self.note.setText("" if self.trainer.task else unread)

    def follow(self) -> None:
        super().follow()  # a picture leaves the choice of the model out, so the hint names it
        self.hint.setText(f"{self.racer.currentText()} · {tr('on {part}', part=self.scoring.part)}")

    def is_cut_off(self) -> bool:
        across, down, room = (
            self.matrix.horizontalHeader(),
            self.matrix.verticalHeader(),
            self.matrix.viewport(),
        )
        return across.length() > room.width() or down.length() > room.height()

    def table(self) -> Table | None:
        if not self.test:
            return None
        said = [f"says {name}" for name in self.test.figures["classes"]]
        return [("class", *said, "recall", *self.test.figures["counts"]), *_rows(self.test)]


class ScoreDialog(Dialog):
    """How a model did on all of a file."""

    def __init__(self, parent: QWidget, file: str, test: Scores) -> None:
        super().__init__(parent, tr("Score on a file"))
        lead = tested_lead([test], [tr("this model")], ["text"], quoted(file, 40))
        self.lead, self.matrix = label(lead.text, "title", wrap=True), ConfusionTable()
        self.note = label(_summary(test), "hint", wrap=True)
        close = row(None, button(tr("Close"), self.accept, "primary"))
        self.setLayout(column(self.lead, self.matrix, self.note, close, gap=12, margins=18))
        self.setMinimumWidth(theme.px(720))
        if test.confusion:
            self.matrix.show_test(test)
            rows = min(len(test.confusion.classes), 8)
            self.matrix.setMinimumHeight(theme.px(60 + 34 * rows))
        else:
            self.matrix.hide()


def _rows(test: Scores) -> list[Sequence[str | float]]:
    figures = test.figures
    recall = ["" if each is None else each for each in figures["recall"]]
    said = zip(*figures["confusion"], strict=True)
    return [*zip(figures["classes"], *said, recall, *figures["counts"].values(), strict=True)]


def _shown(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell or "–"
    return f"{cell:,}" if isinstance(cell, int) else percent(cell)


def _summary(test: Scores) -> str:
    figures = test.figures
    if test.confusion:
        return tr(
            "Balanced accuracy, the mean recall, is {balanced}. Plain accuracy is {accuracy}, and "
            "the commonest class gets {chance}.",
            balanced=percent(figures["balanced_accuracy"]),
            accuracy=percent(figures["accuracy"]),
            chance=percent(figures["chance"]),
        )
    if "bits" in figures:
        perplexity = score_text(figures["perplexity"])
        text = tr("{bits:.2f} bits a token · perplexity {perplexity}")
        return text.format(bits=figures["bits"], perplexity=perplexity)
    return tr("Each value is forecast from the true values before it.")
