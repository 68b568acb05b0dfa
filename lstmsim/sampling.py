"""Let a language model write: each token that it draws becomes its next input."""

import numpy as np

from lstmsim.errors import InputError
from lstmsim.language import tr
from lstmsim.model import Model
from lstmsim.readers import Vocabulary


def sample(model: Model, start: str, length: int, temperature: float, seed: int = 0) -> list[str]:
    """The `length` tokens that follow `start`.

    At temperature 1 they follow the model's own probabilities. Lower ones favour likely tokens,
    and 0 always takes the likeliest.
    """
    network, reader = model.precise, model.reader
    if not (network.head and model.predicts_tokens and isinstance(reader, Vocabulary)):
        raise InputError(tr("Only a model that predicts the next token can write."))
    rng, inputs, state, written = np.random.default_rng(seed), model.read(start).inputs, None, []
    for _ in range(length):
        run = network.run(inputs, start=state)
        scores = network.head.logits(run.top[-1])[:, 0]
        # The largest of the scores plus Gumbel noise is a draw from softmax(scores / temperature).
        drawn = int(np.argmax(scores + temperature * rng.gumbel(size=len(scores))))
        written.append(reader.tokens[drawn])
        inputs, state = np.array([[drawn]]), run.last()
    return written
