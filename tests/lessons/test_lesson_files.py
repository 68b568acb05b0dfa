"""Reading and writing a lesson's file."""

import shutil
from contextlib import suppress

import numpy as np
import pytest
from msgspec.structs import replace

from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.formats import catalogue
from lstmsim.lab.settings import Lab
from lstmsim.lessons.markup import Maths, parse_words, unwrapped
from lstmsim.lessons.reading import Screen, read_lesson
from lstmsim.lessons.writing import add_scene
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.tasks.own_data import OwnData
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Hold, SetWeight

SCREEN = Screen({"cell", "unit"}, lambda latex: None)
WRITTEN = """# My notes, which must survive.
title = "遗忘门 – “mine”"
state.model = "agreement-gru"
state.lab.seeds = 5

[[scene]]
title = "First"   # to be reworded
caption = '''
遗忘门决定保留多少旧的细胞状态，
输入门决定写入多少。The gate $z_t$
is {update_gate}.
'''
state.lab.direct = true
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "course").mkdir()
    return tmp_path / "course" / "mine.toml"


def states(path):
    return [scene.beats[-1].state for scene in read_lesson(path).scenes]


def test_a_scene_changes_the_shared_state_one_setting_at_a_time(path):
    path.write_text(WRITTEN + '[[scene]]\ntitle = "Race"\nstate.race.recipe.gap = 7', "utf-8")
    first, second = states(path)
    assert first == State(model="agreement-gru", lab=Lab(seeds=5, direct=True))
    assert second.race.recipe == replace(RaceSettings().recipe, gap=7)


def test_a_scene_that_writes_draws_its_text_from_the_model_after_the_question(path):
    scene = (
        "title = 'T'\nquestion = 'Q'\nwrite = 30\nstate.predict = { temperature = 0.8, seed = 3 }"
    )
    path.write_text(f"state = {{ model = 'english-lstm', text = 'It was' }}\n[[scene]]\n{scene}")
    asked, shown = (beat.state for beat in read_lesson(path).scenes[0].beats)
    assert (asked.text, asked.written) == ("It was", ())
    assert shown.text == "It was" + catalogue.load("english-lstm").generate("It was", 30, 0.8, 3)
    assert (shown.written, shown.step) == (((7, 36),), 36)


def test_short_lines_and_lists_keep_their_breaks_and_full_lines_run_on(path):
    path.write_text(WRITTEN, "utf-8")
    text, maths, between, *_ = read_lesson(path).scenes[0].beats[0].words["en"]
    assert text == "遗忘门决定保留多少旧的细胞状态，\n输入门决定写入多少。The gate "
    assert (maths, between) == (Maths("z_t"), "\nis ")
    full, wide = "word " * 12 + "end", "记" * 30
    assert unwrapped(f"{full}\n{full}\n- one\n2. two") == f"{full} {full}\n- one\n2. two"
    assert unwrapped(f"{wide}\n{wide}\n\n住") == f"{wide}{wide}\n住"


def test_a_doubled_sign_is_the_sign_itself():
    assert "".join(parse_words("$$5 for {{this}}")) == "$5 for {this}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_read_and_added_to_as_notepad_saves_it(path, encoding, newline):
    path.write_text(WRITTEN, "utf-8")
    clean = read_lesson(path)
    saved = WRITTEN.replace("\n", newline)
    path.write_bytes(saved.encode(encoding))
    assert read_lesson(path) == clean
    assert add_scene(path, State(text="猫 were"), Library()) == 2
    assert path.read_bytes().startswith(saved.encode(encoding))
    assert states(path)[1].text == "猫 were"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("state.stepp = 2", "scene 2, state.stepp: There is no such field. Did you mean “step”"),
        ("state.step = -1", "scene 2, state.step: Expected `int` >= 0"),
        ("state.lab.seeds = 0", "scene 2, state.lab: seeds must be from 1"),
        ("state.lab.curves = [{}, { cell = 'x' }]", "scene 2, state.lab.curves[2].cell: "),
        ("state.model = 'agreement-lsm'", "scene 2, state.model: “agreement-lsm” is neither"),
        ("state.compare = ['gone.safetensors']", "scene 2, state.compare: “gone.safetensors” is m"),
        ("state.text = ' '", "scene 2, state.text: The sequence is empty"),
        ("state.panels = ['cel']", "scene 2, state.panels: There is no card called “cel”"),
        ("highlight = 'cell'", "scene 2, highlight: Expected `array`"),
        ("captoin = 'x'", "scene 2, captoin: There is no such field. Did you mean “caption”"),
        ("caption = '{forget}'", "scene 2, caption: There is no fact called “forget”. Did you"),
        ("caption.zh = 'a $x'", "scene 2, caption.zh: The $ in"),
        ("caption.fr = 'oui'", "scene 2, caption: The languages are: en, zh"),
        ("caption = '{racer1.loss}'", 'scene 2, caption: “racer1.loss” needs state.view = "train"'),
        (r'caption = "$\tanh(x)$"', "scene 2, caption: Put text that has a backslash"),
        (r'caption = "$\sigma$"', "scene 2, caption: Unescaped"),
        (r"caption = '$\def\a{\a\a}\a$'", "scene 2, caption: An equation cannot define"),
        ("caption = “curly”", "straight quotation marks"),
        ("claims = ['guess']", "scene 2, claims: “guess” compares nothing"),
        ("claims = ['guess > 1']", "scene 2, claims: In “guess > 1”, a word can only"),
        ("cover = ['cell']", "scene 2, cover: It needs a question"),
        ("question = 'Why?'\nasking.stage = 'two'", "scene 2, asking.stage: Expected `int`"),
        ("[[scene]]", "scene 3, title: It is missing"),
    ],
)
def test_a_mistake_is_reported_with_its_scene_and_field(path, line, message):
    path.write_text(f'{WRITTEN}\n[[scene]]\ntitle = "Second"\n{line}\n', "utf-8")
    with pytest.raises(InputError) as raised:
        read_lesson(path, SCREEN)
    assert str(raised.value).startswith("mine.toml: scene ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "field", ["token.__class__", "__import__('os')", "token!r", "0", "token:>9", "", "racer9.loss"]
)
def test_a_field_is_only_ever_a_name_from_the_list(field):
    with pytest.raises(InputError, match="There is no fact"):
        parse_words(f"{{{field}}}")


@pytest.mark.parametrize("field", ["model", "race.data.path"])
@pytest.mark.parametrize("name", ["../{}", r"..\{}", "FULL", "link.safetensors", r"\\host\c\{}"])
def test_a_lesson_cannot_reach_outside_its_folder(path, field, name):
    outside = shutil.copy(catalogue.stored_path("agreement-rnn"), path.parent.parent)
    if name == "link.safetensors":
        with suppress(OSError):
            (path.parent / name).symlink_to(outside)
        if not (path.parent / name).is_symlink():
            pytest.skip("this system, or this user, cannot make symbolic links")
    name = name.format("agreement-rnn.safetensors").replace("FULL", str(outside))
    path.write_text(f"[[scene]]\ntitle = 'x'\nstate.{field} = '{name}'")
    with pytest.raises(InputError, match=f"state.{field}: .* outside the lesson’s folder"):
        read_lesson(path)


@pytest.mark.parametrize(
    "state",
    [
        State(),
        State(
            text="He said \"\\n\" '''\n[[scene]] were",
            contrast="",
            changes=(
                Hold(quantity="forget_gate", value=0.25, first=2),
                SetWeight("candidate", "bias", -1e-7, 3),
            ),
            compare=("untrained-gru:units=4",),
            panels=("cell",),
            step=3,
        ),
        State(view="gradients", lab=Lab("exploding", curves=(Design(), Design("rnn", gain=3)))),
        State(view="train", race=RaceSettings("adding", racers=(Design("gru", forget_bias=1),))),
    ],
)
@pytest.mark.parametrize("before", ["", WRITTEN.rstrip()])
def test_an_added_view_comes_back_as_it_was(path, state, before):
    path.write_text(before, "utf-8")
    add_scene(path, state, Library())
    assert states(path)[-1] == state
    assert path.read_text("utf-8").startswith(before)


def test_nothing_is_added_to_a_file_that_does_not_parse(path):
    path.write_text(broken := WRITTEN + "caption = '''unfinished", "utf-8")
    with pytest.raises(InputError, match="scene 1, caption"):
        add_scene(path, State(), Library())
    assert path.read_text("utf-8") == broken


def test_own_models_and_data_travel_with_the_folder(path, tmp_path):
    library, other = Library(), Library()
    library.add("my model", catalogue.load("agreement-rnn"))
    other.add("my model", catalogue.load("agreement-gru"))
    (data := tmp_path / "poem.txt").write_text("the cat sat on the mat. " * 40)
    for each in (library, other, library):
        add_scene(path, State(model="my model"), each)
    race = RaceSettings(data=OwnData(str(data)))
    add_scene(path, State(view="train", race=race), library, include_data=True)
    poem = data.read_text()
    data.unlink()
    moved = path.parent.rename(tmp_path / "student")
    *shown, training = states(moved / path.name)
    for state, name in zip(shown, ("agreement-rnn", "agreement-gru", "agreement-rnn"), strict=True):
        ours, theirs = (Library()[each].run(state.text).outputs() for each in (state.model, name))
        np.testing.assert_array_equal(ours, theirs)
    files = sorted(each.name for each in (moved / "mine-files").iterdir())
    assert files == ["my-model-2.safetensors", "my-model.safetensors", "poem.txt"]
    assert (moved / training.race.data.path).read_text() == poem
