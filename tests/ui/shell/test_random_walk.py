"""Whatever a user does, in whatever order, nothing raises. The fixture checks for threads."""

import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QTreeWidget,
    QWidget,
)

from lstmsim.formats import catalogue
from lstmsim.session.experiment import read_experiment
from lstmsim.state import NetworkPicture, State
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim_ui.core.preferences import LARGEST_ZOOM, SMALLEST_ZOOM
from lstmsim_ui.core.table_dialog import TableDialog
from lstmsim_ui.diagrams.matrices import MatrixDiagram
from lstmsim_ui.files.commands import Files
from lstmsim_ui.models.by_hand_dialog import ByHandDialog
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.shell.views import VIEWS
from lstmsim_ui.step.weight_box import WeightBox
from lstmsim_ui.train.commands import Training
from lstmsim_ui.train.racers import RacerRow
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.what_if.sheet_table import SheetTable
from lstmsim_ui.widgets.drawing import Canvas

TEXTS = [
    "The cat was.",
    "cats",
    "",
    "1 -2 3e2 0",
    "[1, 0] [0.5, 1]",
    "<b>猫</b> & =1+1 …",
    'He said, "Go\n(now)." 春风，',
    "The dogs, which ate the fish, were full. " * 12,
]
MODELS = [
    *catalogue.STORED,
    *catalogue.UNTRAINED,
    "untrained-gru:units=1,reads=numbers",
    "untrained-lstm:units=3,layers=2,reads=characters",
]
ENTRIES = ["0.5", "1e300", "[[1 2] [3 4]]", "1\t2", "e l", ""]
OWN_DATA = {
    "text": '"Go," she said. <b>春风</b>\n' * 30,
    "series": "year,level,rain\n"
    + "".join(f"{1900 + n},{n % 7 or ''},{n % 3}\n" for n in range(60)),
    "labelled": "text,label\n" + "".join(f"a fine <i>film {n},{'aAb'[n % 3]}\n" for n in range(40)),
}
NOT_WALKED = {"quit", "menu", "present"}


