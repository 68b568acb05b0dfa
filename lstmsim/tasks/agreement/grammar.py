"""A small English grammar, in which "was" or "were" must agree with a distant subject.

A rule in capitals becomes one of its alternatives, by weight. `a/b` is `a` where the number in
force is singular and `b` where it is plural. `~RULE` draws a number of its own.
"""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from lstmsim.model.readers.words import UNKNOWN, Vocabulary
from lstmsim.support.language import phrase

Rules = dict[str, dict[str, float]]
VERBS = ("was", "were")
PAST_TENSE = {"is": "was", "are": "were"}
UNKNOWN_PLURAL = "<" + phrase("unknown plural") + ">"
REGULAR_NOUNS = (
    "cat dog bird horse boy girl teacher student farmer key cabinet table book apple house river "
    "kitchen garden door car tree cheese"
)
OTHER_NOUNS = (
    "child/children man/men woman/women person/people mouse/mice goose/geese foot/feet "
    "tooth/teeth ox/oxen fox/foxes box/boxes baby/babies wolf/wolves"
)
NOUNS = (*(f"{noun}/{noun}s" for noun in REGULAR_NOUNS.split()), *OTHER_NOUNS.split())


def _any(words: str) -> dict[str, float]:
    return dict.fromkeys(words.split(), 1)


