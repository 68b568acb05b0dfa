import os
import select
import subprocess
import sys
import time

import numpy as np
import pytest

from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.own_text import OwnText
from lstmsim.tasks.recipe import Recipe
from lstmsim.training import cores as cores_module
from lstmsim.training.cores import Cores
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings


def ready_helpers(cores):
    return sum(helper.ready for helper in cores._helpers)


@pytest.fixture(autouse=True)
def every_update_is_sent(monkeypatch):
    monkeypatch.setattr(cores_module, "WORTH_SENDING", 0)
    monkeypatch.setattr(cores_module, "core_count", lambda: 2)


def race():
    recipe = Recipe(updates=100, batch=8, gap=16, carry=True)
    return Race(OwnText("one two three. " * 40), RaceSettings(data=OwnData("a.txt"), recipe=recipe))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_helpers_change_no_weight_even_if_one_is_lost_and_they_end_with_the_race():
    alone, shared = race(), race()
    with Cores(shared.task) as cores:
        shared.advance(cores)
        wait_until(lambda: ready_helpers(cores) == 3)
        processes = [helper._process for helper in cores._helpers]
        for update in range(10):
            if update == 5:
                assert ready_helpers(cores) == 3
                processes[1].kill()
                processes[1].wait()
            shared.advance(cores)
        assert ready_helpers(cores) == 2
    assert all(process.poll() is not None for process in processes)
    for _ in range(11):
        alone.advance()
    for one, other in zip(alone.learners, shared.learners, strict=True):
        np.testing.assert_equal(one.snapshot().arrays, other.snapshot().arrays)


@pytest.mark.skipif(os.name == "nt", reason="it passes a file descriptor on")
def test_a_helper_ends_when_the_program_is_killed():
    """The helper inherits the pipe, which therefore closes only once both have ended."""
    script = """if True:
        import functools, subprocess, sys, time
        from lstmsim.training import cores
        subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[int(sys.argv[1])])
        helper = cores._Helper(None)
        while not helper.ready:
            time.sleep(0.05)
        print(flush=True)
        time.sleep(600)"""
    watched, held = os.pipe()
    command = [sys.executable, "-c", script, str(held)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pass_fds=[held]) as program:
        os.close(held)
        assert program.stdout.readline() == b"\n"
        program.kill()
    with os.fdopen(watched) as pipe:
        assert select.select([pipe], [], [], 30)[0]
