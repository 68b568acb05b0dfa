"""The Chinese catalogue, and the real window in Chinese."""

import re
from string import Formatter

import pytest
from PySide6.QtCore import QLocale, Qt, QTranslator
from PySide6.QtGui import QInputMethodEvent, QPainter, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QSpinBox,
    QTableView,
    QWidget,
)

from lstmsim.lab.presets import PRESETS
from lstmsim.lab.settings import Lab, Page
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Hold
from lstmsim_ui import retranslate
from lstmsim_ui.core.preferences import load_preferences
from lstmsim_ui.core.translation import CONTEXT, use_language
from lstmsim_ui.widgets.choices import Pills

ADVICE = "Run python -m lstmsim_ui.retranslate, as docs/developing/translating.md says."
NAMES = """
    lstmsim lstm gru mingru rnn pytorch onnx keras gif csv json tanh relu sigmoid softmax adam sgd
    chrono muon olah ng english ctrl shift enter esc home end page down pgup pgdown left right
    hello ln logit mamba transformer
"""
"""What stays in Latin letters: names of programs, functions, people, keys and one model."""


@pytest.fixture(scope="module")
def shipped(application):
    """Each source string, and what the compiled file makes of it."""
    return compiled(retranslate.CATALOGUE, retranslate.source_strings())


def compiled(catalogue, sources):
    translator = QTranslator()
    assert translator.load(str(catalogue.with_suffix(".qm")))
    return {source: translator.translate(CONTEXT, source) or "" for source in sources}


def fields(text):
    return sorted(found[1:] for found in Formatter().parse(text) if found[1] is not None)


def test_every_string_has_a_translation(shipped):
    assert len(shipped) > 800
    assert sorted(source for source, chinese in shipped.items() if not chinese) == [], ADVICE


def test_the_compiled_file_says_what_the_catalogue_says(shipped):
    messages = retranslate.read_messages(retranslate.CATALOGUE)
    assert {source: m.findtext("translation") for source, m in messages.items()} == shipped, ADVICE


def test_translations_keep_their_fields(shipped):
    assert [en for en, zh in shipped.items() if zh and fields(en) != fields(zh)] == []


def test_merging_keeps_translations_adds_new_strings_and_drops_old_ones(application, tmp_path):
    (tmp_path / "code.py").write_text(
        "tr('kept <' '{n}>', n=1); phrase('new'); f\"{tr('inner')}\"; tr(name); print('no')"
    )
    catalogue = tmp_path / "zh.ts"
    catalogue.write_text(
        "<TS><message><source>kept &lt;{n}></source><translation>保留</translation></message>"
        "<message><source>gone</source><translation>没了</translation></message></TS>",
        encoding="utf-8",
    )
    assert retranslate.merge(retranslate.source_strings([tmp_path]), catalogue) == ["inner", "new"]
    assert list(retranslate.read_messages(catalogue)) == ["inner", "kept <{n}>", "new"]
    retranslate.compile_catalogue(catalogue)
    assert list(compiled(catalogue, ["kept <{n}>", "new", "gone"]).values()) == ["保留", "", ""]


def texts_of(widget):
    """What a widget says, to the eye or to a screen reader, apart from what it paints itself."""
    yield from (widget.windowTitle(), widget.accessibleName(), widget.accessibleDescription())
    yield QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
    match widget:
        case QLabel() | QAbstractButton() | QSpinBox():
            yield widget.text()
        case QLineEdit():
            yield widget.placeholderText()
        case QComboBox():
            yield from map(widget.itemText, range(widget.count()))
        case QMenu():
            yield from (action.text() for action in widget.actions())
        case QTableView() if model := widget.model():
            across = Qt.Orientation.Horizontal
            yield from (str(model.headerData(n, across)) for n in range(model.columnCount()))


class Reader:
    """Collects all that the window says, in its widgets, menus and pop-ups and in what it draws."""

    def __init__(self, app, monkeypatch):
        self.app, self.texts = app, set()
        draw = QPainter.drawText

        def listen(painter, *arguments):
            self.texts.add(arguments[-1])
            return draw(painter, *arguments)

        monkeypatch.setattr(QPainter, "drawText", listen)

    def read(self, **state):
        self.app.set(**state)
        window = self.app.window
        window.grab()
        for button in window.findChildren(QAbstractButton):
            if button.isVisible() and hasattr(button, "menu") and button.menu():
                self._fill(button.menu())
        for panel in window.page.visible_panels():
            window.panel_menu(panel)
        for widget in window.findChildren(QWidget):
            self.texts.update(texts_of(widget))

    def read_each_pill(self, card):
        for pill in self.app.find(card).findChild(Pills).buttons.values():
            self.app.click(pill)
            self.read()

    def _fill(self, menu):
        menu.aboutToShow.emit()
        for action in menu.actions():
            if action.menu():
                self._fill(action.menu())

    def english(self):
        """The texts with a Latin word that is neither a name nor one that the model reads."""
        vocabulary = self.app.workspace.library["agreement-lstm"].reader.tokens
        allowed = set(re.findall("[a-z]+", " ".join([NAMES, *vocabulary])))

        def is_english(text):
            words = re.findall("[a-z]{2,}(?![a-z…])", text.lower())
            return not allowed.issuperset(words)

        return sorted(filter(is_english, self.texts))


