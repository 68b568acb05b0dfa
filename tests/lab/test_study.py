import itertools
import math

import msgspec
import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.lab import ensembles, surface
from lstmsim.lab.comparison import compare
from lstmsim.lab.curves import Curve, shared_range, signed_text
from lstmsim.lab.ensembles import Problem, seed_curves
from lstmsim.lab.settings import Lab
from lstmsim.lab.stretch import Stretch
from lstmsim.lab.study import Study
from lstmsim.lab.three_steps import INPUTS, three_steps
from lstmsim.model.losses import loss_at
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.nn.stack import Network
from lstmsim.support.language import use_translator
from lstmsim.tasks.agreement.info import AgreementInfo
from lstmsim.tasks.verbs.parsing import subject_before
from lstmsim.what_if.interventions import Hold, run_changed
from lstmsim_ui.cli.main import main
from references import finite_differences, random_network, weight_gradients

TEXT = "The cats, which already ate the fish, were full."
NUMBERS = " ".join(f"[{math.sin(t):.2f}, {math.cos(t):.2f}, 1]" for t in range(9))


def study_of(*names, text=TEXT, **settings):
    lab = Lab(**settings)
    return Study(compare({name: lstmsim.load(name).run(text) for name in names}, lab), lab)


def curve_of(*sizes):
    return Curve("rnn", "h", np.array(sizes, float)[:, None], len(sizes) - 1)


def test_before_training_shows_each_models_own_start_and_an_lstm_with_bias_0():
    study = study_of("agreement-lstm")
    lstm, gru, rnn = (lstmsim.load(f"agreement-{c}").about.design for c in ("lstm", "gru", "rnn"))
    assert study.designs == (lstm, msgspec.structs.replace(lstm, forget_bias=0), gru, rnn)
    assert [curve.sizes.shape for curve in study.untrained] == [(9, 30)] * 4


def test_a_curve_reports_its_factors_their_product_and_its_reach():
    curve = curve_of(-3, -2.5, 0, 2, 1)
    np.testing.assert_allclose(curve.factors, [np.nan, -0.5, -2.5, -2, 1])
    np.testing.assert_allclose(curve.products, [-4, -3.5, -1, 1, 0])
    assert curve.report() == "×0.10 per step; above 1/1000 for 2 of 4 steps"
    assert 2 * curve.mean_factor(back_to=2) == curve.products[2] == -1


def test_an_exact_zero_is_a_factor_of_zero_and_ends_the_factors():
    curve = curve_of(-np.inf, -np.inf, -1, 0)
    np.testing.assert_array_equal(curve.factors, [np.nan, np.nan, -np.inf, -1])
    assert (curve.dies_after, curve.mean_factor()) == (2, -1)
    assert curve_of(-np.inf, -np.inf).relative().median.tolist() == [-np.inf, -np.inf]


def test_a_dead_relu_is_named():
    (curve,) = seed_curves(Design("rnn", 2, activation="relu"), Problem(50), 30)
    assert "dead ReLUs" in curve.warning
    assert curve.median[0] == -np.inf


