"""Reading a lesson's TOML file. A mistake is reported with its scene and its field."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from lstmsim.formats.files import naming
from lstmsim.formats.text import read_text
from lstmsim.lessons.attachments import Folder
from lstmsim.lessons.claims import Claim
from lstmsim.lessons.facts import Fact, with_suggestion
from lstmsim.lessons.markup import Maths, backslash_advice, one_line, parse_words, unwrapped
from lstmsim.lessons.quiz import USUAL_TOLERANCE, Quiz, QuizChoice
from lstmsim.lessons.sampling import written_on
from lstmsim.lessons.script import Beat, Lesson, Scene, Words
from lstmsim.lessons.tables import Table, merged, table_of
from lstmsim.state import State
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

Kind = TypeVar("Kind")
Written = str | dict[str, str]

SUFFIX = ".toml"
LANGUAGES = ("en", "zh")
MAX_BYTES = 10_000_000
MAX_SCENES = 500
MOST_WRITTEN = 500


class _Choice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: Written
    right_if: str


class _Scene(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Written
    caption: Written = ""
    claims: tuple[str, ...] = ()
    highlight: tuple[str, ...] = ()
    state: Table = {}
    write: Annotated[int, msgspec.Meta(ge=0, le=MOST_WRITTEN)] = 0
    question: Written = ""
    asking: Table = {}
    cover: tuple[str, ...] | None = None
    choices: Annotated[tuple[_Choice, ...], msgspec.Meta(max_length=6)] = ()
    answer: str = ""
    tolerance: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = USUAL_TOLERANCE
    notes: Written = ""
    image: str = ""
    text_alone: bool = False


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Written = ""
    summary: Written = ""
    state: Table = {}
    scene: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Screen:
    """The window's card names and typesetter. Without them, neither is checked."""

    cards: Collection[str]
    check_equation: Callable[[str], object]


class LessonListing(NamedTuple):
    """What a list of lessons shows. It is read without the lesson's models."""

    title: Mapping[str, str]
    summary: Mapping[str, str]
    scenes: int


def read_listing(path: Path) -> LessonListing:
    file = _converted(parse_toml(read_text(path, MAX_BYTES)), _File, _Location())
    return LessonListing(
        _plain(file.title, _Location()), _plain(file.summary, _Location()), len(file.scene)
    )


def read_lesson(path: Path, screen: Screen | None = None) -> Lesson:
    return parse_lesson(read_text(path, MAX_BYTES), path, screen)


def parse_lesson(text: str, path: Path, screen: Screen | None = None) -> Lesson:
    with naming(path):
        file = _converted(parse_toml(text), _File, _Location())
        if not 1 <= len(file.scene) <= MAX_SCENES:
            raise InputError(
                tr("A lesson has 1 to {most} scenes, each begun by [[scene]].", most=MAX_SCENES)
            )
        shared = shared_table(file.state)
        reader = _SceneReader(shared, Folder(path.resolve().parent), screen)
        scenes = tuple(reader.scene(each, _Location(n)) for n, each in enumerate(file.scene, 1))
        title = _plain(file.title or path.stem, _Location() / "title")
        return Lesson(path.resolve(), title, _plain(file.summary, _Location() / "summary"), scenes)


