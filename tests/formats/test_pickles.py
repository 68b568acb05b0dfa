"""The pickle reader, on files that need neither PyTorch nor scikit-learn to make."""

import gzip
import os
import pickle
import random
import sys
import tracemalloc
import zipfile
from collections import OrderedDict, defaultdict
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest

import lstmsim
from import_checks import assert_close, lstm_tensors, top_states
from lstmsim import InputError
from lstmsim.formats import pickles, side_files
from lstmsim.formats.pickles import objects

pytestmark = pytest.mark.filterwarnings("ignore:invalid escape sequence")

PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)
WEIGHTS = lstm_tensors("", 3, 4)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a.pkl").write_bytes(content)
        return pickles.read(tmp_path / "a.pkl")

    return read


def text(value):
    return b"X" + len(value).to_bytes(4, "little") + value.encode()


def literal(value):
    return pickle.dumps(value, 2)[2:-1]


def checkpoint(view=lambda w: (0, w.shape, tuple(s // 8 for s in w.strides))):
    """The members of PyTorch's archive. `view` gives a tensor's offset, shape and strides."""
    members, program = {}, b"\x80\x02}"
    for name, weight in WEIGHTS.items():
        members[f"m/data/{name}"] = weight.tobytes()
        key = text("storage") + b"ctorch\nDoubleStorage\n" + text(name) + text("cuda:0")
        program += text(name) + b"ctorch._utils\n_rebuild_tensor_v2\n((" + key
        program += literal(weight.size) + b"tQ" + b"".join(map(literal, view(weight))) + b"tRs"
    return members | {"m/data.pkl": program + b"."}


def zipped(members, path):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_data_comes_out_as_it_went_in(read, protocol):
    plain = {"猫": [1, -(2**70), 0.5, None, True], 3: {"long": "é" * 300}}
    saved = plain | {
        "ordered": OrderedDict(a=(1, 2)),
        "counts": defaultdict(int, b=2),
        "arrays": [
            np.array([1.5, 2], ">f4"),
            np.array(["no", "猫猫猫"]),
            np.array(["x", 1], object),
        ],
        np.str_("scalar"): np.int64(7),
    }
    arrays = [[1.5, 2], ["no", "猫猫猫"], ["x", 1]]
    expected = {"ordered": {"a": [1, 2]}, "counts": {"b": 2}, "arrays": arrays, "scalar": 7}
    assert read(pickle.dumps(saved, protocol)) == plain | expected


def test_an_object_becomes_its_attributes_and_a_cycle_is_cut(read):
    saved = SimpleNamespace(size=3)
    saved.itself = saved
    expected = {"size": 3, "itself": None, "__class__": "types.SimpleNamespace"}
    assert read(pickle.dumps(saved)) == expected


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_function_that_a_pickle_names_is_not_called(read, tmp_path, protocol):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    assert read(pickle.dumps(MakesFolder(), protocol))["__class__"].endswith(".mkdir")
    assert not (tmp_path / "ran").exists()


def test_a_module_that_a_pickle_names_is_not_imported(read, tmp_path, monkeypatch):
    (tmp_path / "beside.py").write_text("class Net: pass")
    monkeypatch.syspath_prepend(tmp_path)
    assert read(b"cbeside\nNet\n)R.") == {"__class__": "beside.Net"}
    assert "beside" not in sys.modules


def test_a_small_pickle_of_a_vast_structure_is_refused(read):
    nest = []
    for _ in range(30):
        nest = [nest] * 4
    with pytest.raises(InputError, match="more than 10,000,000 values"):
        read(pickle.dumps(nest))


def test_a_long_program_is_stopped(read, monkeypatch):
    monkeypatch.setattr(objects, "MAX_VALUES", 1000)
    with pytest.raises(InputError, match="more than 1,000 values"):
        read(b"N0" * 1000 + b"N.")


def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(objects, "MAX_BYTES", 10**6)
    with pytest.raises(InputError, match="Unpacked, it passes the limit of 1 MB"):
        read(gzip.compress(pickle.dumps("a" * 10**6)))


@pytest.mark.parametrize(
    "program",
    [
        b"})" + b"\x85" * 50_000 + b"Ns.",  # a key of tuples within tuples
        b"]" * 50_000 + b"a" * 49_999 + b".",  # lists within lists
        b"Nr\xff\xff\xff\x7f.",  # a vast index of the memo
        b"\x8e" + (2**40).to_bytes(8, "little") + b".",  # a vast length
    ],
    ids=range(4),
)
def test_depth_and_declared_sizes_cost_no_more_than_the_file(read, program):
    tracemalloc.start()
    with suppress(InputError):
        read(program)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6 + 100 * len(program)


def test_a_checkpoint_from_a_gpu_opens_without_pytorch(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    model = lstmsim.load(zipped(checkpoint(), tmp_path / "m.pt"))
    assert_close(top_states(model), top_states(lstmsim.load(WEIGHTS)))


@pytest.mark.parametrize(
    "view",
    [
        lambda w: (1, w.shape, tuple(s // 8 for s in w.strides)),
        lambda w: (-1, w.shape, tuple(s // 8 for s in w.strides)),
        lambda w: (0, w.shape, w.strides),
        lambda w: (0, w.shape, (-1,) * w.ndim),
        lambda w: (0, w.shape, ()),
    ],
)
def test_a_tensor_that_leaves_its_storage_is_refused(view, tmp_path):
    with pytest.raises(InputError, match="damaged"):
        lstmsim.load(zipped(checkpoint(view), tmp_path / "m.pt"))


def mutated(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(content)), rng.randrange(len(content))
        piece = rng.choice([rng.randbytes(1), b"", content[other : other + rng.randint(1, 30)]])
        content[at : at + rng.randint(0, 2)] = piece
    return bytes(content)


def outcomes(attempt, count):
    """Whether each attempt opened. Any error but a message for the user fails the test."""
    for seed in range(count):
        try:
            attempt(random.Random(seed))
            yield True
        except InputError:
            yield False


def test_a_mutated_checkpoint_runs_or_gets_a_message(tmp_path):
    def attempt(rng):
        members = checkpoint()
        members["m/data.pkl"] = mutated(members["m/data.pkl"], rng)
        model = lstmsim.load(zipped(members, tmp_path / "m.pt"))
        model.run(model.about.example)

    assert set(outcomes(attempt, 400)) == {True, False}


@pytest.mark.parametrize("role", ["vocabulary", "scaler", "classes"])
def test_a_mutated_side_file_is_read_or_gets_a_message(role, tmp_path):
    attributes = {
        "vocabulary": {
            "word_index": {"a": 1, "b": 2},
            "filters": "!",
            "split": " ",
            "num_words": 9,
        },
        "scaler": {"scale_": np.ones(2), "min_": np.zeros(2), "feature_names_in_": ["a", "b"]},
        "classes": {"classes_": np.array(["no", "yes"])},
    }[role]
    saved = b"\x80\x02csklearn\nMinMaxScaler\n)\x81" + literal(attributes) + b"b."

    def attempt(rng):
        (path := tmp_path / "side.pkl").write_bytes(mutated(saved, rng))
        side_files.sort_out([path])
        side_files.SideFiles.read({role: path})

    assert set(outcomes(attempt, 400)) == {True, False}
