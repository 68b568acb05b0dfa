"""Let a language model write: each token that it draws becomes its next input."""

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.words import is_stand_in
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


def sample(model: Model, start: str, length: int, temperature: float, seed: int = 0) -> str:
    """`start`, and `length` more tokens. None of them is the stand-in for an unknown one.

    At temperature 1 they follow the model's own probabilities. Lower ones favour likely tokens,
    and 0 always takes the likeliest.
    """
    network, reader = model.precise, model.reader
    if not (network.head and model.predicts_tokens and isinstance(reader, Vocabulary)):
        raise InputError(tr("Only a model that predicts the next token can write."))
    rng, inputs, state, written = np.random.default_rng(seed), model.read(start).inputs, None, []
    stand_ins = np.array([t == reader.unknown or is_stand_in(t) for t in reader.tokens])
    for _ in range(length):
        run = network.run(inputs, start=state)
        scores = np.where(stand_ins, -np.inf, network.head.logits(run.top, -1)[:, 0])
        # The largest of the scores plus Gumbel noise is a draw from softmax(scores / temperature).
        drawn = int(np.argmax(scores + temperature * rng.gumbel(size=len(scores))))
        written.append(reader.tokens[drawn])
        inputs, state = np.array([[drawn]]), run.last()
    return (" " if reader.unit == "words" else "").join([start, *written])
