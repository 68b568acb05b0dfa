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
    model = lstmsim.load(state, assume=assume)
    network, summary = model.network, model.about.summary
    names = [summary.embedding]
    for depth, name in enumerate(summary.layers):
        names += [*(each.label for each in network.between.get(depth, ())), name]
    names += [each.label for each in network.head.before] if network.head else []
    return " ".join(filter(None, [*names, summary.head]))


def offered(topic, *tensors):
    state = {name: tensor for some in tensors for name, tensor in some.items()}
    assumptions = lstmsim.load(state).about.summary.assumptions
    return next((each.options for each in assumptions if each.topic == topic), ())


LSTM = lstm_tensors("lstm.", 3, 4)
CASES = {
    "embed lstm fc": [language_model(9)],
    "emb lstm out": [table("emb", 9, 4), lstm_tensors("lstm.", 4, 4), table("out", 9, 4)],
    "lstm fc": [table("emb", 9, 3), table("pos_emb", 50, 3), LSTM, linear_tensors("fc", 4, 2)],
    "embed lstm norm fc": [language_model(9), norm("norm", 4)],
    "embedding lstm dense out": [
        *(table("embedding", 9, 4), lstm_tensors("lstm.", 4, 4)),
        *map(linear_tensors, ("dense", "out"), (4, 4), (4, 9)),
    ],
    "embedding lstm ln fc": [
        *(table("embedding", 9, 4), lstm_tensors("lstm.", 4, 4)),
        *(norm("ln", 4), linear_tensors("fc", 4, 9)),
    ],
    "projected": [
        *(table("embedding", 9, 4), lstm_tensors("projected.", 4, 4)),
        *map(linear_tensors, ("input_proj", "out"), (4, 4), (4, 9)),
    ],
    "lstm fc_1 fc": [LSTM, linear_tensors("fc_1", 4, 6), linear_tensors("fc", 6, 2)],
    "lstm norm fc.0 fc.3": [
        *(LSTM, norm("norm", 4)),
        *map(linear_tensors, ("fc.0", "fc.3"), (4, 4), (4, 2)),
    ],
    "lstm fc1 fc2": [LSTM, linear_tensors("fc2", 6, 2), linear_tensors("fc1", 4, 6)],
    "lstm fc9 fc10 out": [LSTM, *map(linear_tensors, ("fc10", "fc9", "out"), (4, 4, 4), (4, 4, 2))],
    "lstm": [LSTM, *map(linear_tensors, ("one", "other", "out"), (4, 4, 4), (4, 4, 2))],
    "core": [lstm_tensors("core.", 4, 4), *map(linear_tensors, ("into", "out"), (3, 4), (4, 3))],
    "attended": [
        lstm_tensors("attended.", 3, 4),
        *map(linear_tensors, ("attn", "fc"), (4, 4), (4, 2)),
    ],
    "lstm1": [lstm_tensors("lstm1.", 3, 4), norm("norm", 4), lstm_tensors("lstm2.", 4, 4)],
    "rnn": [lstm_tensors("rnn.", 3, 4), table("attention", 1, 4), linear_tensors("fc", 4, 2)],
    "l.9 l.10": [lstm_tensors("l.10.", 4, 2), lstm_tensors("l.9.", 3, 4)],
    "beside1": [lstm_tensors("beside1.", 4, 4), lstm_tensors("beside2.", 4, 4)],
    "parted1 norm parted2": [
        lstm_tensors("parted1.", 3, 4),
        norm("norm", 4),
        lstm_tensors("parted2.", 4, 2),
    ],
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


def test_dense_layers_in_an_unclear_order_are_offered_and_give_no_prediction():
    assert set(offered("head", *CASES["lstm"])) == {"none", "one+other+out", "other+one+out"}
    model = lstmsim.load({name: w for some in CASES["lstm"] for name, w in some.items()})
    assert "no-prediction" in notes(model)
    assert model.run(model.about.example).to_json()["predictions"] is None


def test_no_head_is_offered_that_skips_a_dense_layer_or_attention():
    square = LSTM, linear_tensors("fc1", 4, 4), linear_tensors("fc2", 4, 2)
    assert offered("head", *square) == ("fc1+fc2", "none")
    assert offered("head", *CASES["attended"]) == ()


def test_a_deep_numbered_head_is_joined_and_a_heap_of_unnumbered_layers_is_not():
    deep = [linear_tensors(f"fc{number}", 4, 4) for number in range(9)]
    assert joined(LSTM, *deep).split()[1:] == [f"fc{number}" for number in range(9)]
    assert joined(LSTM, *(linear_tensors("x" * length, 4, 4) for length in range(1, 300))) == "lstm"


def test_layers_that_would_be_refused_are_not_offered():
    odd = lstm_tensors("odd.", 4, 4) | {"odd.weight_hr_l0": np.ones((4, 4))}
    assert offered("layers", LSTM, odd, lstm_tensors("other.", 5, 2)) == ("lstm", "other")


def test_layers_in_front_are_spoken_of_only_where_one_could_be():
    assert "fed-from-left-out" not in notes(lstmsim.load(LSTM | linear_tensors("spare", 9, 8)))
    assert "fed-from-left-out" in notes(lstmsim.load(LSTM | linear_tensors("front", 9, 3)))


def test_a_damaged_tensor_is_named_as_its_file_names_it():
    with pytest.raises(InputError, match=r"lstm\.weight_hh_l0 holds NaN"):
        lstmsim.load(LSTM | {"lstm.weight_hh_l0": np.full((16, 4), np.nan)})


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