class Walker:
    """It never waits for background work, so that moves land in the middle of it."""

    def __init__(self, app, seed, folder):
        self.app, self.random, self.file = app, random.Random(seed), folder / "walk.lstmsim"

    def move(self):
        moves = {
            self.type: 2, self.switch_model: 2, self.compare: 1, self.run_command: 8,
            self.switch_view: 2, self.press_button: 8, self.slide: 2, self.pick: 2,
            self.click_picture: 2, self.undo: 1, self.save_or_open: 1,
            self.show_network: 2, self.type_weight: 1,
            self.resize_window: 1, self.resize_text: 1, self.drag: 1,
            self.by_hand: 1, self.fill_in_sheet: 3,
        }  # fmt: skip
        self.random.choices(list(moves), list(moves.values()))[0]()
        QTest.qWait(2)
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.app.window.findChildren(QDialog):
            dialog.reject()

    def any(self, *kinds):
        widgets = self.app.window.page.findChildren(QWidget)
        usable = [w for w in widgets if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]
        return self.random.choice(usable) if usable else None

    def type(self):
        self.app.window.text_box.setText(self.random.choice(TEXTS))

    def switch_model(self):
        self.app.workspace.choose_model(self.random.choice(MODELS))

    def compare(self):
        self.app.workspace.update(
            compare=tuple(self.random.sample(MODELS, self.random.randrange(3)))
        )

    def run_command(self):
        actions = self.app.window.named_actions
        actions[self.random.choice(sorted(set(actions) - NOT_WALKED))].trigger()

    def switch_view(self):
        view = self.random.choice(list(VIEWS))
        self.app.window.named_actions[f"view_{view}"].trigger()

    def press_button(self):
        button = self.any(QAbstractButton)
        # A menu would wait here for a choice.
        if button and not getattr(button, "menu", lambda: None)() and "F5" not in button.text():
            button.click()

    def slide(self):
        if slider := self.any(QAbstractSlider):
            slider.setValue(self.random.randint(slider.minimum(), slider.maximum()))

    def type_number(self):
        if box := self.any(QAbstractSpinBox):
            QTest.keyClick(box, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def pick(self):
        if (box := self.any(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def click_picture(self):
        if picture := self.any(Plot, Canvas):
            target = picture.viewport() if isinstance(picture, Plot) else picture
            at = QPointF(
                target.width() * self.random.random(), target.height() * self.random.random()
            )
            QTest.mouseMove(target, at.toPoint())
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=at.toPoint())

    def drag(self):
        if picture := self.any(Canvas):
            QTest.mousePress(picture, Qt.MouseButton.LeftButton, pos=picture.rect().center())
            corner = self.random.choice([picture.rect().topLeft(), picture.rect().bottomRight()])
            QTest.mouseMove(picture, corner * 2)
            QTest.mouseRelease(picture, Qt.MouseButton.LeftButton, pos=corner * 2)

    def by_hand(self):
        dialog = ByHandDialog(self.app.window, self.app.workspace)
        for box in dialog.findChildren(QComboBox):
            box.setCurrentIndex(self.random.randrange(box.count()))
        dialog.units.setValue(self.random.randint(1, 6))
        dialog.accept()

    def fill_in_sheet(self):
        if sheet := self.any(SheetTable):
            rows, columns = sheet.grid.rowCount(), sheet.grid.columnCount()
            sheet.setCurrentIndex(sheet.grid.index(*map(self.random.randrange, (rows, columns))))
            sheet.setFocus()
            QApplication.clipboard().setText(self.random.choice(ENTRIES))
            QTest.keyClicks(sheet, self.random.choice("1-e"))
            for key in self.random.choices(["5", "Tab", "Return", "Esc", "Del", "Ctrl+V"], k=3):
                QTest.keySequence(QApplication.focusWidget() or sheet, QKeySequence(key))

    def train_on(self, path):
        """Answer the file's dialog at random and then as it asks, and make one update."""
        app = self.app
        app.workspace.service(Trainer).pause()
        app.settle()
        while late := app.dialog():  # a save on the worker may end in a question
            late.reject()
        app.window.feature(Training).train_on(path)
        app.settle()
        dialog = app.dialog()
        for box in self.random.sample(dialog.findChildren(QComboBox), 2):
            kept = box.currentIndex()
            for index in self.random.randrange(box.count() or 1), kept:
                if box.count():
                    box.setCurrentIndex(max(index, 0))
                    box.activated.emit(max(index, 0))
        if isinstance(dialog, TableDialog):
            dialog.change(missing="previous")
        app.settle()
        dialog.accept()
        app.settle()
        assert app.state.race.data.path == str(path)
        app.workspace.service(Trainer).one_update()
        app.settle()

    def use_results(self):
        if (mistakes := self.any(QTreeWidget)) and self.random.random() < 0.3:
            QTest.mouseClick(mistakes.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(9, 9))
        elif (racer := self.any(RacerRow)) and self.random.random() < 0.3:
            (menu := racer.open.menu()).aboutToShow.emit()
            self.random.choice(menu.actions()).trigger()

    def show_network(self):
        flags = {name: self.random.random() < 0.4 for name in ("rolled", "keep_cue", "backward")}
        self.app.workspace.update(view="step", picture="network", network=NetworkPicture(**flags))

    def type_weight(self):
        if (matrices := self.any(MatrixDiagram)) and matrices.spots:
            at = self.random.choice(matrices.spots).box.center().toPoint()
            QTest.mouseClick(matrices, Qt.MouseButton.LeftButton, pos=at)
            if box := self.any(WeightBox):
                QTest.keyClicks(box, self.random.choice(["-2.5", "0", "999999", "x"]))
                QTest.keyClick(box, Qt.Key.Key_Return)

    def resize_window(self):
        self.app.window.resize(self.random.randint(800, 1920), self.random.randint(540, 1080))
        self.app.window.restyle()

    def resize_text(self):
        self.app.window.prefer(zoom=self.random.choice([SMALLEST_ZOOM, 1.0, LARGEST_ZOOM]))

    def undo(self):
        self.app.window.named_actions[self.random.choice(["undo", "redo"])].trigger()

    def save_or_open(self):
        if self.file.exists() and self.random.random() < 0.5:
            self.app.window.open_file(self.file)
        else:
            self.save()

    def save(self):
        self.app.window.feature(Files).experiments._save(None, self.file, overwrite=True)


def test_a_random_walk_that_stays_in_predict_raises_nothing(app, tmp_path):
    walker = Walker(app, 3, tmp_path)
    app.workspace.choose_model("english-lstm")
    for _ in range(150):
        app.workspace.update(view="predict")
        walker.move()


@pytest.mark.parametrize("kind", ["text", "series", "labelled"])
def test_a_random_walk_that_trains_on_the_users_data_raises_nothing(app, kind, tmp_path):
    path = tmp_path / ("own.txt" if kind == "text" else "own.csv")
    path.write_text(OWN_DATA[kind], encoding="utf-8")
    walker = Walker(app, 4, tmp_path)
    for _ in range(3):
        walker.train_on(path)
        for _ in range(20):
            app.workspace.update(view="train")
            walker.move()
            walker.use_results()


def test_a_random_walk_over_several_seeds_raises_nothing(app, tmp_path):
    walker = Walker(app, 5, tmp_path)
    for page in ["seeds", "sweep"] * 4:
        race = RaceSettings(recipe=Recipe(updates=2, batch=2, gap=3), page=page)
        app.workspace.update(view="train", panels=(), race=race, sweep=SweepSettings((2, 3), 2))
        app.workspace.service(Sweeper).start()
        for _ in range(8):
            walker.move()
            app.workspace.update(view="train")
            walker.type_number()
            walker.pick()


@pytest.mark.parametrize(
    ("card", "model", "fields"),
    [
        ("path", "verb-lstm", {"panels": ("path", "units")}),
        ("attention-matrix", "reverse-attention", {"picture": "attention"}),
        ("scan", "untrained-mingru", {"panels": ("scan",)}),
        ("lengths", "reverse-attention", {"view": "predict", "panels": ("lengths",)}),
    ],
)
def test_a_random_walk_that_keeps_coming_back_to_a_card_raises_nothing(
    app, card, model, fields, tmp_path
):
    walker = Walker(app, len(card), tmp_path)
    for _ in range(6):
        app.window.named_actions["leave_lesson"].trigger()
        text = app.workspace.library[model].examples[0].text
        app.workspace.restore(State(model=model, text=text, step=4, **fields))
        app.settle()
        assert card in [panel.name for panel in app.window.page.visible_panels()]
        walker.click_picture()
        for _ in range(5):
            walker.move()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_raises_nothing_and_can_be_saved(app, seed, tmp_path):
    walker = Walker(app, seed, tmp_path)
    for _ in range(150):
        walker.move()
    app.window.named_actions["leave_lesson"].trigger()
    app.window.text_box.setText("1")
    walker.save()
    app.qtbot.waitUntil(
        lambda: walker.file.exists() and read_experiment(walker.file).state.text == "1",
        timeout=60_000,
    )
