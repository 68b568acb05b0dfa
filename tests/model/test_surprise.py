import math

import numpy as np

import lstmsim
from lstmsim.model.surprise import surprise
from lstmsim.what_if.interventions import Silence, run_changed


def plain_bits(trace):
    said = [trace.prediction(t)[token] for t, token in enumerate(trace.sequence.read_as[1:])]
    return [math.nan, *(-math.log2(p) for p in said)]


def test_surprise_is_minus_log2_of_what_was_predicted_also_after_edits_and_changes():
    model, found = lstmsim.load("tang-lstm"), None
    texts = ["春", "春风吹", "春风吹柳枝。" * 40, "春风吹客衣", "春风吹客", "秋风"]
    traces = [model.run(text) for text in texts]
    traces.insert(4, run_changed(model, traces[3].sequence, [Silence(first=2)]))
    for trace in traces:
        found = surprise(trace, found)
        np.testing.assert_allclose(found.bits, plain_bits(trace), rtol=1e-9)
    assert surprise(traces[0]).mean() is None
