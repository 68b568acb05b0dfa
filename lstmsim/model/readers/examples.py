"""A sequence to show on a model that brings none."""

from itertools import chain, zip_longest

import numpy as np

from lstmsim.model.readers import Numbers, Reader, TokenIds, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.model.readers.tokens import split

SENTENCE = "The cats, which already ate the fish, were full."
STEPS = 24
STOCK = (
    '"I have not seen the cat," she said, and went to the door. "It is not here."',
    "It was not very good, but I will not say that it was bad.",
    "the cat sat by the door, and it was still there in the morning",
    "他说：“今天我们一起回家。”",
    "春风吹白云，明月照山水。",
)
LEAST_KNOWN, COMMONEST = 0.9, 6
VOWELS = frozenset("aeiou")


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


def made_example(reader: Reader, padding: float | None = None) -> str:
    """For a model of the user's own data. It is made from the reader alone, and so quotes nothing.

    It is a stock sentence that the model knows, or else a few of its commonest tokens.
    """
    if not isinstance(reader, Vocabulary):
        return example_for(reader, padding)
    usable = [token for row, token in enumerate(reader.tokens) if row != padding]
    for sentence in STOCK:
        tokens, known = reader.cut(sentence), set(usable)
        kept = [t if t in known else t.lower() for t in tokens if {t, t.lower()} & known]
        if len(kept) > LEAST_KNOWN * len(tokens):
            return reader.separator.join(kept)
    # They are sorted, since a vocabulary of format 2 may list its tokens as the text had them.
    commonest = sorted([token for token in usable if token.isalnum()][:COMMONEST])
    vowels, others = ([t for t in commonest if (t in VOWELS) == is_one] for is_one in (True, False))
    spoken = chain.from_iterable(zip_longest(others, vowels, fillvalue=""))
    return reader.separator.join(filter(None, spoken)) or example_for(reader, padding)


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
