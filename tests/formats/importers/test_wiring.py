"""Which parts of a state dict are joined without asking, and which are only offered."""

import numpy as np
import pytest

import lstmsim
from import_checks import assumed, language_model, linear_tensors, lstm_tensors, notes
from lstmsim import InputError


def norm(name, width):
    return {f"{name}.weight": np.ones(width), f"{name}.bias": np.zeros(width)}


def table(name, rows, width):
    return linear_tensors(name, width, rows, bias=False)


def joined(*tensors, **assume):
    state = {name: tensor for some in tensors for name, tensor in some.items()}
    summary = lstmsim.load(state, assume=assume).about.summary
    return " ".join(filter(None, (summary.embedding, *summary.layers, summary.head)))


LSTM = lstm_tensors("lstm.", 3, 4)
CASES = {
    "embed lstm fc": [language_model(9)],
    "emb lstm out": [table("emb", 9, 4), lstm_tensors("lstm.", 4, 4), table("out", 9, 4)],
    "lstm fc": [table("emb", 9, 3), table("pos_emb", 50, 3), LSTM, linear_tensors("fc", 4, 2)],
    "embed lstm": [language_model(9), norm("norm", 4)],
    "lstm": [LSTM, linear_tensors("fc1", 4, 6), linear_tensors("fc2", 6, 2)],
    "rnn": [lstm_tensors("rnn.", 3, 4), table("attention", 1, 4), linear_tensors("fc", 4, 2)],
    "l.9 l.10": [lstm_tensors("l.10.", 4, 2), lstm_tensors("l.9.", 3, 4)],
    "beside1": [lstm_tensors("beside1.", 4, 4), lstm_tensors("beside2.", 4, 4)],
    "parted1": [lstm_tensors("parted1.", 3, 4), norm("norm", 4), lstm_tensors("parted2.", 4, 2)],
    "encoder": [
        lstm_tensors("decoder.", 4, 4),
        lstm_tensors("encoder.", 3, 4),
        linear_tensors("out", 4, 3),
    ],
    "enc.emb enc.rnn": [
        *(
            table(f"{half}.emb", 9, 3) | lstm_tensors(f"{half}.rnn.", 3, 4)
            for half in ("dec", "enc")
        ),
        linear_tensors("dec.out", 4, 9),
    ],
}


@pytest.mark.parametrize("expected", CASES)
def test_parts_are_joined_only_where_names_and_shapes_leave_one_way(expected):
    assert joined(*CASES[expected]) == expected


def test_what_was_only_offered_can_be_chosen():
    assert joined(*CASES["beside1"], layers="beside1+beside2") == "beside1 beside2"
    assert joined(*CASES["enc.emb enc.rnn"], layers="dec.rnn") == "dec.emb dec.rnn dec.out"
    assert joined(language_model(9), embedding="none", head="none") == "lstm"


def test_two_linear_layers_are_left_out_and_there_is_no_prediction():
    model = lstmsim.load(LSTM | linear_tensors("fc1", 4, 6) | linear_tensors("fc2", 6, 2))
    assert model.about.summary.left_out == ("fc1", "fc2")
    assert "no-prediction" in notes(model)
    assert model.run(model.about.example).to_json()["predictions"] is None


def test_every_option_of_every_assumption_opens_and_runs():
    for tensors in CASES.values():
        state = {name: tensor for some in tensors for name, tensor in some.items()}
        summary = lstmsim.load(state).about.summary
        for each in summary.assumptions:
            for option in each.options:
                model = lstmsim.load(state, assume=summary.changed({}, each.topic, option))
                assert assumed(model)[each.topic] == option
                assert len(model.run(model.about.example)) > 1


@pytest.mark.parametrize(
    ("extra", "named"),
    [({"lstm.weight_ch": np.ones(4)}, "weight_ch"), (norm("lstm.norm_c", 4), "lstm.norm_c")],
)
def test_a_cell_with_further_weights_is_refused_by_name(extra, named):
    with pytest.raises(InputError, match=f"uses {named}"):
        lstmsim.load(LSTM | extra)


@pytest.mark.parametrize(
    ("assume", "message"),
    [({"head": "fc9"}, "Choose from: fc, none"), ({"activation": "relu"}, "Assumed: embedding")],
)
def test_an_answer_that_does_not_apply_is_never_ignored(assume, message):
    with pytest.raises(InputError, match=message):
        lstmsim.load(language_model(9), assume=assume)
