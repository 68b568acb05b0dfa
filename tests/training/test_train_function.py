import shutil

import numpy as np
import pytest
from msgspec.structs import replace

import lstmsim
from lstmsim import InputError
from lstmsim.formats.model_file import same_model
from lstmsim.model.answers import answer_values
from lstmsim.session.document import Document
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.training.race import Race
from lstmsim.training.request import request
from references import public_file, reviews

WAVE = 100 + 10 * np.sin(np.arange(120))
SMALL = {"units": 4, "batch": 4, "updates": 3}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    rows = (
        f"{n},{text},{label}\n" for n, (text, label) in enumerate(zip(*reviews(200), strict=True))
    )
    (folder / "reviews.csv").write_text("id,review,verdict\n" + "".join(rows))
    (folder / "song.txt").write_text("one two three.\n" * 40)
    (folder / "chinese.txt").write_text("床前明月光，疑是地上霜。\n" * 20, "utf-8")
    rows = (f"{1900 + year},{value},{year % 3}\n" for year, value in enumerate(WAVE))
    (folder / "sales.csv").write_text("year,sales,rain\n" + "".join(rows))
    return folder


def source_of(files, name):
    return files / name if "." in name else name


def weights(model):
    return model.network.parameters()


def test_a_table_of_labels_gives_a_classifier_with_named_classes(files, tmp_path):
    model = lstmsim.train(files / "reviews.csv", label="Verdict", updates=100)
    lstmsim.save(model, tmp_path / "a.safetensors")
    said = lstmsim.load(tmp_path / "a.safetensors").run("A very dull film").prediction(-1)
    assert said["bad"] > 0.8 > said["good"]
    assert model.about.facts["report"]["accuracy"] > 0.9 > model.about.facts["report"]["chance"]


def test_a_column_of_texts_gives_a_language_model_of_that_column_alone(files):
    model = lstmsim.train(str(files / "reviews.csv"), column="review", read="words", **SMALL)
    assert model.predicts_tokens
    assert {"dull", "<end>"} <= set(model.reader.tokens)
    assert not {"good", "1", ","} & set(model.reader.tokens)


def test_an_array_a_list_and_a_table_give_the_same_forecaster(files):
    table = lstmsim.train(files / "sales.csv", column="sales", **SMALL)
    for series in (WAVE, WAVE[:, None], WAVE.tolist()):
        model = lstmsim.train(series, **SMALL | {"units": np.int64(4)})
        np.testing.assert_equal(weights(model), weights(table))


def test_a_data_frame_trains_as_its_file_does(files):
    pandas = pytest.importorskip("pandas")
    for name, options in ("sales.csv", {"column": "sales"}), ("reviews.csv", {"label": "verdict"}):
        frame = pandas.read_csv(files / name)
        expected = lstmsim.train(files / name, **options, **SMALL)
        for given in frame, frame.set_index(frame.columns[0]):
            model = lstmsim.train(given, **options, **SMALL)
            assert model.reader == expected.reader
            np.testing.assert_equal(weights(model), weights(expected))
    assert lstmsim.train(frame["review"], **SMALL).predicts_tokens


def test_a_model_that_is_trained_further_takes_a_frames_columns_by_name():
    frame = pytest.importorskip("pandas").DataFrame({"sales": WAVE, "rain": np.arange(120) % 3})
    model = lstmsim.train(frame, column=["sales", "rain"], **SMALL)
    further = [lstmsim.train(each, from_=model, updates=3) for each in (frame, frame.iloc[:, ::-1])]
    np.testing.assert_equal(*map(weights, further))


def test_a_path_with_a_nul_is_refused_like_any_wrong_path(files, tmp_path):
    lstmsim.save(lstmsim.train(WAVE, **SMALL), path := tmp_path / "a.safetensors")
    with pytest.raises(InputError, match="cannot be the name of a file"):
        lstmsim.train(files / "a\0.csv")
    for role in ("vocabulary", "scaler", "output_scaler"):
        with pytest.raises(InputError, match="cannot be the name of a file"):
            lstmsim.load(path, **{role: "a\0.json"})