CONTENT_WORDS: Rules = {
    "NOUN": _any(" ".join(NOUNS)) | {"cat/cats": 4, "dog/dogs": 3},
    "STUFF": _any("fish bread milk water food"),
    "ADJECTIVE": _any("old young big small black little new full hungry happy tired"),
    "DID_TO": _any("ate fed saw chased found liked bought"),
    "DOES_TO": _any("eats/eat likes/like"),
    "DID": _any("slept ran lived played arrived"),
    "DOING": _any("eating sitting chasing"),
    "ADVERB": _any("already never often quickly"),
    "TIME": _any("morning night week day year"),
}
RULES: Rules = {
    **CONTENT_WORDS,
    "SENTENCE": {
        "~STATEMENT END": 14,
        "OPENING ~STATEMENT END": 4,
        "~STATEMENT , JOIN ~STATEMENT END": 1,
        "~EVENT END": 2,
    },
    "END": {".": 20, "!": 1, "?": 0.5},
    "JOIN": _any("but and so because while"),
    "OPENING": {
        "WHEN": 2,
        "WHEN ,": 2,
        "ADVERB ,": 1,
        "PLACE ,": 3,
        "in the TIME": 0.5,
        "SINCE ~EVENT ,": 2,
        "SINCE ~HEAD was/were STATE ,": 1,
    },
    "SINCE": _any("when after because although while before"),
    "WHEN": {"yesterday": 2, "today": 1, "then": 1, "last TIME": 2, "every TIME": 0.5},
    "STATEMENT": {"SUBJECT was/were STATE": 30, "PRONOUN was/were STATE": 1},
    "EVENT": {"HEAD ACTION": 4, "PRONOUN ACTION": 1},
    "PRONOUN": {"he/they": 1, "she/we": 1, "it/they": 1, "i/you": 1},
    "SUBJECT": {
        "HEAD": 4,
        "HEAD , CLAUSE ,": 8,
        "HEAD CLAUSE": 5,
        "HEAD PLACES": 4,
        "HEAD PLACES , CLAUSE ,": 1,
        "HEAD PLACES CLAUSE": 1,
        "HEAD DID_TO by ~HEAD": 0.5,
        "HEAD DOING PLACES": 0.7,
        "HEAD , DOING PLACES ,": 0.3,
        "HEAD ~PRONOUN DID_TO": 0.3,
        "HEAD …": 0.3,
        "one/some of the PLURAL_NOUN": 0.3,
        "each/all of the PLURAL_NOUN": 0.3,
        "HEAD/PAIR": 0.7,
    },
    "PAIR": {"~HEAD and ~HEAD": 1},
    "PLURAL_NOUN": _any(" ".join(noun.partition("/")[2] for noun in NOUNS)),
    "HEAD": {"DETERMINER QUALITIES NOUN": 20, "QUALITIES NOUN": 1},
    "DETERMINER": {
        "the": 30,
        "a/some": 3,
        "an/many": 1,
        "this/these": 2,
        **_any("that/those one/two every/three my our his her their your"),
    },
    "QUALITIES": {
        "": 12,
        "ADJECTIVE": 5,
        "ADJECTIVE ADJECTIVE": 1.5,
        "very ADJECTIVE": 0.5,
        "ADJECTIVE , ADJECTIVE": 0.3,
    },
    "CLAUSE": {
        "WHO ACTIONS": 14,
        "WHO was/were STATE": 1.5,
        "WHO ~HEAD DID_TO AFTERWORD": 2,
        "WHO ~PRONOUN DID_TO AFTERWORD": 1,
        "whose ~NOUN ACTION": 0.5,
        "where ~EVENT": 0.5,
    },
    "WHO": {"which": 3, "who": 2, "that": 2},
    "ACTIONS": {
        "ACTION": 6,
        "ACTION and ACTIONS": 2,
        "ACTION , ACTION and ACTIONS": 0.5,
        "ACTION SINCE ~EVENT": 0.5,
    },
    "ACTION": {
        "HOW DID_TO THINGS AFTERWORD": 8,
        "HOW DOES_TO THINGS AFTERWORD": 1,
        "HOW DID AFTERWORD": 3,
        "HOW DID_TO …": 1,
    },
    "HOW": {"": 6, "ADVERB": 3, "had": 1, "had ADVERB": 0.5},
    "AFTERWORD": {"": 8, "PLACES": 5, "WHEN": 1, "ADVERB": 0.5, "all TIME": 0.5, "…": 0.3},
    "THINGS": {"THING": 8, "THING and THINGS": 2, "THING , THING and THINGS": 0.7},
    "THING": {"~HEAD": 8, "the STUFF": 2, "STUFF": 0.5, "~NOUN": 0.7, "it": 0.2, "them": 0.2},
    "PLACES": {"PLACE": 5, "PLACE PLACES": 3, "PLACE WHO ~ACTION": 0.3},
    "PLACE": {"PREPOSITION THING": 1},
    "PREPOSITION": {
        "in": 3,
        "of": 3,
        "on": 2,
        "to": 2,
        "near": 2,
        "with": 2,
        **_any("at from under behind for by across over into through about beside outside around"),
    },
    "STATE": {
        "ADJECTIVE": 8,
        "full": 3,
        "very ADJECTIVE": 1,
        "not ADJECTIVE": 0.5,
        "PLACE": 2,
        "DOING AFTERWORD": 1,
        "ADJECTIVE and ADJECTIVE": 0.5,
        "ADVERB ADJECTIVE": 0.5,
    },
}


def words_of(*rules: str) -> list[str]:
    """The words that these rules write themselves, without repeats."""
    texts = " ".join(text for rule in rules for text in RULES[rule]).replace("/", " ")
    return list(dict.fromkeys(word for word in texts.split() if not word.isupper()))


READER = Vocabulary((*words_of(*RULES), UNKNOWN, UNKNOWN_PLURAL))


def looks_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "'s"))


class Grammar:
    def __init__(self, rules: Rules) -> None:
        self._choices = {
            rule: ([text.split() for text in options], list(accumulate(options.values())))
            for rule, options in rules.items()
        }

    def expand(self, symbol: str, random: Random, plural: bool = False) -> Iterator[str]:
        """The words of one random phrase, such as a "SENTENCE"."""
        if "/" in symbol:
            symbol = symbol.split("/")[plural]
        if symbol.startswith("~"):
            symbol, plural = symbol[1:], random.random() < 0.5
        if symbol not in self._choices:
            yield symbol
            return
        options, weights = self._choices[symbol]
        for part in random.choices(options, cum_weights=weights)[0]:
            yield from self.expand(part, random, plural)


expand = Grammar(RULES).expand
