"""A lesson, once its file has been read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict

from lstmsim.lessons.claims import Claim
from lstmsim.lessons.facts import Fact
from lstmsim.lessons.markup import Piece
from lstmsim.lessons.quiz import Quiz
from lstmsim.lessons.tables import Table
from lstmsim.state import State

Text = TypeVar("Text")
Words = Mapping[str, tuple[Piece, ...]]
"""By language."""


def in_language(words: Mapping[str, Text], language: str) -> Text:
    """In the reader's language if the author wrote it, or else in the author's first."""
    return words[language if language in words else next(iter(words))]


@dataclass(frozen=True)
class Beat:
    """One slide: a scene, or the question that comes before it."""

    state: State
    words: Words
    claims: tuple[Claim, ...] = ()
    highlight: tuple[str, ...] = ()
    cover: tuple[str, ...] | None = ()
    """What is kept out of sight. None is everything."""
    asks: bool = False
    quiz: Quiz | None = None
    """A question offers it, and the scene after the question marks it."""
    image: str = ""
    """The path of a picture that takes the place of the cards."""
    text_alone: bool = False

    @property
    def facts(self) -> frozenset[Fact]:
        """All that its words name, in any language, and all that its claims compare."""
        pieces = [piece for pieces in self.words.values() for piece in pieces]
        terms = [term for claim in self.claims for term in claim.terms]
        terms += self.quiz.facts if self.quiz and not self.asks else []
        return frozenset(each for each in (*pieces, *terms) if isinstance(each, Fact))

    def choices(self, language: str) -> list[str]:
        return (
            [in_language(each.words, language) for each in self.quiz.choices] if self.quiz else []
        )

    def fixed_at_cursor(self) -> "Beat":
        """Its words about the scripted step, wherever the cursor goes."""
        at = str(self.state.step or "question")

        def fixed(piece: Piece) -> Piece:
            if isinstance(piece, Fact) and piece.follows_cursor:
                return replace(piece, at=at)
            return piece

        return replace(self, words={key: tuple(map(fixed, w)) for key, w in self.words.items()})

    def carried_into(self, answer: "Beat", shown: State) -> dict[str, Any]:
        """What the user changed during this question, so that the answer is about the same."""
        moves = any(fact.follows_cursor for fact in self.facts)
        fields = {*State.__struct_fields__} - {"view", "side", "stage", "" if moves else "step"}
        asked, told, now = map(asdict, (self.state, answer.state, shown))
        return {name: now[name] for name in fields if told[name] == asked[name] != now[name]}


@dataclass(frozen=True)
class Scene:
    title: Mapping[str, str]
    beats: tuple[Beat, ...]
    table: Table = field(compare=False)
    """As the file has it."""
    notes: Mapping[str, str]


class ScenePosition(NamedTuple):
    """Both count from 0."""

    scene: int = 0
    beat: int = 0


@dataclass(frozen=True)
class Lesson:
    path: Path
    title: Mapping[str, str]
    summary: Mapping[str, str]
    scenes: tuple[Scene, ...]

    @property
    def places(self) -> list[ScenePosition]:
        """In the order of the presentation."""
        return [
            ScenePosition(index, beat)
            for index, scene in enumerate(self.scenes)
            for beat in range(len(scene.beats))
        ]

    def beat(self, place: ScenePosition) -> Beat:
        return self.scenes[place.scene].beats[place.beat]
