"""A student who follows a run and its gradients has few functions to read."""

import sys
from pathlib import Path

import lstmsim


def test_a_run_with_its_gradients_passes_through_at_most_65_functions():
    model, engine = lstmsim.load("agreement-lstm"), Path(lstmsim.__file__).parent
    tokens, called = model.read("The cats, which already ate, were full."), set()
    lstmsim.gradients_of(model.run(tokens))  # what a model computes only once is not on the path
    sys.setprofile(lambda frame, event, _: event == "call" and called.add(frame.f_code))
    try:
        lstmsim.gradients_of(model.run(tokens))
    finally:
        sys.setprofile(None)
    own = (code for code in called if Path(code.co_filename).is_relative_to(engine))
    names = sorted(code.co_qualname for code in own if not code.co_name.startswith("<"))
    assert "LSTM.step_back" in names
    assert len(names) <= 65, names
