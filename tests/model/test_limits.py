"""What a run may take: its memory, as measured, and the size of its outputs."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError, Model
from lstmsim.design import Design
from lstmsim.lab import ensembles
from lstmsim.model.about import About
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.losses import HIDDEN_SUM
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.nn.head import Head
from lstmsim.nn.operations import Activate, Dense, LayerNorm, MeanOverTime
from lstmsim.session.card_data import first_output
from lstmsim.support import limits
from lstmsim.what_if import influence, patching
from lstmsim_ui.cli.main import main

STEPS, WIDE, DESIGN = 100, 1000, Design("lstm", 4)
TEXT = np.arange(STEPS) % 4


def dense(outputs, inputs):
    return Dense(np.full((outputs, inputs), 0.01), np.zeros(outputs))


def wide_model(part):
    wide, narrow = DESIGN.build(0, 4, WIDE, WIDE, "softmax"), DESIGN.build(0, 4, 4, 4, "softmax")
    hidden = dense(WIDE, 4), Activate("gelu"), LayerNorm(np.ones(WIDE), np.zeros(WIDE))
    head = Head(np.ones((4, WIDE)), np.zeros(4), "softmax", hidden)
    stack = Design("lstm", 4, 2).build(0, 4, 4, 4, "softmax")
    network = {
        "vocabulary": wide,
        "input": DESIGN.build(0, WIDE, 4, 4, "softmax"),
        "head": replace(narrow, head=head),
        "pooled head": replace(narrow, head=replace(head, before=(*hidden, MeanOverTime()))),
        "between": replace(stack, between={1: (*hidden, dense(4, WIDE))}),
    }[part]
    return Model(network, TokenIds(len(network.embedding)), About(goal="next-token"))


def peak_bytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


each_part = pytest.mark.parametrize(
    "part", ["vocabulary", "input", "head", "pooled head", "between"]
)


@each_part
def test_the_limit_counts_what_a_backward_pass_really_takes(part, monkeypatch):
    def work():
        return BackwardPass(wide_model(part).run(TEXT)).prepared()

    peak = peak_bytes(work)
    monkeypatch.setattr(limits, "MAX_BYTES", peak * 2)
    work()
    monkeypatch.setattr(limits, "MAX_BYTES", peak // 2)
    with pytest.raises(InputError, match="GB of memory"):
        work()


@each_part
def test_batches_of_altered_runs_shrink_as_the_model_widens(part, monkeypatch):
    trace, allowed = wide_model(part).run(TEXT[:30]), 5_000_000
    monkeypatch.setattr(influence, "BATCH_BYTES", allowed)
    monkeypatch.setattr(patching, "PIECE", allowed)
    assert peak_bytes(lambda: lstmsim.influence(trace)) < allowed
    assert peak_bytes(lambda: patching.rank_units(trace, trace, 0, -1)) < allowed


def test_untrained_curves_of_a_wide_input_use_fewer_seeds(monkeypatch):
    monkeypatch.setattr(ensembles, "MAX_WORK", 30_000)
    problem = ensembles.Problem.like(wide_model("input").run(TEXT), STEPS - 1, HIDDEN_SUM)
    peak = peak_bytes(lambda: ensembles.run_seeds(DESIGN, problem, 30))
    assert peak < 2 * 30_000 * limits.BYTES_PER_UNIT_STEP


def test_training_counts_the_outputs_of_a_large_vocabulary(tmp_path):
    (path := tmp_path / "poems.txt").write_text(
        "".join(map(chr, range(0x4E00, 0x5200))) * 9, "utf-8"
    )
    with pytest.raises(InputError, match="GB of memory"):
        lstmsim.train(path, units=4, batch=4096, gap=100, updates=1)


def test_the_first_of_very_many_outputs_is_still_drawn(monkeypatch):
    trace = Model(DESIGN.build(0, 1, 0, 10 * WIDE), Numbers()).run(TEXT)
    expected = trace.outputs()[:, 0]
    monkeypatch.setattr(limits, "MAX_BYTES", 10**7)
    np.testing.assert_allclose(first_output(trace), expected)


def test_a_lack_of_memory_is_one_plain_line_on_the_command_line(monkeypatch, capsys):
    monkeypatch.setattr(Model, "run", lambda *_: np.empty(2**60, np.uint8))
    assert main(["trace", "--model", "hello-rnn", "--text", "hello"]) == 1
    assert capsys.readouterr().err.startswith("lstmsim: The computer ran out of memory.")


@pytest.mark.parametrize("output", ["softmax", "linear", "scaled"])
def test_an_output_layer_that_overflows_is_refused_and_one_that_only_might_is_not(output):
    network = Design("rnn", 2).build(0, 1, 0, 1, "softmax" if output == "softmax" else "linear")
    tensors = {name: np.zeros_like(each) for name, each in network.parameters().items()}
    tensors |= {"rnn.weight_ih_l0": np.ones((2, 1))}
    tensors |= {"head.weight": np.full((1, 2), 1e10 if output == "scaled" else 1.7e308)}
    scaling = Numbers(1, (0,), (1e299,)) if output == "scaled" else None
    model = Model(network.with_parameters(tensors), Numbers(), About(output_scaling=scaling))
    assert np.isfinite(model.run("0 0").outputs()).all()
    with pytest.raises(InputError, match="output layer overflows at step 3"):
        model.run("0 0 5")
