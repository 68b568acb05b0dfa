"""What of a document comes from the user's data, and whether a file can do without it."""

import dataclasses
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from lstmsim.formats.model_file import without_data
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.session.document import Document, Entry
from lstmsim.session.race_data import has_file
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks.base import Excerpt, Task
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Change, Update

Place = tuple[int, int]
"""The number of a race, and the index among its task's excerpts."""
TELLING_LENGTH = 16
"""A text that shares this many characters in a row with an excerpt is taken for an edit of it."""


class WouldLoseData(InputError):
    """Some data is neither included nor to be had from a file. The user must decide on `what`."""

    def __init__(self, problem: str, what: Task | str) -> None:
        super().__init__(problem)
        self.what = what


def private_data(document: Document) -> list[Task | str]:
    """What a file holds only if it is included: the user's data, and the texts that quote it."""
    excerpts = document.excerpts | old_examples(document)
    return [*document.own_data(), *quoting_texts(document, excerpts)]


def check_is_not_lost(document: Document, part: Task | str) -> None:
    """For what a file leaves out. It must come back on opening, unless the user has given it up."""
    if isinstance(part, Task):
        data = document.own_data()[part]
        comes_back = has_file(part, data)
        problem = tr(
            "{name} has been moved or changed since a race read it. If the experiment does not "
            "include that data, the race may never resume.",
            name=Path(data.path).name,
        )
    else:
        is_unedited = place_of_text(document) or part in old_examples(document)
        comes_back = bool(is_unedited) and part not in _other_texts(document)
        problem = tr(
            "The text {text} comes from your data. If the experiment does not include it, that "
            "text and any weight update on it are lost.",
            text=quoted(" ".join(part[:100].split()), 60),
        )
    if not comes_back and part not in document.included:
        raise WouldLoseData(problem, part)


def place_of_text(document: Document) -> Place | None:
    found = excerpts_of(document).items()
    return next((place for place, each in found if each.text == document.state.text), None)


def excerpts_of(document: Document) -> dict[Place, Excerpt]:
    return {
        (number, index): excerpt
        for number, race in document.races().items()
        if race.task
        for index, excerpt in enumerate(race.task.excerpts(race.history.settings.recipe.gap))
    }


def old_examples(document: Document) -> set[str]:
    """Those of models from older files, which quote the data."""
    models = [document.library[name] for name in document.library.own_names()]
    models += [race.models[0][0] for race in document.races().values()]
    return {m.about.example for m in models if m.about.example != without_data(m).example}


def quoting_texts(document: Document, excerpts: Collection[str]) -> list[str]:
    runs = {
        run for each in excerpts for run in _runs(each, min(TELLING_LENGTH, len(each) * 3 // 4 + 1))
    }
    return [
        text
        for text in dict.fromkeys([document.state.text, *_other_texts(document)])
        if any(not runs.isdisjoint(_runs(text, length)) for length in set(map(len, runs)))
    ]


def _other_texts(document: Document) -> Iterator[str]:
    """All but the one in the text box."""
    state = document.state
    yield from (state.contrast or "", state.race.example)
    yield from (entry.settings.example for entry in document.entries.values())
    for changes in (state.changes, *document.other_changes.values()):
        yield from (t for c in changes if isinstance(c, Update) for t in (c.text, c.contrast))


def without_texts(document: Document, texts: Collection[str]) -> Document:
    """A copy in which the model's example takes their place. A weight update on one goes."""

    def race(settings: RaceSettings) -> RaceSettings:
        return replace(settings, example="") if settings.example in texts else settings

    def changes(old: tuple[Change, ...]) -> tuple[Change, ...]:
        return tuple(
            change
            for change in old
            if not (isinstance(change, Update) and {change.text, change.contrast} & set(texts))
        )

    clean, state = document.copy(), document.state
    model = clean.library[state.model]
    if state.text in texts:
        example = dataclasses.replace(model, about=without_data(model)).examples[0].text
        state = replace(state, text=example, written=(), dates=SequenceDates())
    clean.state = replace(
        state,
        dates=state.dates if state.dates.belong_to(state.text) else SequenceDates(),
        contrast=None if state.contrast in texts else state.contrast,
        race=race(state.race),
        changes=changes(state.changes),
    )
    clean.other_changes = {name: changes(own) for name, own in clean.other_changes.items()}
    for number, old in document.races().items():
        history = replace(old.history, settings=race(old.history.settings))
        result = dataclasses.replace(old, history=history)
        clean.put(Entry(number, result, document.entries[number].name))
    return clean


def _runs(text: str, length: int) -> Iterator[str]:
    return (text[start : start + length] for start in range(len(text) - length + 1))
