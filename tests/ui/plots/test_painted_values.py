"""What each kind of plot paints lies at its values, as read off its own axes."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

import lstmsim
from lstmsim import Model
from lstmsim.design import Design
from lstmsim.lab.ensembles import Problem, run_seeds
from lstmsim.lab.settings import Lab
from lstmsim.model.about import About
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.nn.head import Head
from lstmsim.state import Predict
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets import theme
from painted import NEAR, Painted, value_of
from references import random_network

TEXT = "The cats, which already ate the fish, were full."
CELLS = ("lstm", "gru", "rnn")
SIGNS = ("positive", "negative")
GATES = ("forget_gate", "input_gate", "output_gate")
SALES = 52_000 + 900 * np.sin(np.arange(30) * 0.9) + 40 * np.arange(30)


def run(cell, text=TEXT):
    return lstmsim.load(f"agreement-{cell}").run(text)


def line(colour, values, *broken, first=0):
    return colour, first + np.arange(len(values)), values, *broken


def gradients(trace, step=None):
    """log10 of the gradient to the memory and of its direct path, relative to the loss step."""
    curves = lstmsim.gradients_of(trace, step).curves()
    exact = curves.get("log10_cell", curves["log10_hidden"])
    return exact - exact[-1], curves.get("log10_direct", exact) - exact[-1]


def open_model(app, model, **fields):
    app.set(model=app.workspace.library.add("mine", model), step=0, contrast="", **fields)


def forecaster():
    network = replace(random_network("lstm", inputs=1), head=Head(np.ones((1, 4)), np.zeros(1)))
    return Model(network, Numbers(1, (52_000,), (800,)), About(goal="next-value"))


def race(app, *panels, **settings):
    racers = Design("rnn", initialisation="orthogonal"), Design("lstm", forget_bias=3)
    app.set(view="train", panels=panels, race=RaceSettings(racers=racers, **settings))
    (trainer := app.workspace.service(Trainer)).start()
    app.settle()
    return trainer


# Step


@pytest.mark.parametrize("step", [12, 7])
def test_a_units_gates_and_memory_as_far_as_the_cursor(app, step):
    app.set(panels=("unit",), text=TEXT, unit=7, step=step)
    trace, contrast = run("lstm"), run("lstm", TEXT.replace("cats", "cat"))
    gates = Painted(app.find("unit").gates).read_tokens(trace.tokens).read_y()
    gates.assert_lines(*(line(gate, trace.layers[0][gate][:step, 6]) for gate in GATES))
    memory = Painted(app.find("unit").memory).read_y()
    memory.x = gates.x  # it stands over the gates' axis
    ours, theirs = (each.layers[0]["cell_state"][:step, 6] for each in (trace, contrast))
    memory.assert_lines(line("cell_state", ours), line("cell_state", theirs, "broken"))
    for name, values in (("cat", theirs), ("cats", ours)) if step == 7 else ():
        label = next(word for word in memory.words if word.text.split()[0] == name)
        assert label.y == pytest.approx(memory.y(values[-1]), abs=NEAR)


def test_a_backward_layers_curve_runs_from_the_last_token_to_the_cursor(app):
    model = "untrained-rnn:units=3,bidirectional=true"
    app.set(panels=("unit",), model=model, text=TEXT, contrast="", layer=2, unit=2, step=4)
    trace = lstmsim.load(model).run(TEXT)
    painted = Painted(app.find("unit").memory).read_tokens(trace.tokens).read_y()
    painted.assert_lines(line("hidden_state", trace.layers[1]["hidden_state"][3:, 1], first=3))


def test_a_long_curve_that_is_zoomed_and_panned_stays_over_its_step_numbers(app):
    text = " ".join([TEXT] * 40)
    app.set(panels=("unit",), text=text, contrast="", unit=7, curves="memory", reveal=True, step=1)
    plot = app.find("unit").memory
    plot.timeline.zoom(150 / plot.timeline.span, 0)
    plot.timeline.pan(233.3)
    values = run("lstm", text).layers[0]["cell_state"][:, 6]
    Painted(plot).read_x().read_y().assert_lines(line("cell_state", values, first=1))


def test_a_heat_map_colours_each_unit_over_its_token(app):
    app.set(panels=("units",), model="textbook-lstm", text=TEXT, step=12, contrast="")
    trace = lstmsim.load("textbook-lstm").run(TEXT)
    painted = Painted(app.find("units").plot).read_tokens(trace.tokens)
    for gate in GATES:
        middle = painted.label(gate.removesuffix("_gate")).y
        low, high = (theme.colour(role).blue() for role in ("card", gate))
        for (step, unit), value in np.ndenumerate(trace.layers[0][gate]):
            blue = painted.colour_at(painted.x(step), middle + (-8, 8)[unit])[2]
            assert blue == pytest.approx(low + (high - low) * value, abs=3)


def test_the_output_over_time_fills_the_width_from_the_first_step_to_the_last(app):
    open_model(app, forecaster(), panels=("prediction",), text=" ".join(map(str, SALES)))
    painted = Painted(app.find("prediction").history).read_y()
    painted.x = lambda step: painted.area.left() + (step + 0.5) / 30 * painted.area.width()
    painted.assert_lines(line("lstm", forecaster().run(SALES).outputs()[:, 0]))


# Predict


def test_a_classifiers_probabilities(app):
    rng, words = np.random.default_rng(3), ("not", "good", "bad", "film")
    head = Head(3 * rng.normal(size=(2, 4)), np.zeros(2), "softmax")
    network = replace(random_network("gru"), embedding=rng.normal(size=(4, 3)), head=head)
    model = Model(network, Vocabulary(words), About(classes=("pan", "praise")))
    open_model(app, model, view="predict", panels=("classes",), text=" ".join(words))
    painted = Painted(app.find("classes").plot).read_tokens(words).read_y()
    pan, praise = model.run(" ".join(words)).outputs().T
    painted.assert_lines(line("accent", pan), line("output_gate", praise))
    assert painted.label("praise").y == pytest.approx(painted.y(praise[-1]), abs=NEAR)


def test_a_series_its_forecast_and_its_influences(app):
    model, text = forecaster(), " ".join(map(str, SALES))
    open_model(app, model, view="predict", text=text, predict=Predict(horizon=8))
    painted = Painted(app.find("series").plot).read_x().read_y()
    ahead = [SALES[-1], *model.generate(SALES, steps=8)[:, 0]]
    cursor = "hidden_state", [30, 30], [0, 1e5]
    painted.assert_lines(
        line("hidden_state", SALES, first=1),
        line("lstm", ahead, "broken", first=30),
        allow=[cursor],
    )
    sizes = lstmsim.influence(model.run(SALES)).influence[:, 0]
    up, down = (painted.inked(role)[round(painted.area.bottom()) :] for role in SIGNS)
    columns = [int(painted.x(step)) for step in range(1, 31)]
    heights = up[:, columns].sum(axis=0) - down[:, columns].sum(axis=0)
    assert abs(heights).max() > 20
    np.testing.assert_allclose(heights, sizes / abs(sizes).max() * abs(heights).max(), atol=1.5)
    assert value_of(painted.label("+").text) == pytest.approx(abs(sizes).max(), rel=0.05)


# Gradients


def test_the_gradient_of_each_chosen_model_and_the_direct_path(app):
    app.set(view="gradients", panels=("after",), text=TEXT, step=9)
    painted = Painted(app.find("after").plots[0]).read_tokens(run("lstm").tokens[:9])
    painted.read_y(log=True, right=True)
    painted.assert_lines(*(line(cell, gradients(run(cell))[0]) for cell in CELLS))
    order = sorted(CELLS, key=lambda cell: painted.label(cell.upper()).y)
    assert order == sorted(CELLS, key=lambda cell: -gradients(run(cell))[0][1])
    app.set(model="untrained-lstm", lab=Lab(direct=True), loss_step=9)
    painted = Painted(app.find("after").plots[0]).read_tokens(run("lstm").tokens[:9])
    exact, direct = gradients(lstmsim.load("untrained-lstm").run(TEXT), 8)
    painted.read_y(log=True, right=True)
    painted.assert_lines(line("lstm", exact), line("lstm", direct, "broken"))


def test_the_median_and_the_band_of_untrained_models(app):
    design = Design("rnn", 4)
    app.set(view="gradients", panels=("before",), lab=Lab(curves=(design,), random_steps=40))
    painted = Painted(app.find("before").plots[0]).read_x().read_y(log=True, right=True)
    sizes = run_seeds(design, Problem(40), 30).flow.layers[0].log10("hidden_state")
    low, median, high = np.quantile(sizes - sizes[-1], [0.1, 0.5, 0.9], axis=1)
    painted.assert_lines(line("rnn", median, first=1))
    for step in (4, 12, 20):
        red, green, _ = painted.pixels[:, int(painted.x(step + 1))].astype(int).T
        tinted = np.flatnonzero(red - green > 4)
        tinted = tinted[(tinted > painted.area.top()) & (tinted < painted.area.bottom())]
        band = painted.y(np.array([high[step], low[step]]))
        assert tinted[[0, -1]] == pytest.approx(band, abs=2.5)


def test_each_factor_is_a_bar_from_one_to_its_value_over_its_token(app):
    app.set(view="gradients", panels=("factors",), text=TEXT)
    painted = Painted(app.find("factors").plot).read_tokens(run("lstm").tokens[:9])
    painted.read_y(log=True, right=True)
    for cell in CELLS:
        ink = painted.ink(cell)
        for step, factor in enumerate(-np.diff(gradients(run(cell))[0]), 1):
            bar = ink[abs(ink[:, 0] - painted.x(step)) < (painted.x(1) - painted.x(0)) / 2, 1]
            ends = sorted(painted.y(np.array([0, factor])))
            assert ends[1] - ends[0] < 2 or [bar.min(), bar.max()] == pytest.approx(ends, abs=2)


def test_each_eigenvalue_is_a_dot_in_the_complex_plane(app):
    design = Design("rnn", 6, gain=2)
    lab = Lab("exploding", curves=(design,), random_steps=5)
    app.set(view="gradients", panels=("eigenvalues",), lab=lab)
    painted = Painted(app.find("eigenvalues").plot).read_x()
    painted.words = [word._replace(text=word.text.removesuffix("i")) for word in painted.words]
    values = np.linalg.eigvals(design.build(0, 8).parameters()["rnn.weight_hh_l0"])
    dots = painted.read_y().x(values.real) + 1j * painted.y(values.imag)
    apart = abs(painted.ink("rnn") @ [[1], [1j]] - dots)
    assert apart.min(axis=0).max() < 1.5 and apart.min(axis=1).max() < 6


def test_the_surface_is_darkest_where_z_is_largest(app):
    app.set(view="gradients", panels=("surface",), lab=Lab("simplified", random_steps=2))
    painted = Painted(app.find("surface").plot).read_x().read_y()
    low, high = theme.colour("well").red(), theme.tint("accent", 0.62).red()
    for x, y in ((0, 4.5), (0.6, 0.5), (-1.3, 4.5), (0.1, -1.5), (4.5, 4.5), (0, -4.5)):
        z = (1 - np.tanh(x) ** 2) / (1 + np.exp(-y))
        red = painted.colour_at(painted.x(x), painted.y(y))[0]
        assert red == pytest.approx(low + (high - low) * z, abs=4)


# Train


def test_a_races_accuracy_and_gradient_norm(app):
    recipe = Recipe(updates=60, gap=4, batch=16, learning_rate=0.01)
    lanes = race(app, "accuracy", recipe=recipe).outcome.history.lanes
    lanes = {cell: lane.points for cell, lane in zip(("rnn", "lstm"), lanes, strict=True)}
    Painted(app.find("accuracy").plot).read_x().read_y().assert_lines(
        *((cell, *np.transpose([(p.update, p.accuracy) for p in lanes[cell]])) for cell in lanes),
        allow=[("muted", [0, 60], [0.5, 0.5])],
    )
    app.set(panels=("norm",))
    norms = {c: [(p.update, np.log10(p.gradient_norm)) for p in lanes[c][1:]] for c in lanes}
    Painted(app.find("norm").plot).read_x().read_y(log=True).assert_lines(
        *((cell, *np.transpose(norms[cell])) for cell in lanes), allow=[("muted", [0, 60], [0, 0])]
    )


@pytest.mark.parametrize("truncate", [0, 5])
def test_the_racers_gradient_at_each_token_ends_where_backpropagation_is_cut(app, truncate):
    trainer = race(app, "reach", recipe=Recipe(updates=1, gap=9, truncate=truncate))
    traces = [model.run(trainer.example) for model in trainer.shown.models]
    painted = Painted(app.find("reach").plot).read_tokens(traces[0].tokens[:10]).read_y(log=True)
    sizes = dict(zip(("rnn", "lstm"), (gradients(trace)[0] for trace in traces), strict=True))
    if truncate:
        zero_row = next(word.y for word in painted.words if word.text == "0")
        for values in sizes.values():
            values[:-truncate] = (painted.y - zero_row).roots()[0]
        assert painted.x(0) < painted.label("backpropagation is cut").x < painted.x(9)
    painted.assert_lines(*(line(cell, values) for cell, values in sizes.items()))


def test_a_races_forecasts_and_their_errors_by_horizon(app, tmp_path):
    values = (52_000 + 30 * np.sin(np.arange(100) * 0.7) + np.arange(100)).round(2)
    (path := tmp_path / "sales.csv").write_text("\n".join(map(str, ["sales", *values])))
    data, recipe = OwnData(str(path)), Recipe(updates=2, gap=6)
    models = race(app, "forecast", data=data, recipe=recipe).shown.models
    said = {
        cell: np.array([model.generate(values[t - 6 : t], 10)[:, 0] for t in range(80, 100)])
        for cell, model in zip(("rnn", "lstm"), models, strict=True)
    }
    card = app.find("forecast")
    Painted(card.plot).read_x().read_y().assert_lines(
        line("text", values[80:], first=81),
        *(line(cell, said[cell][:, 0], first=81) for cell in said),
        allow=[line("text", values[79:-1], first=81)],
    )
    QTest.keyClicks(card.shown, "Error")
    errors = {
        c: [abs(said[c][: 20 - n, n] - values[80 + n :]).mean() for n in range(10)] for c in said
    }
    last = [abs(values[79 : 99 - n] - values[80 + n :]).mean() for n in range(10)]
    Painted(card.plot).read_x().read_y().assert_lines(
        *(line(cell, errors[cell], first=1) for cell in said), allow=[line("muted", last, first=1)]
    )


def test_a_sweeps_shares_over_its_gaps(app):
    settings = RaceSettings(racers=(Design("rnn"),), recipe=Recipe(40, 16, learning_rate=0.02))
    app.set(view="train", panels=("sweep",), race=settings, sweep=SweepSettings((2, 15, 25), 1))
    app.click("Start")
    painted = Painted(app.find("sweep").plot).read_y()
    painted.read_x(lambda text: value_of(text) and np.log(value_of(text)))
    shares = [bool(trial.solved_at[0]) for trial in app.workspace.service(Sweeper).result.trials]
    assert shares[0] != shares[-1]
    painted.assert_lines(("rnn", np.log([2, 15, 25]), shares))


# Labels


@pytest.mark.parametrize("size", [1e-9, 1, 1e4, 1e8, 1e12, 1e299])
def test_the_numbers_on_an_axis_are_whole_and_true_at_any_size(app, size):
    values = size * np.array([5, 5.002, 5.001, 5.003])
    model = Model(random_network("gru", inputs=1), Numbers(1, (0,), (size,)))
    open_model(app, model, view="predict", panels=("series",), text=" ".join(map(str, values)))
    painted = Painted(app.find("series").plot).read_x().read_y()
    painted.assert_lines(line("hidden_state", values, first=1))


def test_a_label_too_long_for_its_margin_moves_to_where_it_fits(app):
    long = "Donaudampfschifffahrt"
    app.set(panels=("unit",), text=f"The {long} was", contrast="The cats was", step=3)
    painted = Painted(plot := app.find("unit").memory)
    assert painted.label(long).text == long and painted.label(long).box.right() < plot.width()
