"""The package as a program uses it."""

import subprocess
import sys

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError, gradients_of, influence, load
from lstmsim.what_if.interventions import run_changed
from lstmsim.what_if.patching import rank_units

TEXT = "The cats, which already ate, were full."
WORDS, SERIES = load("agreement-lstm"), load("untrained-gru:reads=numbers")
PAIRS = load("untrained-rnn:reads=numbers,inputs=2")
TRACE = WORDS.run(TEXT)
IDS = TRACE.sequence.inputs[:, 0]


def states(trace):
    return trace.layers[0]["hidden_state"].tolist()


@pytest.mark.parametrize("given", [TRACE.tokens, np.array(TRACE.tokens), IDS, [IDS.tolist()]])
def test_tokens_and_ids_give_the_run_of_their_text(given):
    assert states(WORDS.run(given)) == states(TRACE)
    assert WORDS.generate(given, 5) == WORDS.generate(TEXT, 5)


def test_each_item_of_a_list_is_one_token():
    assert WORDS.run(["the", "New York"]).sequence.unknown == {1}
    assert load("untrained-lstm").run(["New York", "!"]).tokens == ("New York", "!")


@pytest.mark.parametrize("shape", [(3,), (3, 1), (1, 3), (1, 3, 1), (3, 1, 1)])
def test_a_series_may_come_as_a_batch_of_one(shape):
    values = np.reshape([0.5, -1, 2], shape)
    assert states(SERIES.run(values)) == states(SERIES.run("0.5 -1 2"))


def test_a_module_and_a_tensor_give_what_pytorch_gives():
    torch = pytest.importorskip("torch")
    module, inputs = torch.nn.LSTM(2, 3), torch.randn(5, 1, 2, requires_grad=True)
    theirs = module(inputs)[0].detach()[:, 0]
    np.testing.assert_allclose(states(load(module).run(inputs)), theirs, atol=1e-6)
    assert len(load(module).run(inputs.bfloat16())) == 5


def test_the_library_imports_neither_qt_nor_torch():
    code = (
        "import sys, lstmsim; lstmsim.load('agreement-lstm').run([1, 2]); "
        "print({'torch', 'PySide6', 'lstmsim_ui'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


WRONG = {
    "not None": lambda: WORDS.run(None),
    "not 3": lambda: SERIES.run(3),
    "of type dict": lambda: WORDS.run({"a": 1}),
    r"not \['a', 1\]": lambda: WORDS.run(["a", 1]),
    r"not \[\[1, 2\], \[3\]\]": lambda: PAIRS.run([[1, 2], [3]]),
    "is empty": lambda: PAIRS.run([]),
    "too long": lambda: SERIES.run(np.broadcast_to(0, 10**10)),
    "NaN or infinity at index 1": lambda: SERIES.run([1, np.nan]),
    "NaN or infinity at index 0": lambda: SERIES.run(np.ma.array([1, 2], mask=[1, 0])),
    r"shape \(steps, 2\), not \(4, 3\)": lambda: PAIRS.run(np.ones((4, 3))),
    r"not \(2, 3, 2\)": lambda: PAIRS.run(np.ones((2, 3, 2))),
    "reads numbers": lambda: SERIES.run(["a"]),
    "1.5 is not a token id": lambda: WORDS.run([1.5]),
    "-1 is not a token id": lambda: WORDS.run([-1]),
    "no token ids": lambda: load("untrained-lstm").run([1]),
    "`holds`": lambda: WORDS.run(TEXT, 3),
    "start state": lambda: WORDS.run(TEXT, start=3),
    "`layer` must be from 0 to 0, not 1": lambda: TRACE.layers[1],
    "one of forget_gate": lambda: TRACE.layers[0]["forget"],
    "`step` must be from 0 to 9, not 10": lambda: TRACE.prediction(10),
    "`step` must be a whole number": lambda: TRACE.prediction(1.0),
    "`steps` must be a slice": lambda: TRACE.outputs(3),
    "`unit`": lambda: TRACE.tinted(unit=16),
    "`trace` .* of type Model": lambda: gradients_of(WORDS),
    "from 0 to 9, not -11": lambda: gradients_of(TRACE, -11),
    "`layer`": lambda: gradients_of(TRACE).curves(2),
    "`trace`": lambda: influence(TEXT),
    "`step` .* not 'were'": lambda: influence(TRACE, "were"),
    "not one of this model's tokens": lambda: influence(TRACE, target="zzz"),
    "`target`": lambda: influence(TRACE, target=np.ones(2)),
    "`layer` .* not 4": lambda: rank_units(TRACE, TRACE, 4, 0),
    "`changes`": lambda: run_changed(WORDS, TRACE.sequence, ["forget_gate"]),
    "`steps` must be a whole": lambda: WORDS.generate(TEXT, 2.5),
    "`temperature`": lambda: WORDS.generate(TEXT, temperature="hot"),
    "temperature must be from": lambda: WORDS.generate(TEXT, temperature=np.nan),
    "`seed`": lambda: WORDS.generate(TEXT, seed=None),
    "`source`": lambda: load(WORDS),
    "`assume`": lambda: load({}, assume="relu"),
    "`classes`": lambda: load({}, classes=2),
    "`model`": lambda: lstmsim.save("m.safetensors", WORDS),
    "`path`": lambda: lstmsim.save(WORDS, None),
    "`view` must be one of step": lambda: lstmsim.show(WORDS, view="cell"),
    "cut differently": lambda: lstmsim.show(WORDS, ["the cats"]),
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_argument_is_named(message):
    with pytest.raises(InputError, match=message):
        WRONG[message]()


def test_a_negative_step_counts_from_the_end():
    assert gradients_of(TRACE, -1).step == gradients_of(TRACE, np.int64(9)).step == 9


def test_each_result_prints_as_one_short_line():
    model = load("english-lstm")
    trace = model.run("One line,\nand another. " * 9)
    for each in (model, trace, trace.layers[0], gradients_of(trace), influence(trace, 9)):
        assert "\n" not in repr(each) and len(repr(each)) < 130
    assert repr(TRACE).startswith("<Trace: LSTM, 16 units, 10 steps: “The cats")


def test_a_notebook_shows_tokens_as_text_tinted_by_their_values():
    trace = load("untrained-lstm").run(["<b>", "&"])
    html = trace.tinted("forget_gate", unit=3)._repr_html_()
    assert "<b>" not in html + trace._repr_html_() and ">&lt;b&gt;<" in html
    assert f'title="1: {trace.layers[0]["forget_gate"][1, 3]:.6g}"' in html
