"""A heuristic that finds the subject of "was" or "were"."""

import re
from collections.abc import Sequence

from lstmsim.model.readers.tokens import split
from lstmsim.tasks.agreement.grammar import NOUNS, PAST_TENSE, READER, VERBS, looks_plural, words_of

_NOUNS = frozenset(words_of("NOUN", "STUFF", "PRONOUN"))
_OPENERS = frozenset(words_of("PREPOSITION", "SINCE"))
_ENDS = frozenset(words_of("END"))
_PAIRS = [pair.split("/") for pair in NOUNS]
_OTHER_NUMBER = dict(_PAIRS) | {plural: singular for singular, plural in _PAIRS}
LONGEST_TEXT = 2_000


def with_other_number(text: str) -> str:
    """The text with the last verb's subject in the other number, or "" if that is not known."""
    tokens = list(split(text, "words")) if len(text) <= LONGEST_TEXT else []
    verbs = [step for step, token in enumerate(tokens) if step and _word(token) in VERBS]
    if not verbs:
        return ""
    subject = subject_of(tokens, verbs[-1] - 1)
    *before, noun = (token.lower() for token in tokens[max(subject - 3, 0) : subject + 1])
    other = _OTHER_NUMBER.get(noun)
    if not other or "the" not in before or "a" in before:  # only "the" suits both numbers
        return ""
    tokens[subject] = other
    return re.sub(r" ([,.;:!?])", r"\1", " ".join(tokens))


def subject_of(tokens: Sequence[str], loss_step: int) -> int:
    """The first noun of the sentence whose verb follows the loss step, or else the first token."""
    words = [_word(token) for token in tokens[: loss_step + 2]]
    if len(words) <= loss_step + 1 or words.pop() not in VERBS:
        return 0
    start = max((step + 1 for step, word in enumerate(words[:-1]) if word in _ENDS), default=0)
    if words[start] in _OPENERS and "," in words[start:-1]:
        start = words.index(",", start) + 1
    unknown = None
    for step, word in enumerate(words[start:], start):
        if word in _NOUNS or (word not in READER.ids and looks_plural(word)):
            return step
        if word not in READER.ids:
            unknown = step  # a noun, unless one follows
        elif unknown is not None:
            break
    return start if unknown is None else unknown


def _word(token: str) -> str:
    return PAST_TENSE.get(token.lower(), token.lower())
