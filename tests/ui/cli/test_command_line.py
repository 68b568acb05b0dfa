import contextlib
import errno
import json
import os
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy
from PIL import Image

import lstmsim
from lstmsim_ui.cli.main import main
from lstmsim_ui.shell import system_check

TEXT = "The cats, which already ate, were full."


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def process(*words, **environment):
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    return subprocess.run(
        [sys.executable, *words], env=bare | environment, capture_output=True, encoding="utf-8"
    )


def test_trace_prints_quantities_that_obey_the_lstm_equations(capsys):
    found = answer(capsys, "trace", "--model", "agreement-lstm", "--text", TEXT)
    q = {name: np.array(values) for name, values in found["layers"][0].items()}
    kept = q["forget_gate"][1:] * q["cell_state"][:-1]
    np.testing.assert_allclose(q["cell_state"][1:], kept + (q["input_gate"] * q["candidate"])[1:])
    np.testing.assert_allclose(q["hidden_state"], q["output_gate"] * np.tanh(q["cell_state"]))
    assert len(found["tokens"]) == len(found["predictions"]) == 10
    assert found["predictions"][6]["were"] > found["predictions"][6]["was"]


def test_gradients_end_before_the_verb_for_each_model(capsys):
    models = ["--model", "agreement-lstm", "--model", "agreement-rnn"]
    found = answer(capsys, "gradients", *models, "--text", TEXT)
    lstm, rnn = found["models"]
    assert (len(found["tokens"]), lstm["target"], len(rnn["log10_hidden"])) == (7, "were", 7)
    assert "log10_direct" in lstm and "log10_cell" not in rnn


def test_the_logarithm_of_an_exact_zero_is_null(capsys, tmp_path):
    model = lstmsim.load("untrained-rnn:reads=numbers")
    model.network.layers[0].hidden_weights[:] = 0
    lstmsim.save(model, tmp_path / "m.safetensors")
    found = answer(
        capsys, "gradients", "--model", str(tmp_path / "m.safetensors"), "--text", "-1;2"
    )
    assert found["models"][0]["log10_hidden"] == [None, pytest.approx(np.log10(4))]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["trace", "--model", "nothing", "--text", "a"], "agreement-lstm"),
        (["trace", "--model", "agreement-lstm", "--text", ""], "empty"),
        (["trace", "--model", "agreement-lstm", "--input", "absent.txt"], "absent.txt"),
        (["trace", "--model", "untrained-gru:units=9999", "--text", "a"], "1,024"),
        (["gradients", "--model", "agreement-rnn", "--text", "a b", "--loss-step", "3"], "1 to 2"),
        (["gradients", "--model", "agreement-rnn", "--text", "a b", "--layer", "2"], "--layer"),
        (["export", "-o", "figure.bmp"], ".png"),
    ],
)
def test_an_error_is_one_plain_line(capsys, words, cause):
    assert main(words) == 1
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1


def test_only_commands_that_draw_import_qt():
    script = (
        "import sys; from lstmsim_ui.cli.main import main;"
        "main(['trace', '--model', 'textbook-lstm', '--text', 'cats']);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert process("-c", script).returncode == 0


def test_export_needs_no_display_and_keeps_its_size(tmp_path):
    options = ["--panel", "cell", "--size", "700x400", "--to-step", "2", "--by-stage"]
    done = process("-m", "lstmsim_ui", "export", *options, "-o", str(tmp_path / "cell.gif"))
    assert (done.returncode, done.stderr) == (0, "")
    picture = Image.open(tmp_path / "cell.gif")
    assert (picture.size, picture.n_frames) == ((700, 400), 10)


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="only Linux can lack these")
class TestOnLinux:
    def test_without_a_display_it_says_so_and_does_not_abort(self):
        done = process("-m", "lstmsim_ui")
        assert done.returncode == 1 and "DISPLAY" in done.stderr

    def test_a_missing_library_is_named_with_its_package(self, monkeypatch):
        monkeypatch.setitem(system_check.ALWAYS, "libabsent.so.0", "libabsent0")
        problem = system_check.problem(needs_display=False)
        assert "libabsent.so.0" in problem and "apt install libabsent0" in problem


@pytest.mark.parametrize("platform, number", [("linux", errno.EPIPE), ("win32", errno.EINVAL)])
def test_a_reader_that_has_seen_enough_is_no_error(monkeypatch, tmp_path, platform, number):
    def write_to_closed_pipe(arguments):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("lstmsim_ui.cli.trace.run", write_to_closed_pipe)
    with (tmp_path / "out").open("w") as out, contextlib.redirect_stdout(out):
        assert main(["trace", "--model", "agreement-lstm", "--text", TEXT]) == 0


@pytest.mark.filterwarnings("always::UserWarning")
def test_a_models_open_questions_are_a_plain_line_before_its_score(capsys, tmp_path):
    shapes = {"weight_ih_l0": (8, 1), "weight_hh_l0": (8, 2)}
    weights = {f"lstm.{name}": np.ones(shape) for name, shape in shapes.items()}
    safetensors.numpy.save_file(
        weights | {"fc.weight": -np.ones((1, 2))}, tmp_path / "m.safetensors"
    )
    np.savetxt(path := tmp_path / "wave.csv", np.sin(np.arange(40)), header="level", comments="")
    model = f"{tmp_path / 'm.safetensors'}:output=next-value"
    assert main(["score", "--model", model, "--input", str(path)]) == 0
    assert capsys.readouterr().err.startswith("The prediction may be wrong.")
