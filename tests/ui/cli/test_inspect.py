import json

import pytest
from safetensors.numpy import save_file

import lstmsim
from import_checks import linear_tensors, lstm_tensors
from lstmsim.model.readers import Numbers
from lstmsim_ui.cli.main import main


@pytest.fixture
def path(tmp_path):
    tensors = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, 2)
    save_file(tensors | linear_tensors("\x1b[2Jfront", 7, 3), tmp_path / "own.safetensors")
    return str(tmp_path / "own.safetensors")


def test_it_prints_the_summary_with_how_to_change_each_assumption(path, capsys):
    assert main(["inspect", "--model", path, "--text", "100 200"]) == 0
    printed = capsys.readouterr().out
    for expected in ("lstm: LSTM: 4 units", "Left out\n  ?[2Jfront", "(head=fc|none)", "saturate"):
        assert expected in printed


def test_a_fitted_scaling_is_saved_with_the_model_but_never_over_its_source(path, tmp_path, capsys):
    command = ["inspect", "--model", path, "--text", "100 300", "--scale", "min-max", "--json"]
    assert main([*command, "-o", str(tmp_path / "scaled.safetensors")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["parameters"] == 4 * 4 * (1 + 4 + 2) + 2 * (4 + 1)
    assert (printed["warning"], printed["layers"][0]["unit"]) == (None, [1, 2, 3, 4])
    assert lstmsim.load(tmp_path / "scaled.safetensors").reader == Numbers(1, (100,), (200,))
    assert main([*command, "-o", path]) == 1
    assert "replace the original" in capsys.readouterr().err


def test_check_names_the_model_that_gives_the_pasted_output(path, capsys):
    theirs = lstmsim.load(f"{path}:head-reads=max").run("1 -2 0.5").prediction(-1)
    assert main(["inspect", "--model", path, "--text", "1 -2 0.5", "--check", str(theirs)]) == 0
    assert f"--model {path}:head-reads=max" in capsys.readouterr().out
