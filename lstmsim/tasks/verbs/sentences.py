"""Sentences to learn from: those of the books, and harder ones made from the books' words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import regex

from lstmsim.model.readers.tokens import plain, split
from lstmsim.tasks.agreement.grammar import Grammar, Rules, looks_plural
from lstmsim.tasks.verbs.parsing import number_due
from lstmsim.tasks.verbs.words import conjugated, english, with_s

WEIGHT_ON_THE_WAY = 0.4
"""How much a step between a subject and its verb counts, where the step before the verb is 1."""
LISTED_WEIGHT = 5
"""A word of `english.toml` is drawn as often as one that is found 25 times in the books."""
_SENTENCE_END = regex.compile(r'(?<!\bMr|Mrs|\bDr|\bSt|\b[A-Z])([.!?]+"?) (?=["A-Z])')


class Word(NamedTuple):
    text: str
    number: int = 0
    """The class of the verb that is to come."""
    weight: float = 0
    """How much that answer counts in the loss."""


def sentences_of(book: str) -> list[list[str]]:
    lines = _SENTENCE_END.sub("\\1\n", plain(book)).replace('"', "").splitlines()
    return [words for line in lines if (words := split(line, "words"))]


def labelled(sentence: Sequence[str]) -> list[Word]:
    """A real sentence has an answer only before a verb whose form shows the number."""
    words = [word.lower() for word in sentence]
    numbers = (number_due(words, step) for step in range(len(words)))
    return [Word(w, n or 0, n is not None) for w, n in zip(words, numbers, strict=True)]


def made_up(rules: Rules, count: int, seed: int) -> Iterator[list[Word]]:
    """The grammar knows its subjects, so each step from a subject to its verb has an answer."""
    grammar, random = Grammar(rules), Random(seed)
    for _ in range(count):
        words, waiting, last = list[Word](), list[int](), 0
        for symbol in grammar.expand("SENTENCE", random):
            if symbol in ("<one", "<many"):
                waiting.append(int(symbol == "<many"))
            elif symbol == ">":
                last = waiting.pop() if waiting else last
                words[-1] = Word(words[-1].text, last, 1)
            else:
                words.append(
                    Word(symbol, waiting[-1], WEIGHT_ON_THE_WAY) if waiting else Word(symbol)
                )
        yield words


def rules_with_words_of(sentences: Sequence[Sequence[str]]) -> Rules:
    """The rules of `english.toml`, with more words. A word's neighbours show what kind it is."""
    known = english()
    counts = Counter(word for sentence in sentences for word in sentence)
    triples = Counter(t for s in sentences for t in zip(s, s[1:], s[2:], strict=False))
    small_words = known.words(*(known.rules.keys() - {"ADJECTIVE", "MASS", "NAME", "TIME"}))

    def between(before: Iterable[str], after: Iterable[str] = ()) -> dict[str, float]:
        first, last, found = set(before), set(after), Counter[str]()
        for (left, word, right), times in triples.items():
            if left in first and (right in last or not last) and word.isalpha():
                found[word] += times * (word.lower() not in small_words)
        return {word: times for word, times in found.items() if times}

    def weighted(found: dict[str, float], listed: Iterable[str]) -> dict[str, float]:
        roots = {word.lower(): times**0.5 for word, times in found.items()}
        return roots | dict.fromkeys(listed, LISTED_WEIGHT)

    phrase_ends = {".", ",", ";", "was", "is", "had", "which", *known.words("PREPOSITION")}
    heads = between(("a", "an", "the", "his", "her", "this", "every"), phrase_ends)
    graded = between(("very", "so", "too", "more", "most", "quite", "as", "was"))
    before_nouns = between(("a", "an", "the"), heads)
    adjectives = {
        w: n for w, n in before_nouns.items() if w.islower() and graded.get(w, 0) > heads.get(w, 0)
    }
    adverbs = {w: n for w, n in counts.items() if w.endswith("ly") and w.islower() and n > 4}
    adverbs_only = {w: float(n) for w, n in adverbs.items() if w not in adjectives | heads}
    plurals = {*known.plurals.values(), *known.only_plural}
    nouns = {
        w: n
        for w, n in heads.items()
        if w.islower() and w not in adjectives and w not in plurals and not looks_plural(w)
        if counts[with_s(w)] or n > 2
        if not w.endswith(("men", "ed", "est"))
    }
    bases = between(("to", "would", "could", "will", "not"))
    regular = {w: n for w, n in bases.items() if w.islower() and counts[conjugated(w).past] > 1}
    speakers = between(("said", "asked", "cried", "Mr", "Miss", "with", "to"))
    names = {w: n for w, n in speakers.items() if n > 2 and w.istitle() and not counts[w.lower()]}

    noun_weights = weighted(nouns, known.plurals)
    name_weights = weighted(names, known.rules["NAME"])
    plural_of = {noun: known.plurals.get(noun) or with_s(noun) for noun in noun_weights}
    listed = {verb.base: verb for verb in known.verbs}
    verbs = {listed.get(w) or conjugated(w): n for w, n in weighted(regular, listed).items()}
    return known.rules | {
        "NOUN": {f"{w}/{plural_of[w]}": n for w, n in noun_weights.items()}
        | {f"one/{w}": LISTED_WEIGHT for w in known.only_plural},
        "PLURAL": {plural_of[w]: n for w, n in noun_weights.items()},
        "MODIFIER": noun_weights | name_weights,
        "NOUNS_OWN": {f"{w}'s": n**2 for w, n in noun_weights.items()},
        "NAME": name_weights,
        "NAMES_OWN": {f"{w}'s": n for w, n in name_weights.items()},
        "ADJECTIVE": weighted(adjectives, known.rules["ADJECTIVE"]),
        "ADVERB": weighted(adverbs_only, known.rules["ADVERB"]),
        "BASE": {verb.base: n for verb, n in verbs.items()},
        "DOES": {f"{verb.third_person}/{verb.base}": n for verb, n in verbs.items()},
        "DID": {verb.past: n for verb, n in verbs.items()},
        "DONE": {verb.participle: n for verb, n in verbs.items()},
        "DOING": {verb.gerund: n for verb, n in verbs.items()},
    }
