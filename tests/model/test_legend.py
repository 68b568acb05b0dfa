import pytest

import lstmsim
from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.legend import legend
from lstmsim.session.library import Library

BIASED = [Design(forget_bias=bias) for bias in (0, 1, 3)]


def names(subjects, labels=()):
    return [key.name for key in legend(subjects, labels)]


@pytest.mark.parametrize(
    ("designs", "expected"),
    [
        ([Design("rnn", initialisation="orthogonal"), BIASED[2]], ["RNN", "LSTM"]),
        (BIASED[:2], ["LSTM (forget bias 0)", "LSTM (forget bias 1)"]),
        ([Design("rnn"), Design("rnn", attention=True)], ["RNN", "RNN (attention)"]),
        ([Design("rnn", 8), Design(layers=2)], ["RNN (8 units)", "LSTM (16+16 units)"]),
        (
            [Design(units=8, chrono=20), BIASED[0]],
            ["LSTM (8 units, chrono 20)", "LSTM (16 units, forget bias 0)"],
        ),
        ([Design(), Design("gru"), Design()], ["LSTM (A)", "GRU", "LSTM (C)"]),
    ],
)
def test_a_name_says_what_differs_and_no_more(designs, expected):
    assert names(designs) == expected


@pytest.mark.parametrize("cell", CELLS)
def test_no_two_of_six_share_a_name_or_a_colour(cell):
    keys = legend([Design(cell)] * 3 + [Design("gru"), Design("simplified"), Design("rnn")])
    assert len({key.name for key in keys}) == len({key.role for key in keys}) == 6
    assert [key.rank for key in keys[:3]] == [0, 1, 2] and keys[0].role == cell


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["LSTM · sales · update 100", "LSTM · sales · update 500"], ["update 100", "update 500"]),
        ([f"LSTM · sales · Race {n} · update {n}0" for n in (1, 2)], ["Race 1", "Race 2"]),
        (
            [f"my_long_experiment_epoch_{n}.pt" for n in (10, 11)],
            ["…epoch_10.pt", "…epoch_11.pt"],
        ),
        (["mine", "LSTM of a friend"], ["mine", "of a friend"]),
    ],
)
def test_checkpoints_go_by_the_part_of_their_labels_that_differs(labels, expected):
    assert names([lstmsim.load("verb-lstm")] * 2, labels) == [f"LSTM ({e})" for e in expected]


def test_built_in_models_go_by_their_data_their_shape_or_their_seed():
    def of(*chosen):
        return names([Library()[name] for name in chosen], [*map(Library().label, chosen)])

    assert of("verb-lstm", "verb-rnn") == ["LSTM", "RNN"]
    assert of("agreement-lstm", "textbook-lstm") == ["LSTM (was / were)", "LSTM (set by design)"]
    assert of("reverse-lstm", "reverse-attention") == ["LSTM", "LSTM (attention)"]
    assert of("untrained-gru", "untrained-gru:seed=4") == ["GRU (seed 0)", "GRU (seed 4)"]