@pytest.fixture
def reader(app, monkeypatch):
    made = Reader(app, monkeypatch)
    app.window.prefer(language="zh")
    return made


def test_the_reader_notices_english_in_a_widget_and_in_a_drawing(reader, monkeypatch):
    QLabel("Loose label", reader.app.window)
    monkeypatch.setattr("lstmsim_ui.diagrams.cell.tr", lambda text, **_: "Loose caption")
    reader.read(step=3)
    assert {"Loose label", "Loose caption"} <= set(reader.english())


def test_the_step_view_and_its_side_panels_have_no_english(reader):
    for stage in range(6):
        reader.read(step=2, stage=stage)
    reader.read(step=0, stage=0, gate="forget_gate", picture="chain")
    reader.read(gate="", picture="", changes=(Hold(quantity="forget_gate", value=1),))
    for side, card in {"what-if": "what-if", "model": "health"}.items():
        reader.read(side=side)
        reader.read_each_pill(card)
    for model in ("agreement-gru", "agreement-rnn", "textbook-lstm", "untrained-simplified"):
        reader.read(side="", changes=(), compare=(model,))
    reader.read(text="")
    assert tr("Inside the cell") == "细胞内部" and "遗忘门" in reader.texts
    assert reader.english() == []


def test_the_gradients_pages_have_no_english(reader):
    for page in Page.__args__:
        lab = Lab(page=page, seeds=2, direct=True)
        reader.read(view="gradients", compare=("agreement-rnn",), step=2, lab=lab)
    assert {tr(preset.title) for preset in PRESETS.values()} <= reader.texts
    assert reader.english() == []


def test_singular_and_plural_are_translated_in_every_view(reader):
    reader.read(model="verb-lstm", step=9, side="what-if", changes=(Hold("forget_gate", 0.5),))
    reader.read(side="", picture="network")
    reader.read(view="predict")
    reader.read(view="gradients", lab=Lab(page="overview"))
    assert "复数" in reader.texts
    assert [text for text in reader.texts if re.search("singular|plural", text)] == []


def test_the_train_view_has_no_english(reader):
    recipe = Recipe(updates=10, gap=3, batch=4)
    for task in TASKS:
        reader.read(view="train", race=RaceSettings(task=task, recipe=recipe))
    reader.app.click(tr("Start"))
    reader.read()
    reader.app.click(tr("More settings"))
    reader.read()
    assert reader.english() == []


def test_the_lessons_view_and_the_dialogs_have_no_english(reader):
    app = reader.app
    app.choose(app.window.page.top_bar.model.menu(), tr("Untrained model of your choice…"))
    for name in ("shortcuts", "save_gif"):
        app.window.named_actions[name].trigger()
    reader.read(view="lessons")
    dialogs = [dialog for dialog in app.window.findChildren(QDialog) if dialog.isVisible()]
    assert len(dialogs) == 3
    for dialog in dialogs:
        dialog.reject()
    assert reader.english() == []


@pytest.mark.parametrize("view", ["step", "predict", "gradients", "train"])
def test_no_english_is_left_over_from_before_the_switch(app, monkeypatch, view):
    app.set(view=view, side="model", lab=Lab(seeds=2))
    app.window.prefer(language="zh")
    app.settle()
    reader = Reader(app, monkeypatch)
    reader.read()
    assert reader.english() == []


def choose_language(app, view, language, choice):
    menu = app.window.page.top_bar.menu.menu()
    entries = []  # PySide6 6.9 takes a submenu for deleted once Python drops its entry
    for title in (view, language):
        entries.append(next(action for action in menu.actions() if action.text() == title))
        menu = entries[-1].menu()
        menu.aboutToShow.emit()
    app.choose(menu, choice)


def test_the_menu_switches_the_language_and_remembers_it(app):
    app.set(text="The dog was full.", step=2)
    before = app.state
    choose_language(app, "View", "Language", "简体中文")
    assert app.button("播放") and load_preferences().language == "zh"
    choose_language(app, "视图", "语言", "English")
    assert app.button("Play") and load_preferences().language == "en"
    assert app.state == before


@pytest.mark.parametrize(
    ("locale", "play"), [("zh_CN", "播放"), ("zh_TW", "播放"), ("en_GB", "Play"), ("ja_JP", "Play")]
)
def test_the_language_follows_the_system(application, monkeypatch, request, locale, play):
    request.addfinalizer(lambda: use_language("en"))
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    use_language("system")
    assert tr("Play") == play


def test_an_input_methods_spelling_is_read_only_once_it_is_committed(app):
    app.workspace.choose_model("untrained-gru")
    app.type("猫")
    app.press("Ctrl+L", "End")
    box = app.window.text_box
    QApplication.sendEvent(box, QInputMethodEvent("chi yu", []))
    app.settle()
    assert app.workspace.simulation.trace.tokens == ("猫",)
    commit = QInputMethodEvent()
    commit.setCommitString("吃鱼")
    QApplication.sendEvent(box, commit)
    app.settle()
    assert app.workspace.simulation.trace.tokens == ("猫", "吃", "鱼")
