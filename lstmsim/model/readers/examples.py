"""A sequence to show on a model that brings none."""

import numpy as np

from lstmsim.model.readers import Numbers, Reader, TokenIds, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.model.readers.tokens import split

SENTENCE = "The cats, which already ate the fish, were full."
STEPS = 24


def example_for(reader: Reader, padding: float | None = None) -> str:
    """Text that the reader takes, and in which no step is `padding`."""
    match reader:
        case Numbers():
            return _waves(reader)
        case TokenIds():
            ids = [row for row in range(min(reader.size, STEPS // 2)) if row != padding]
            return " ".join(map(str, ids))
        case Vocabulary():
            return _known_text(reader, padding)
    return SENTENCE


def _waves(reader: Numbers) -> str:
    """One wave for each input, which the model sees between 0.1 and 0.9."""
    phase = np.arange(STEPS)[:, None] / 2 + np.arange(reader.width)
    values = (0.5 + 0.4 * np.sin(phase)).round(2) * reader.scale + reader.offset
    return as_text([[float(f"{value:.6g}") for value in row] for row in values])


def _known_text(reader: Vocabulary, padding: float | None) -> str:
    usable = [token for row, token in enumerate(reader.tokens) if row != padding]
    known = set(usable)
    if all({token, token.lower()} & known for token in split(SENTENCE, reader.unit)):
        return SENTENCE
    # Letters and digits make a better sight than signs and special tokens.
    if reader.unit == "characters":
        letters = sorted((t for t in usable if len(t) == 1), key=lambda t: not t.isalnum())
        return "".join(letters[:STEPS])
    words = [token for token in usable if token.isalnum()]
    return " ".join(
        (words or [token for token in usable if token.split() == [token]])[: STEPS // 2]
    )
