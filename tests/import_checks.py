"""What the tests of all importers share."""

import numpy as np

from lstmsim.model.readers.numbers import as_text

STEPS = 7
NUMBERS = np.random.default_rng(0).standard_normal((STEPS, 3)).astype(np.float32)
IDS = np.array([3, 1, 4, 1, 5, 8, 2])


def run(model, inputs=NUMBERS):
    """The trace of (steps, features) numbers or (steps,) token ids, typed as a user would."""
    return model.run(as_text(np.reshape(inputs, (len(inputs), -1)).tolist()))


def top_states(model, inputs=NUMBERS):
    return run(model, inputs).run.top[..., 0]


def assert_close(ours, theirs):
    theirs = theirs.detach().numpy() if hasattr(theirs, "detach") else theirs
    assert ours.shape == theirs.shape
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-5, equal_nan=False)


def assumed(model):
    return {each.topic: each.answer for each in model.about.summary.assumptions}


def notes(model):
    return {note.kind for note in model.about.summary.notes}


def lstm_tensors(prefix, inputs, units, seed=0):
    """The state dict of an `nn.LSTM`, for tests that must run without PyTorch."""
    rng, rows = np.random.default_rng(seed), 4 * units
    shapes = {"weight_ih": (rows, inputs), "weight_hh": (rows, units)}
    shapes |= {"bias_ih": (rows,), "bias_hh": (rows,)}
    return {f"{prefix}{name}_l0": rng.normal(0, 0.5, shape) for name, shape in shapes.items()}


def linear_tensors(name, inputs, outputs, bias=True):
    rng = np.random.default_rng(outputs)
    tensors = {f"{name}.weight": rng.standard_normal((outputs, inputs))}
    return tensors | ({f"{name}.bias": rng.standard_normal(outputs)} if bias else {})


def language_model(tokens):
    return (
        linear_tensors("embed", 3, tokens, bias=False)
        | lstm_tensors("lstm.", 3, 4)
        | linear_tensors("fc", 4, tokens)
    )