def parse_toml(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise InputError(tr("Its brackets are nested too deeply.")) from error
    except ValueError as error:
        raise _syntax_error(text, error) from error


def shared_table(given: object) -> Table:
    """The state that every scene starts from, with all its fields."""
    where = _Location() / "state"
    shared = merged(table_of(State()), _converted(given, dict, where))
    _converted(shared, State, where)
    return shared


@dataclass(frozen=True)
class _Location:
    scene: int = 0
    field: str = ""

    def __truediv__(self, name: str) -> "_Location":
        return _Location(self.scene, f"{self.field}.{name}".strip("."))

    def mistake(self, problem: object) -> InputError:
        scene = tr("scene {number}", number=self.scene) if self.scene else ""
        place = ", ".join(filter(None, (scene, self.field)))
        return InputError(f"{place}: {problem}" if place else str(problem))

    @contextmanager
    def checked(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.mistake(error) from error


@dataclass(frozen=True)
class _SceneReader:
    shared: Table
    folder: Folder
    screen: Screen | None

    def scene(self, given: object, where: _Location) -> Scene:
        pause()
        scene = _converted(given, _Scene, where)
        self._check_cards(scene.highlight, where / "highlight")
        self._check_cards(scene.cover or (), where / "cover")
        table = merged(self.shared, scene.state)
        state = self._state(table, where / "state")
        with (where / "claims").checked():
            claims = tuple(Claim.parse(claim) for claim in scene.claims)
            _check_view((term for claim in claims for term in claim.terms), state)
        caption = self._words(scene.caption, state, where / "caption")
        with (where / "write").checked():
            shown = written_on(state, self.folder.library, scene.write) if scene.write else state
        with (where / "image").checked():
            image = scene.image and self.folder.image(scene.image)
        quiz = _quiz(scene, state, where)
        told = Beat(shown, caption, claims, scene.highlight, quiz=quiz)
        beats = [replace(told, image=image, text_alone=scene.text_alone and not image)]
        if scene.question:
            if scene.asking:
                state = self._state(merged(table, scene.asking), where / "asking")
            question = self._words(scene.question, state, where / "question")
            asking = replace(beats[0], state=state, words=question, claims=(), highlight=())
            asking = replace(asking, cover=scene.cover, asks=True)
            # An answer that moves the cursor cannot follow it to where the question has gone.
            beats.insert(0, asking if state.step == shown.step else asking.fixed_at_cursor())
        for field in () if scene.question else ("asking", "cover", "choices", "answer"):
            if getattr(scene, field):
                raise (where / field).mistake(tr("It needs a question."))
        title, notes = (
            _plain(scene.title, where / "title"),
            _by_language(scene.notes, where / "notes"),
        )
        notes = {language: unwrapped(text) for language, text in notes.items()}
        return Scene(title, tuple(beats), _converted(given, dict, where), notes)

    def _state(self, table: Table, where: _Location) -> State:
        state = _converted(table, State, where)
        self._check_cards(state.panels, where / "panels")
        with (where / "model").checked():
            model = self.folder.model(state.model)
        with (where / "compare").checked():
            compare = tuple(self.folder.model(name) for name in state.compare)
        with (where / "text").checked():
            self.folder.library[model].read(state.text)
        with (where / "race.origin").checked():
            origin = state.race.origin and self.folder.model(state.race.origin)
        with (where / "race.data.path").checked():
            data = state.race.data and self.folder.data(state.race.data)
        race = msgspec.structs.replace(state.race, origin=origin, data=data)
        return msgspec.structs.replace(state, model=model, compare=compare, race=race)

    def _words(self, written: Written, state: State, where: _Location) -> Words:
        words = {}
        for language, text in _by_language(written, where).items():
            with (where if isinstance(written, str) else where / language).checked():
                words[language] = parse_words(text)
                _check_view(words[language], state)
                for piece in words[language]:
                    if self.screen and isinstance(piece, Maths):
                        self.screen.check_equation(piece.latex)
        return words

    def _check_cards(self, names: Collection[str], where: _Location) -> None:
        for name in names:
            if self.screen and name not in self.screen.cards:
                problem = tr(
                    "There is no card called {name}. The cards are: {names}.",
                    name=quoted(name),
                    names=", ".join(sorted(self.screen.cards)),
                )
                raise where.mistake(problem)


def _quiz(scene: _Scene, state: State, where: _Location) -> Quiz | None:
    words = [_plain(each.text, where / "choices") for each in scene.choices]
    with (where / ("choices" if scene.choices else "answer")).checked():
        if scene.choices and scene.answer:
            raise InputError(tr("Give choices or an answer, but not both."))
        choices = map(QuizChoice, words, (Claim.parse(each.right_if) for each in scene.choices))
        quiz = Quiz(
            tuple(choices), Fact.parse(scene.answer) if scene.answer else None, scene.tolerance
        )
        _check_view(quiz.facts, state)
    return quiz if quiz.choices or quiz.answer else None


def _check_view(parts: Iterable[object], state: State) -> None:
    for fact in parts:
        if isinstance(fact, Fact) and fact.view not in (None, state.view):
            raise InputError(
                tr('{fact} needs state.view = "{view}".', fact=quoted(fact.text), view=fact.view)
            )


def _by_language(written: Written, where: _Location) -> dict[str, str]:
    if isinstance(written, str):
        return {LANGUAGES[0]: written}
    if not written or written.keys() - LANGUAGES:
        raise where.mistake(tr("The languages are: {names}.", names=", ".join(LANGUAGES)))
    return written


def _plain(written: Written, where: _Location) -> dict[str, str]:
    return {language: one_line(text) for language, text in _by_language(written, where).items()}


def _converted(given: object, kind: type[Kind], where: _Location) -> Kind:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$")
        where /= re.sub(r"\[(\d+)\]", lambda n: f"[{int(n[1]) + 1}]", inner.strip(".`"))
        if field := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.S):
            known = () if inner else getattr(kind, "__struct_fields__", ())
            problem = with_suggestion(tr("There is no such field."), field[1], known)
            where /= field[1]
        elif field := re.fullmatch(r"Object missing required field `(.*)`", problem):
            where, problem = where / field[1], tr("It is missing.")
        raise where.mistake(problem) from error


def _syntax_error(text: str, error: ValueError) -> InputError:
    """The parser names only the line, so look above it for the scene and the field."""
    line = re.search(r"line (\d+)", str(error))
    above = "\n".join(text.split("\n")[: int(line[1])]) if line else text
    scenes = re.split(r"^[ \t]*\[\[ *scene *\]\]", above, flags=re.M)
    fields = re.findall(r"^[ \t]*([\w.]+) *=", scenes[-1], re.M)
    problem = f"{error}."
    if "\\" in problem or "hex" in problem:
        problem += " " + backslash_advice()
    elif re.search(r"=\s*[“”‘’]", above.rpartition("\n")[2]):
        problem += " " + tr("A value needs straight quotation marks, not curly ones.")
    return _Location(len(scenes) - 1, fields[-1] if fields else "").mistake(problem)
