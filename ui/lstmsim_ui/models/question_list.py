"""The questions about a model's file, each with its choices and what they would predict."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QLabel, QRadioButton, QWidget

from lstmsim.model.summary import Assumption, Topic
from lstmsim.session.opened import Opened
from lstmsim.support.language import phrase, tr
from lstmsim_ui.models.opener import Revise
from lstmsim_ui.models.side_files import ScalingControls, SideFileOffers, typed_box
from lstmsim_ui.models.summary_grid import SummaryGrid, wrapped
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import as_tip
from lstmsim_ui.widgets.layout import column
from lstmsim_ui.widgets.menus import as_menu_text

Results = Mapping[tuple[Topic, str], str]

# Where to look for the answer.
HINTS: dict[Topic, str] = {
    "head": phrase("Which layers come after the recurrent layers, and in which order?"),
    "head-reads": phrase(
        "In PyTorch, out[:, -1] and h_n[-1] are the last step. The final states of both "
        "directions are torch.cat((h_n[-2], h_n[-1]), 1). The mean is out.mean(1)."
    ),
    "head-input": phrase("fc(h) has no activation before the layer fc, and fc(relu(h)) has ReLU."),
    "head-activation": phrase("fc2(relu(fc1(h))) has ReLU between the dense layers."),
    "scaling": phrase("How were the numbers scaled in training?"),
    "output": phrase(
        "A model that was trained with CrossEntropyLoss chooses a class. With BCELoss or "
        "BCEWithLogitsLoss it gives probabilities, and with MSELoss numbers or a forecast."
    ),
    "units": phrase("If the model forecasts one of its input columns, choose that column."),
    "length": phrase(
        "How many steps did the model read at a time in training? For a forecaster, that is its "
        "look-back window. For text, it is the length that the texts were padded to."
    ),
    "padding": phrase("Keras's pad_sequences pads at the front, unless it has padding='post'."),
    "cut": phrase("Keras's pad_sequences cuts at the front, unless it has truncating='post'."),
}


class QuestionList(QWidget):
    """Made anew for each set of answers."""

    def __init__(
        self, opened: Opened, text: str, questions: Sequence[Assumption], revise: Revise
    ) -> None:
        super().__init__()
        self._opened, self._revise, self._grid = opened, revise, SummaryGrid(3, 2)
        self._results: dict[tuple[Topic, str], QLabel] = {}
        self._same: dict[Topic, QLabel] = {}
        for number, question in enumerate(questions, 1):
            self._grid.add_heading(f"{number}/{len(questions)}   {question.question}")
            self._add_question(question)
            if question.topic == "scaling":
                ScalingControls(self, self._grid, opened, lambda: text, revise)
            if question.topic == "length" and opened.can_assume:
                self._add_length()
        self.setLayout(column(SideFileOffers(opened, revise), self._grid, None))

    def show_results(self, results: Results) -> None:
        for key, result in self._results.items():
            result.setText(results.get(key, "…"))
        for topic, note in self._same.items():
            found = [results.get(key) for key in self._results if key[0] == topic]
            note.setVisible(len(found) > 1 and all(found) and len(set(found)) == 1)

    def _add_question(self, question: Assumption) -> None:
        topic, grid, group = question.topic, self._grid, QButtonGroup(self)
        if topic in HINTS:
            grid.add(wrapped(tr(HINTS[topic]), "hint"))
        for option in question.options if self._opened.can_assume else [question.answer]:
            choice = QRadioButton(as_menu_text(question.label(option)))
            choice.setObjectName(f"{topic}={option}")
            choice.setToolTip(as_tip(question.label(option)))
            choice.setChecked(option == question.answer)
            choice.toggled.connect(partial(self._answer, topic, option))
            group.addButton(choice)
            self._results[topic, option] = result = wrapped("…")
            result.setObjectName(f"result of {topic}={option}")
            result.setFont(theme.font(bold=option == question.answer))
            result.setAlignment(Qt.AlignmentFlag.AlignVCenter)
            grid.add_row(choice, result)
        same = tr("These choices agree on this sequence, but may differ on a longer or other one.")
        self._same[topic] = wrapped(same, "hint")
        grid.add(self._same[topic])
        self._same[topic].hide()

    def _add_length(self) -> None:
        def typed(text: str) -> None:
            self._answer("length", text or "any", True)

        box = typed_box("length", "", tr("such as 30"), typed)
        self._grid.add_row(tr("Another number of steps"), box)
        for note in self._opened.summary.notes:
            if note.kind == "stored-length":
                self._grid.add(wrapped(str(note), "hint"))

    def _answer(self, topic: Topic, option: str, chosen: bool) -> None:
        if chosen:
            self._revise(lambda opened: opened.answered(topic, option))
