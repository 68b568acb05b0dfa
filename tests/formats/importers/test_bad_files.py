import pickle
import zipfile

import h5py
import numpy as np
import pytest
from safetensors.numpy import save

import lstmsim
from import_checks import language_model, linear_tensors, lstm_tensors
from lstmsim import InputError

LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12345\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (LFS, "git lfs pull"),
        (b"\n\n<!DOCTYPE html><html>", "web page"),
        (pickle.dumps([1]), "pickle"),
        (b"Date,Close\n", "not a model"),
        (b"PK\x03\x04 and no more", "cut off"),
        (b"\x89HDF\r\n\x1a\n and no more", "cut off"),
        (b"\x08\x08\x3a\xff and no more", "cut off"),
        (save(language_model(9))[:-10], "cut off"),
        (save(linear_tensors("fc", 3, 2)), "no LSTM, GRU or RNN layer in it. It holds: fc"),
        (save(lstm_tensors("", 3, 4) | {"bias_ih_l0": np.full(16, np.nan)}), "NaN"),
        (
            save(lstm_tensors("", 3, 4) | {"bias_ih_l0": np.zeros(15)}),
            "“rnn” are missing or do not have the shapes",
        ),
        (save(lstm_tensors("", 3, 4) | {"bias_ih_l0": np.zeros(16, np.int8)}), "quantised"),
        (save(lstm_tensors("", 3, 4) | {"weight_ih_l0": np.zeros(())}), "shapes of an LSTM"),
        (save(lstm_tensors("", 0, 4)), "shapes of an LSTM"),
        (save({"weight_ih_l0": np.zeros((16, 3))}), "missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(content, cause, tmp_path):
    (tmp_path / "model.bin").write_bytes(content)
    with pytest.raises(InputError, match=rf"^model\.bin: .*{cause}"):
        lstmsim.load(tmp_path / "model.bin")


def keras_weights(path, add_kernel, units=4):
    with h5py.File(path, "w") as file:
        add_kernel(group := file.create_group("layers/lstm/cell/vars"))
        group.create_dataset("1", (units, 4 * units), "f4", chunks=True)
    return path


@pytest.mark.parametrize(
    ("inputs", "units", "cause"),
    [(3, 10**6, "lstm: A layer has 1 to 1,024 units"), (10**11, 4, "passes the limit")],
)
def test_declared_sizes_are_refused_before_they_are_read(inputs, units, cause, tmp_path):
    def add_kernel(group):
        group.create_dataset("0", (inputs, 4 * units), "f4", chunks=True)

    with pytest.raises(InputError, match=cause):
        lstmsim.load(keras_weights(tmp_path / "huge.h5", add_kernel, units))


@pytest.mark.parametrize("way", ["link", "storage", "virtual"])
def test_weights_in_another_file_are_not_read(way, tmp_path):
    other = str(tmp_path / "other")

    def add_kernel(group):
        if way == "link":
            group["0"] = h5py.ExternalLink(other, "kernel")
        elif way == "storage":
            group.create_dataset("0", (3, 16), "f4", external=[(other, 0, 192)])
        else:
            layout = h5py.VirtualLayout((3, 16), "f4")
            layout[:] = h5py.VirtualSource(other, "kernel", (3, 16))
            group.create_virtual_dataset("0", layout)

    with pytest.raises(InputError, match="point to a file that is not the model's own"):
        lstmsim.load(keras_weights(tmp_path / "model.h5", add_kernel))


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.keras", "w") as archive:
        archive.writestr("model.weights.h5", "")
        archive.filelist[0].file_size = 3 * 10**9
    with pytest.raises(InputError, match="Unpacked, it passes the limit"):
        lstmsim.load(tmp_path / "model.keras")


def test_a_file_with_any_one_byte_changed_opens_or_gets_a_message(tmp_path):
    content, rng, refused = save(language_model(9)), np.random.default_rng(0), 0
    for place in rng.integers(0, content.rindex(b"]}}"), 150):
        changed = content[:place] + bytes([rng.choice(list(b"019a_."))]) + content[place + 1 :]
        (tmp_path / "model").write_bytes(changed)
        try:
            model = lstmsim.load(tmp_path / "model")
        except InputError:
            refused += 1
        else:
            assert len(model.run(model.about.example)) > 1
    assert 0 < refused < 150
