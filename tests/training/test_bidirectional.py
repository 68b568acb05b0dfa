import msgspec
import numpy as np
import pytest

import lstmsim
from lstmsim.design import Design
from lstmsim.formats.catalogue import Untrained
from lstmsim.support.errors import InputError
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.training.loop import Learner
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.cli.main import main

TWO_WAY = Design("gru", 3, layers=2, bidirectional=True)
PREDICTING = [name for name, task in TASKS.items() if task.goal in ("next-token", "next-value")]


def test_an_untrained_model_reads_both_ways_by_its_name():
    name = "untrained-gru:layers=2,bidirectional=true"
    assert Untrained.parse(name).name == name
    layers = lstmsim.load(name).run("one two").layers
    assert [(each.cell.reverse, each.cell.inputs) for each in layers[2:]] == [(0, 32), (1, 32)]


def test_the_gradient_of_both_directions_matches_finite_differences():
    network = TWO_WAY.build(0, 2, outputs=1)
    batch = TASKS["adding"].batch(np.random.default_rng(0), 2, 5)
    found = loss_and_gradients(network, batch)
    for name, weights in network.parameters().items():
        moved = weights.copy()
        moved.flat[-1] += 1e-6
        other = network.with_parameters(network.parameters() | {name: moved})
        slope = (loss_and_gradients(other, batch).value - found.value) / 1e-6
        assert slope == pytest.approx(found.gradients[name].flat[-1], abs=1e-5)
        assert slope != 0


@pytest.mark.parametrize("name", PREDICTING)
def test_a_task_that_predicts_what_comes_next_never_reads_ahead(name):
    with pytest.raises(InputError, match="comes next"):
        Learner(TASKS[name], TWO_WAY, Recipe())
    with pytest.raises(msgspec.ValidationError, match="comes next"):
        msgspec.convert({"task": name, "racers": [{"bidirectional": True}]}, RaceSettings)
    assert not RaceSettings("adding", racers=(TWO_WAY,)).on(TASKS[name]).racers[0].bidirectional


def test_truncation_is_refused_since_it_would_cut_the_backward_reading():
    with pytest.raises(InputError, match="truncation"):
        Learner(TASKS["adding"], TWO_WAY, Recipe(truncate=5))


def test_the_command_line_trains_a_bidirectional_model(tmp_path):
    path = tmp_path / "m.safetensors"
    main(["train", "--task", "adding", "--bidirectional", "--updates", "2", "-o", str(path)])
    assert lstmsim.load(path).network.reads_ahead
