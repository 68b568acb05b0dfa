import argparse
import os
import subprocess
import sys

import numpy as np
import pytest

import lstmsim
from import_checks import IDS, NUMBERS, assert_close, assumed, notes, run, top_states
from lstmsim import InputError

torch = pytest.importorskip("torch")
save_file = pytest.importorskip("safetensors.torch").save_file
nn, X = torch.nn, torch.tensor(NUMBERS)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def language_model(**options):
    lstm = nn.LSTM(3, 4, 2, **options)
    head = nn.Linear(4 * (1 + lstm.bidirectional), 9)
    return nn.ModuleDict({"encoder": nn.Embedding(9, 3), "rnn": lstm, "decoder": head})


def next_token(module):
    return module.decoder(module.rnn(module.encoder(torch.tensor(IDS)))[0]).softmax(-1)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("bidirectional", [False, True])
@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.RNN])
def test_a_bare_module_in_safetensors_gives_its_states(kind, bidirectional, bias, tmp_path):
    module = kind(3, 4, 2, bias=bias, bidirectional=bidirectional)
    save_file(module.state_dict(), tmp_path / "bare.safetensors")
    assert_close(top_states(lstmsim.load(tmp_path / "bare.safetensors")), module(X)[0])


def test_tanh_is_assumed_for_an_rnn_and_can_be_changed_in_the_name(tmp_path):
    module, path = nn.RNN(3, 4, nonlinearity="relu"), tmp_path / "rnn.pth"
    torch.save(module.state_dict(), path)
    assert assumed(lstmsim.load(path))["activation"] == "tanh"
    assert_close(top_states(lstmsim.load(f"{path}:activation=relu")), module(X)[0])


@pytest.mark.parametrize("precision", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("save", [save_file, torch.save])
def test_half_precision_is_widened_exactly(precision, save, tmp_path):
    module = nn.GRU(3, 4).to(precision)
    save(module.state_dict(), tmp_path / "half")
    model = lstmsim.load(tmp_path / "half")
    assert_close(top_states(model), module.float()(X)[0])
    assert "half" in notes(model)


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("prefix", ["", "module.", "_orig_mod.module.", "model."])
def test_a_training_checkpoint_opens_with_its_vocabulary(prefix, zipped, tmp_path):
    module, words = language_model(), [f"w{index}" for index in range(9)]
    optimizer = torch.optim.Adam(module.parameters())
    next_token(module)[0, 0].backward()
    optimizer.step()
    checkpoint = {
        "model_state_dict": module.state_dict(prefix=prefix),
        "optimizer_state_dict": optimizer.state_dict(),
        "loss": torch.tensor(0.5),
        "meta": {"itos": words, "stoi": {word: index for index, word in enumerate(words)}},
    }
    torch.save(checkpoint, tmp_path / "run.ckpt", _use_new_zipfile_serialization=zipped)
    model = lstmsim.load(tmp_path / "run.ckpt")
    assert_close(model.run(" ".join(words[i] for i in IDS)).outputs(), next_token(module))
    assert model.about.summary.left_out == ()


def test_settings_and_numpy_scores_in_a_checkpoint_are_passed_over(tmp_path):
    module = nn.LSTM(3, 4)
    extras = {"args": argparse.Namespace(out=tmp_path), "best": np.float64(1), "curve": np.ones(3)}
    torch.save({"net": module.state_dict()} | extras, tmp_path / "run.pt")
    assert_close(top_states(lstmsim.load(tmp_path / "run.pt")), module(X)[0])


def test_a_loaded_state_dict_does_not_change_as_its_module_trains_on():
    module = language_model()
    model, expected = lstmsim.load(module.state_dict()), next_token(module)
    module.rnn.weight_hh_l0.data.zero_()
    assert_close(run(model, IDS).outputs(), expected)


def test_numbered_cells_of_different_widths_are_stacked():
    cells = nn.ModuleDict({"lstm1": nn.LSTMCell(3, 5), "gru2": nn.GRUCell(5, 2)})
    lower, upper, states = None, None, []
    for x in X:
        lower = cells.lstm1(x, lower)
        states.append(upper := cells.gru2(lower[0], upper))
    assert_close(top_states(lstmsim.load(cells.state_dict())), torch.stack(states))


def test_a_head_on_final_states_answers_only_at_the_end_and_has_their_gradient():
    module = language_model(bidirectional=True)
    model = lstmsim.load(module.state_dict(), assume={"head-reads": "final-states"})
    embedded = module.encoder(torch.tensor(IDS))
    embedded.retain_grad()
    expected = module.decoder(module.rnn(embedded)[1][0][-2:].flatten()).softmax(-1)
    (-expected.max().log()).backward()

    trace = run(model, IDS)
    assert_close(np.array(list(trace.prediction(6).values())), expected)
    assert trace.to_json()["predictions"][:6] == [None] * 6
    assert_close(
        10 ** lstmsim.gradients_of(trace).curves()["log10_input"], embedded.grad.norm(dim=1)
    )


def test_a_projection_is_refused_by_name():
    with pytest.raises(InputError, match=r"“speech”.*proj_size"):
        lstmsim.load(nn.LSTM(3, 4, proj_size=2).state_dict(prefix="speech."))


@pytest.mark.parametrize("zipped", [True, False])
def test_a_whole_module_opens_from_its_file_and_from_memory(zipped, tmp_path):
    module = language_model()
    module.chars = tuple("abcdefghi")
    torch.save(module, tmp_path / "whole.pt", _use_new_zipfile_serialization=zipped)
    for source in (tmp_path / "whole.pt", module):
        assert_close(lstmsim.load(source).run("dbebfic").outputs(), next_token(module))


@pytest.mark.parametrize("zipped", [True, False])
def test_code_in_a_pickle_is_not_run(zipped, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"x": MakesFolder()}, tmp_path / "x.pt", _use_new_zipfile_serialization=zipped)
    with pytest.raises(InputError, match="no PyTorch weights"):
        lstmsim.load(tmp_path / "x.pt")
    assert not (tmp_path / "ran").exists()


def test_a_small_file_that_declares_huge_weights_is_refused(tmp_path):
    huge = torch.zeros(1).expand(16, 10**10)
    torch.save({"weight_ih_l0": huge, "weight_hh_l0": torch.zeros(16, 4)}, tmp_path / "huge.pt")
    with pytest.raises(InputError, match="weight_ih_l0 the model passes the limit"):
        lstmsim.load(tmp_path / "huge.pt")


def test_a_cut_off_checkpoint_says_so(tmp_path):
    torch.save(language_model().state_dict(), path := tmp_path / "cut.pt")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match=r"cut\.pt: The file is damaged or cut off"):
        lstmsim.load(path)


def test_a_program_that_has_not_imported_pytorch_reads_a_checkpoint_without_doing_so(tmp_path):
    module = nn.GRU(3, 4).bfloat16()
    torch.save({"net": module.state_dict(), "best": np.float64(1)}, tmp_path / "gru.pt")
    (tmp_path / "torch.py").write_text("raise SystemExit('a file beside the model was run')")
    script = (
        "import sys, lstmsim; lstmsim.save(lstmsim.load('gru.pt'), 'own');"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-P", "-c", script], cwd=tmp_path, check=True)
    assert_close(top_states(lstmsim.load(tmp_path / "own")), module.float()(X)[0])


def test_a_quantised_module_is_refused_by_name(tmp_path):
    torch.save({"lstm._all_weight_values.0.param": (torch.zeros(1),)}, tmp_path / "small.pt")
    with pytest.raises(InputError, match="quantised weights"):
        lstmsim.load(tmp_path / "small.pt")