def test_the_best_checkpoint_is_kept_unless_the_last_is_asked_for():
    noise = np.random.default_rng(0).normal(size=100)
    best, last = (lstmsim.train(noise, updates=150, keep=keep) for keep in (None, "last"))
    assert best.about.facts["updates"] < last.about.facts["updates"] == 150
    assert (
        best.about.facts["loss"]
        < last.about.facts["loss"]
        == best.about.facts["report"]["last_loss"]
    )
    assert last.about.facts["report"]["last_training_loss"] < best.about.facts["loss"]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("addding", {}, "neither a file nor one of the tasks"),
        (None, {}, "a data frame or an array"),
        ([[1, 2], [3]], {}, "a data frame or an array"),
        (np.ones((30, 2, 2)), {}, r"not \(30, 2, 2\)"),
        ([1.0, np.nan] * 20, {}, "Step 2"),
        ("adding", {"unit": 3}, "no option “unit”. Try: units"),
        ("adding", {"units": "many"}, "`units=`: Expected `int`, got `str`"),
        ("adding", {"units": 0}, "`units=` must be from 1 to 1,024"),
        ("adding", {"cell": "transformer"}, "transformer"),
        ("adding", {"label": "x"}, "`label=` needs a file"),
        (WAVE, {"missing": "skip"}, "`missing=` needs a file"),
        ("song.txt", {"lines": True, "carry": True}, "`carry=` needs running text"),
        ("adding", {"gain": np.nan}, "`gain=` must be a finite number"),
        ("adding", {"chrono": 9, "forget_bias": 1}, "`chrono=` takes the place of `forget_bias=`"),
        ("sales.csv", {}, "Pick with `column=NAME`"),
        ("adding", {"optimizer": "sgd", "learning_rate": 9, "clip": 0}, "diverged"),
        ("adding", {"from_": "untrained-lstm"}, "no output layer"),
        ("adding", {"from_": "agreement-lstm"}, "does not read and answer"),
        ("agreement", {"from_": "agreement-lstm", "units": 3}, "takes no `units=`"),
        (WAVE, {"from_": "agreement-lstm"}, "reads tokens"),
        ("chinese.txt", {"from_": "english-lstm"}, "does not know"),
        ("song.txt", {"from_": "hello-rnn"}, "does not know “n”"),
        ("reviews.csv", {"from_": "english-lstm", "label": "verdict"}, "not a classifier"),
        ("reviews.csv", {}, "give `label=COLUMN`"),
        ("reviews.csv", {"label": "verdict", "column": "verdict"}, "both text and label"),
    ],
)
def test_wrong_arguments_raise_an_input_error_that_names_the_cause(files, source, options, cause):
    with pytest.raises(InputError, match=cause):
        lstmsim.train(source_of(files, source) if isinstance(source, str) else source, **options)


def test_a_forecaster_goes_on_with_its_own_scaling_start_state_and_columns(files):
    first = lstmsim.train(files / "sales.csv", column=["sales", "rain"], **SMALL)
    first = first.with_start([{"hidden_state": [1, 0, -1, 0.5]}])
    further = lstmsim.train(np.column_stack([WAVE + 5, WAVE * 0]), from_=first, updates=30)
    assert further.reader == first.reader
    assert further.network.layers[0].start == first.network.layers[0].start
    still = lstmsim.train(files / "sales.csv", from_=first, updates=1, learning_rate=0)
    np.testing.assert_equal(weights(still), weights(first))
    with pytest.raises(InputError, match=r"sales, rain\. The data has: rain, sales"):
        lstmsim.train(files / "sales.csv", from_=first, column=["rain", "sales"])
    with pytest.raises(InputError, match="Open it with its scaler"):
        lstmsim.train(np.column_stack([WAVE * 1000, WAVE]), from_=first)


def test_a_language_model_goes_on_with_its_own_vocabulary(files):
    first = lstmsim.load("english-lstm")
    further = lstmsim.train(files / "song.txt", from_=first, updates=30, gap=16, batch=4)
    assert further.reader == first.reader
    assert further.generate("one two three.\none t", 8, temperature=0) == "wo three"


@pytest.mark.parametrize("name", ["reviews.h5", "vectorized.keras"])
def test_a_keras_classifier_goes_on_with_its_tokenizer_padding_and_head(tmp_path, name):
    for each in (name, "tokenizer.pkl"):
        shutil.copy(public_file(f"../cases/models/{each}"), tmp_path)
    given = {"vocabulary": tmp_path / "tokenizer.pkl"} if name.endswith("h5") else {}
    first = lstmsim.load(tmp_path / name, **given)
    words, rng = first.reader.tokens[2:8], np.random.default_rng(0)
    texts = [rng.choice(words, rng.integers(2, 6)) for _ in range(300)]
    rows = "".join(f"{' '.join(text)},{int(words[0] in text)}\n" for text in texts)
    (path := tmp_path / "a.csv").write_text("text,label\n" + rows)
    further = lstmsim.train(path, from_=first, label="label", updates=150, learning_rate=0.03)
    assert (further.reader, further.about.padding) == (first.reader, first.about.padding)
    assert list(further.network.head.chain) == list(first.network.head.chain)
    said = [further.run(f"{words[1]} {words[last]}").outputs()[-1:] for last in (0, 2)]
    assert answer_values(further, np.vstack(said)).argmax(axis=1).tolist() == [1, 0]
    path.write_text("text,label\n" + rows.replace(",1", ",yes"))
    with pytest.raises(InputError, match="no class “yes”"):
        lstmsim.train(path, from_=first, label="label")


@pytest.mark.parametrize("further", [False, True])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("counting", {}),
        ("song.txt", {}),
        ("sales.csv", {"columns": ["sales", "rain"]}),
        ("reviews.csv", {"label": "verdict"}),
        ("reviews.csv", {"columns": ["review"]}),
    ],
)
def test_each_kind_of_race_is_saved_and_resumes_to_the_same_weights(
    files, tmp_path, name, options, further
):
    source = source_of(files, name)
    origin = lstmsim.train(source, **options, **SMALL) if further else None
    race = request(source, options | {"updates": 14, "batch": 4}, origin).race
    for _ in range(7):
        race.advance()
    race.measure()
    document = Document()
    document.state = replace(document.state, race=race.settings)
    number = document.record(race.outcome())
    save_experiment(document, tmp_path / "a.lstmsim")
    saved = read_experiment(tmp_path / "a.lstmsim").race(number)
    resumed = Race(saved.task, saved.history.settings, saved)
    for each in (race, resumed):
        while not each.finished:
            each.advance()
    assert resumed.outcome().history.lanes == race.outcome().history.lanes
    assert same_model(resumed.outcome().models[-1][0], race.outcome().models[-1][0])
