"""A model with the file and the options that it was opened from, so that those can be changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

import msgspec

from lstmsim.formats import catalogue
from lstmsim.formats.model_file import same_model
from lstmsim.formats.side_files import ROLES, Role
from lstmsim.inspection import scaling
from lstmsim.model.answers import answer_names, answer_values, gives_probabilities
from lstmsim.model.model import Model
from lstmsim.model.summary import Assumption, Summary, Topic
from lstmsim.session.card_data import class_title, mention
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, percent, significant, tr

# The options that a new side file overrules.
_REPLACED_BY: dict[Role, tuple[str, ...]] = {
    "vocabulary": ("tokens", "offset", "scale", "scaler", "scaling", "units"),
    "scaler": ("offset", "scale", "scaling", "units"),
    "output-scaler": ("units", "output"),
    "classes": ("units",),
}
_OF_THE_MEANING = ("output", "length", "padding", "cut", "mask")


@dataclass(frozen=True, eq=False)
class Opened:
    model: Model
    path: Path | None = None
    """None for a model that was made here, or came with an experiment."""
    options: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def read(path: Path, options: Mapping[str, str]) -> "Opened":
        return Opened(catalogue.opened_with(path, options), path, options)

    @property
    def summary(self) -> Summary:
        return self.model.about.summary or Summary("", ())

    @property
    def can_assume(self) -> bool:
        """lstmsim's own file keeps the summary, but not the parts that were left out."""
        return bool(self.path and self.model.about.summary and not self.summary.settled)

    def reopened(self, options: Mapping[str, str]) -> "Opened":
        options = {key: value for key, value in options.items() if value}
        if self.path is None:
            return Opened(catalogue.opened(self.model, options))
        other = Opened.read(self.path, options)
        return other if self.can_assume or self.model.about.open_questions else other.confirmed()

    def answered(self, topic: Topic, answer: str) -> "Opened":
        return self.reopened(self.summary.changed(self.options, topic, answer))

    def confirmed(self) -> "Opened":
        """With the answers in use taken as the user's own."""
        if not self.model.about.open_questions:
            return self
        answers = {str(each.topic): each.answer for each in self.summary.open if self.can_assume}
        model = self.model.with_about(summary=self.summary.confirmed())
        return Opened(model, self.path, {**self.options, **answers})

    def with_files(self, files: Mapping[Role, str]) -> "Opened":
        """Classes may also be their names, or none."""
        stale = {key for role in files for key in _REPLACED_BY[role]}
        options = {key: value for key, value in self.options.items() if key not in stale}
        options |= {str(role): file for role, file in files.items()}
        try:
            return self.reopened(options)
        except InputError:  # the file may contradict an earlier answer, which is then asked again
            return self.reopened({k: v for k, v in options.items() if k not in _OF_THE_MEANING})

    def scaled(self, offset: str, scale: str) -> "Opened":
        typed = {"offset": offset.strip() or "0", "scale": scale.strip() or "1", "scaling": ""}
        return self.reopened({**self.options, **typed})

    def fitted(self, text: str, method: scaling.Method) -> "Opened":
        return self.scaled(**catalogue.scaling_options(*scaling.fit(self.model, text, method)))

    @property
    def original_name(self) -> str:
        """Of the file that a saved model with open questions came from."""
        return PureWindowsPath(self.summary.source.partition(":")[0]).name

    def from_original(self, path: Path) -> "Opened":
        """A saved model from its original file again. Its side files are beside that."""
        options = catalogue.options_in(self.summary.source.partition(":")[2])
        for role in options.keys() & ROLES:
            if (file := path.parent / PureWindowsPath(options[role]).name).is_file():
                options[role] = str(file)
        found = Opened.read(path, options)
        if not same_model(*(_without_summary(each.model) for each in (self, found))):
            raise InputError(tr("{name} holds another model than this one.", name=path.name))
        return found

    def results(
        self, text: str, questions: Sequence[Assumption]
    ) -> Iterator[tuple[Topic, str, str]]:
        """For each choice, the prediction after the text if only that answer were changed."""
        own = prediction_in_words(self.model, text)
        for each in questions:
            for option in each.options if self.can_assume else [each.answer]:
                try:
                    other = self if option == each.answer else self.answered(each.topic, option)
                    result = own if other is self else prediction_in_words(other.model, text)
                except InputError:
                    result = tr("does not fit the other answers")
                yield each.topic, option, result


def prediction_in_words(model: Model, text: str) -> str:
    try:
        outputs = model.run(text).outputs(slice(-1, None))
    except InputError:
        return tr("cannot read this sequence")
    if outputs is None:
        return tr("no prediction")
    values = answer_values(model, outputs)[0]
    if not gives_probabilities(model):
        return listed([significant(value, 5 if len(values) == 1 else 3) for value in values[:3]], 2)
    name = answer_names(model)[values.argmax()]
    title = mention(name) if model.predicts_tokens else class_title(model, name[:20])
    return f"{title} {percent(values.max())}"


def _without_summary(model: Model) -> Model:
    return replace(model, about=msgspec.structs.replace(model.about, summary=None))
