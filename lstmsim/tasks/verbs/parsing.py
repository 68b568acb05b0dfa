"""Rules of thumb that find the subjects and verbs of a sentence. No model sees them at work.

They choose where the screen asks its question, and which word the contrast changes.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from lstmsim.model.readers.tokens import split
from lstmsim.tasks.agreement.grammar import looks_plural
from lstmsim.tasks.verbs.words import NUMBER_OF_VERB, english, with_s, without_s

Kind = Literal[
    "end", "link", "and", "who", "preposition", "determiner", "pronoun", "adverb",
    "auxiliary", "verb", "says", "adjective", "noun", "mark",
]  # fmt: skip
NO_SUBJECT = frozenset(
    ("to", "not", "i", "there", "here", "where", "how", "why", "what", "when", "and", "or", "but")
)
"""After these words, a verb's form says nothing of a subject that has been read."""
LOOK_BACK = 400
"""No more words than this are parsed, so that typing in a long text stays quick."""


class Clause(NamedTuple):
    subject: int
    verb: int | None
    """None where the verb has not been typed, or is not recognised."""
    is_relative: bool = False


def number_due(words: Sequence[str], step: int) -> int | None:
    """The class of the verb after `step`, if its form shows one. The words are in lower case."""
    verb = words[step + 1] if step + 1 < len(words) else ""
    if verb not in NUMBER_OF_VERB or words[step] in NO_SUBJECT or _kind(words[step]) == "end":
        return None
    is_infinitive = verb in ("have", "do") and any(
        word in ("to", "i") or _kind(word) == "auxiliary" or word.endswith(("'ll", "'d"))
        for word in words[max(step - 1, 0) : step + 1]
    )
    is_mood = NUMBER_OF_VERB[verb] and words[step] in ("he", "she", "it")  # "if he were"
    return None if is_infinitive or is_mood else NUMBER_OF_VERB[verb]


def clauses(words: Sequence[str]) -> list[Clause]:
    """In the order of their verbs. A subject waits for its verb while an inner clause passes."""
    found, waiting = list[Clause](), list[Clause]()
    seeks_subject, is_object, is_inner, head = True, False, False, 0
    for step, (kind, after) in enumerate(pairwise([*_kinds_in(words), "end"])):
        if kind == "end":
            found += waiting[:1]
            waiting, seeks_subject, is_object, is_inner = [], True, False, False
        elif kind == "link" or (kind in ("and", "mark") and not waiting):
            seeks_subject, is_object = True, False
        elif kind == "preposition":
            is_object = True
        elif kind == "who" and after not in ("determiner", "pronoun"):  # "who ate the fish"
            waiting.append(Clause(head, None, is_relative=True))
        elif kind == "who":  # "that the dog chased"
            seeks_subject = is_inner = True
        elif kind in ("determiner", "pronoun") and waiting and waiting[-1].subject == step - 1:
            seeks_subject = is_inner = True  # "the cats the dog chased"
        elif kind in ("auxiliary", "verb", "says"):
            if waiting:
                found.append(waiting.pop()._replace(verb=step))
            elif kind == "auxiliary" and found:  # the last verb was only a participle
                found.append(Clause(_main(found).subject, step))
            seeks_subject, is_object = kind == "says", False
        if kind == "pronoun" or (kind == "noun" and (after != "noun" or looks_plural(words[step]))):
            if seeks_subject and not is_object:
                waiting.append(Clause(step, None, is_inner))
                seeks_subject = is_inner = False
            head, is_object = step, False
    return found + waiting[:1]


def question(words: Sequence[str]) -> Clause | None:
    """The last main clause: if possible, one whose verb shows the number from a distance."""
    found = clauses(words)
    agreeing = [
        each for each in found if each.verb and number_due(words, each.verb - 1) is not None
    ]
    if found and found[-1].verb is None and _kind(words[-1]) != "end":
        return found[-1]  # its verb is still to be typed
    main = [each for each in agreeing if not each.is_relative]
    distant = [
        each
        for each in main
        if each.verb != each.subject + 1 and "end" not in map(_kind, words[each.subject : -1])
    ]
    return _main(distant or main or found) if found else None


def subject_before(words: Sequence[str], step: int) -> int:
    """The subject of a verb after `step`, or 0 if none is found."""
    first = max(step - LOOK_BACK, 0)
    said = [*(word.lower() for word in words[first : step + 1]), "is"]
    found = (each for each in clauses(said) if each.verb == len(said) - 1)
    return next((first + each.subject for each in found), 0)