def test_a_forward_overflow_is_named_with_its_step_and_the_curve_ends_before_it():
    design = Design("rnn", 16, initialisation="identity", gain=10, activation="relu")
    trial = Problem(400)
    (curve,) = seed_curves(design, trial, 1)
    with np.errstate(all="ignore"):
        hidden = trial.network(design, 0).run(trial.batch(1)).top
    first = int(np.isfinite(hidden).all(axis=(1, 2)).argmin()) + 1
    assert f"overflows at step {first}," in curve.warning
    assert len(curve) == first - 1
    assert curve.mean_factor() == pytest.approx(1, abs=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cell", ["rnn", "relu", "lstm", "gru", "simplified"])
def test_no_corner_of_the_sliders_gives_nan(cell):
    kind = {"cell": "rnn", "activation": "relu"} if cell == "relu" else {"cell": cell}
    comparison = study_of("agreement-lstm", stretch=330 if cell == "relu" else 0).comparison
    corners = itertools.product((1, 8), ("pytorch", "identity"), (0, 10), (-5, 10))
    for units, start, gain, bias in corners:
        design = Design(**kind, units=units, initialisation=start, gain=gain, forget_bias=bias)
        study = Study(comparison, Lab(curves=(design,), seeds=3, direct=True))
        shown = [row for curve in study.untrained for row in (curve.median, *curve.band)]
        assert all((row < np.inf).all() for row in (*shown, study.clipped.shares))
        assert np.isfinite(shared_range(study.untrained)).all()
        assert math.isfinite(study.clipped.clipping(1))


def test_past_the_limit_fewer_seeds_run(monkeypatch):
    monkeypatch.setattr(ensembles, "MAX_WORK", 7 * 33 * 4)
    assert seed_curves(Design("gru", 4), Problem(33), 30)[0].sizes.shape == (33, 7)


def test_the_direct_path_is_the_product_of_the_forget_gates():
    study = study_of("textbook-lstm", direct=True, relative=False)
    found = study.comparison.main
    gates = found.trace.layers[0]["forget_gate"][:9]
    last = found.flow.layers[0].states["cell_state"].at(0)[8, :, 0]
    expected = [np.linalg.norm(last * gates[t + 1 :].prod(axis=0)) for t in range(9)]
    assert [curve.kind for curve in study.chosen] == ["exact", "direct"]
    np.testing.assert_allclose(10 ** study.chosen[1].median, expected)


def test_stretching_equals_typing_the_fillers():
    stretched = study_of("agreement-lstm", "agreement-rnn", stretch=4)
    text = TEXT.replace("fish", "fish near the dog …")
    typed = study_of("agreement-lstm", "agreement-rnn", text=text)
    assert stretched.comparison.tokens == typed.comparison.tokens
    for ours, theirs in zip(stretched.chosen, typed.chosen, strict=True):
        np.testing.assert_array_equal(ours.median, theirs.median)


def test_numbers_are_stretched_by_repeating_the_chosen_one():
    study = study_of("untrained-rnn:reads=numbers", text="1 2 3", stretch=2, stretch_after=1)
    assert study.comparison.tokens == ("1", "1", "1", "2", "3")
    assert [Stretch(1, 2).step(position) for position in range(5)] == [0, 0, 0, 1, 2]


def test_a_held_gate_stays_held_over_the_fillers_and_the_original_is_a_ghost():
    model, lab = lstmsim.load("agreement-lstm"), Lab(stretch=3, direct=True)
    changed = run_changed(model, model.read(TEXT), [Hold(quantity="forget_gate", value=0.5)], None)
    study = Study(compare({"model": changed}, lab, original=model.run(TEXT)), lab)
    _, direct, ghost = study.chosen
    np.testing.assert_allclose(10 ** direct.factors[1:], 0.5)
    np.testing.assert_array_equal(
        ghost.median, study_of("agreement-lstm", stretch=3).chosen[0].median
    )


@pytest.mark.parametrize("layer", range(4))
@pytest.mark.parametrize(("cell", "options"), [("lstm", {}), ("gru", {"reset_after": False})])
def test_the_terms_of_every_layer_of_a_two_way_stack_add_up(cell, options, layer):
    trace = Model(random_network(cell, 2, True, **options), Numbers(3)).run(NUMBERS)
    study = Study(compare({"model": trace}, Lab(), 4, layer), Lab())
    d_top = loss_at(trace.run, 4, study.comparison.main.target).d_top
    suffix = f"_l{layer // 2}{'_reverse' * (layer % 2)}"
    expected = weight_gradients(trace.run, d_top)
    (terms,) = study.terms
    inputs, *recurrent = (matrix * 10**terms.scale for matrix in terms.matrices)
    np.testing.assert_allclose(inputs, expected[f"rnn.weight_ih{suffix}"], atol=1e-12)
    np.testing.assert_allclose(np.vstack(recurrent), expected[f"rnn.weight_hh{suffix}"], atol=1e-12)
    assert 10**terms.far_share == pytest.approx((10**terms.shares)[[0, 1, 7, 8]].sum())
    passed = np.isfinite(study.chosen[0].factors).nonzero()[0].tolist()
    assert passed == ([4, 5, 6, 7] if layer % 2 else [1, 2, 3, 4])


def test_the_three_step_rnn_can_be_checked_with_a_calculator():
    h1 = math.tanh(INPUTS[0])
    h2 = math.tanh(h1 + INPUTS[1])
    h3 = math.tanh(h2 + INPUTS[2])
    term = three_steps("rnn").terms[2]
    assert (*term.factors, term.local) == pytest.approx(
        (1 - h3**2, 1 - h2**2, (1 - h1**2) * INPUTS[0])
    )


def test_z_is_not_0_or_1():
    assert surface.Shares.of(surface.surface()) == pytest.approx((0.784, 0.201, 0.014), abs=1e-3)
    for level in surface.CONTOURS:
        np.testing.assert_allclose(surface.z_at(*surface.contour(level)), level)


def test_the_points_on_the_surface_are_the_factors_that_the_gradient_met():
    study = study_of("untrained-simplified")
    gradient = study.comparison.main.flow.layers[0].states["hidden_state"].at(0)[..., 0]
    np.testing.assert_allclose(study.points[1].z[1:], gradient[:-1] / gradient[1:])


@pytest.mark.parametrize(
    ("sentence", "subject"),
    [
        ("The cats , which ate the fish , were", "cats"),
        ("The fluffy kittens near the dog were", "kittens"),
        ("My grumpy neighbour , who fed the dogs , was", "neighbour"),
        ("In the garden , the children were", "children"),
        ("The cat was full . The dogs were", "dogs"),
        ("The cats slept", "cats"),
    ],
)
def test_the_subject_is_pointed_at(sentence, subject):
    tokens = sentence.split()
    assert tokens[subject_before(tokens, len(tokens) - 2)] == subject


@pytest.mark.parametrize("text", [b"seeds = 0", b"random_steps = 10001", b"curves = [{units=129}]"])
def test_settings_past_a_limit_are_refused(text):
    with pytest.raises((lstmsim.InputError, msgspec.ValidationError), match="must be from"):
        msgspec.toml.decode(text, type=Lab)


def test_a_head_that_reads_both_final_states_has_the_gradient_of_finite_differences():
    rng, body = np.random.default_rng(0), random_network("gru", 1, True)
    head = Head(rng.standard_normal((2, 8)), np.zeros(2), "softmax", (FinalStates(4),))
    trace = Model(Network(body.levels, head=head), Numbers(3)).run(NUMBERS)
    found = lstmsim.gradients_of(trace)

    def loss(inputs):
        top = body.run(inputs).top
        plain = Head(head.weight, head.bias, "softmax")
        return -np.log(plain(np.concatenate((top[-1, :4], top[0, 4:])))[found.target.value, 0])

    expected = finite_differences(loss, trace.sequence.inputs)
    np.testing.assert_allclose(found.flow.inputs.at(0), expected, atol=1e-8)
    assert lstmsim.gradients_of(trace, 3).target.kind == "hidden-sum"


def test_kept_curves_warn_in_the_present_language():
    arguments = Design("rnn", 2, activation="relu"), Problem(50), 30
    (english,) = seed_curves(*arguments)
    warning = english.warning
    use_translator(lambda text: f"<{text}>")
    try:
        (other,) = seed_curves(*arguments)
        assert other.warning == f"<{warning}>"
    finally:
        use_translator(str)
    assert other.sizes is english.sizes


def test_a_backward_layer_with_the_loss_at_its_first_token_says_why_it_is_flat():
    trace = Model(random_network("gru", 1, True), Numbers(3)).run(NUMBERS)
    last, earlier = (Study(compare({"model": trace}, Lab(), step, 1), Lab()) for step in (8, 7))
    assert "starts reading at step 9" in last.chosen[0].warning
    assert earlier.chosen[0].warning == ""


@pytest.mark.parametrize("count", [*range(1, 13), 22, 50])
def test_fillers_never_break_off_a_phrase_and_so_mislead_the_models(count):
    entries = study_of(*AgreementInfo.compared, stretch=count).comparison.entries
    assert min(entry.gradients.probability for entry in entries) > 0.9


def test_each_model_is_followed_on_the_unit_that_carries_the_subject():
    assert [unit + 1 for unit in study_of(*AgreementInfo.compared).deciding_units] == [7, 14, 6]


def test_a_loss_that_overflows_is_still_put_into_words():
    assert [signed_text(value) for value in (np.inf, -np.inf)] == ["inf", "−inf"]


@pytest.mark.parametrize("cell", ["lstm", "gru", "rnn"])
def test_input_that_saturates_the_cell_is_said_to_need_scaling(cell, capsys):
    model = f"untrained-{cell}:reads=numbers"
    for text, saturates in (("16000 17000 15000", True), ("1.6 1.7 1.5", False)):
        study = study_of(model, text=text)
        assert ("needs scaling" in study.chosen[0].warning) == saturates
        assert main(["gradients", "--model", model, "--text", text]) == 0
        assert ("scale these" in capsys.readouterr().err) == saturates


def test_relus_are_not_blamed_for_a_gradient_that_zero_weights_stop():
    deaf = Design("rnn", activation="relu", gain=0)
    assert seed_curves(deaf, Problem(5), 1)[0].warning.startswith("the gradient is 0,")