def with_other_number(text: str) -> str:
    """The text with the question's subject in the other number, or "" if it has none."""
    tokens = split(text, "words", LOOK_BACK + 1)
    words = [token.lower() for token in tokens]
    if len(tokens) > LOOK_BACK or not (clause := question(words)):
        return ""
    subject, known = clause.subject, english()
    other = _other_number(words[subject], tokens[subject][0].isupper())
    if not other or words[subject + 1 : subject + 2] == ["and"]:
        return ""
    swaps, start = {subject: other}, subject
    while start and _kind(words[start - 1]) in ("adjective", "noun"):
        start -= 1
    if start and (determiner := known.partners("DETERMINER").get(words[start - 1])):
        article = "an" if swaps.get(start, words[start])[0] in "aeiou" else "a"
        swaps[start - 1] = article if determiner in ("a", "an") else determiner
    for step, word in swaps.items():
        tokens[step] = word.capitalize() if tokens[step][0].isupper() else word
    return re.sub(r" ([,.;:!?])", r"\1", " ".join(tokens))


def _other_number(word: str, is_capital: bool) -> str:
    known = english()
    listed = known.plurals | {many: one for one, many in known.plurals.items()}
    if word.endswith(("one", "body", "thing")) and word not in listed:
        return ""
    if other := listed.get(word) or known.partners("PRONOUN").get(word):
        return other
    is_fixed = word in known.words("MASS", "NAME", "SPEAKER") or word in known.only_plural
    if is_fixed or not (word.isascii() and word.isalpha()) or word.endswith("ing"):
        return ""
    return without_s(word) if looks_plural(word) else "" if is_capital else with_s(word)


def _main(found: Sequence[Clause]) -> Clause:
    return next((each for each in reversed(found) if not each.is_relative), found[-1])


def _kinds_in(words: Sequence[str]) -> list[Kind]:
    """Each word's kind, where the word before it settles what it alone leaves open."""
    kinds: list[Kind] = []
    before: Kind = "end"
    for step, word in enumerate(words):
        kind, after = _kind(word), _kind(words[step + 1]) if step + 1 < len(words) else "end"
        opens_phrase = before in ("end", "link", "determiner", "adjective", "preposition")
        if word == "that" and before in ("says", "adjective"):
            kind = "link"
        elif kind == "determiner" or (word == "that" and before != "noun" and before != "mark"):
            kind = (
                "pronoun"
                if after == "auxiliary" or words[step + 1 :][:1] == ["of"]
                else "determiner"
            )
        elif kind in ("auxiliary", "verb", "says") and (
            words[step - 1] == "to" or before == "auxiliary"
        ):
            kind = "adverb"  # an infinitive or a participle
        elif kind in ("verb", "says") and opens_phrase:
            kind = "adjective" if word.endswith("ed") else "noun"
        elif kind == "noun" and before in ("who", "pronoun") and words[step - 1] != "us":
            kind = "verb"
        elif kind == "noun" and before == "noun" and looks_plural(words[step - 1]):
            kind = "adverb" if word.endswith("ing") else "verb"
        kinds.append(kind)
        before = before if kind == "adverb" else kind
    return kinds


def is_listed(word: str) -> bool:
    return word in _kinds()


def _kind(word: str) -> Kind:
    if word in _kinds():
        return _kinds()[word]
    if not word[0].isalnum():
        return "mark"
    if word.endswith("'s") or word.isdecimal():
        return "determiner"
    return "verb" if word.endswith("ed") else "adverb" if word.endswith("ly") else "noun"


@cache
def _kinds() -> dict[str, Kind]:
    """A word of several kinds gets the last."""
    known = english()
    words: dict[Kind, frozenset[str]] = {
        "noun": frozenset((*known.plurals, *known.plurals.values(), "family", "bed", "speed")),
        "adjective": known.words("ADJECTIVE"),
        "verb": frozenset(form for verb in known.verbs for form in verb[:4]),
        "says": known.words("SAY", "SAYS"),
        "adverb": known.words("HOW", "ASIDE", "PARTICLE") | {"not", "very", "yesterday", "today"},
        "pronoun": known.words("PRONOUN", "SPEAKER", "OBJECT"),
        "determiner": known.words("DETERMINER", "COUNT", "TITLE") | {"'"},
        "link": known.words("JOIN", "SINCE") | {"where", "why", "how", "what", ";", ":"},
        "and": frozenset(("and", "or")),
        "preposition": known.words("PREPOSITION", "RARE_PREPOSITION"),
        "who": known.words("WHO") | {"whom", "whose"},
        "auxiliary": known.words("MODAL", "BE", "HAVE", "DO_NOT") - {"not"} | {"am"},
        "end": known.words("END"),
    }
    return {word: kind for kind, each in words.items() for word in each}
