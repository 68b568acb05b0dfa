"""The English of `english.toml`: its rules, its kinds of word, and the forms of a noun or verb."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from lstmsim.support.language import phrase
from lstmsim.tasks.agreement.grammar import Rules
from lstmsim_assets import FOLDER

CLASSES = (phrase("singular"), phrase("plural"))
AGREEING = (
    ("is", "was", "has", "does", "isn't", "wasn't", "hasn't", "doesn't"),
    ("are", "were", "have", "do", "aren't", "weren't", "haven't", "don't"),
)
"""The verbs whose form shows the number, for each class."""
NUMBER_OF_VERB = {verb: number for number, verbs in enumerate(AGREEING) for verb in verbs}


class Verb(NamedTuple):
    base: str
    third_person: str
    past: str
    participle: str
    gerund: str


class WordLists(NamedTuple):
    rules: Rules
    plurals: dict[str, str]
    """By each noun's singular."""
    only_plural: list[str]
    verbs: list[Verb]

    def words(self, *rules: str) -> frozenset[str]:
        """The words that these rules write themselves."""
        texts = " ".join(text for rule in rules for text in self.rules[rule]).replace("/", " ")
        return frozenset(word for word in texts.split() if word == word.lower())

    def partners(self, rule: str) -> dict[str, str]:
        """Each word of a pair such as "this/these", and its partner in the rule's first pair."""
        pairs = [text.split()[-1].split("/") for text in reversed(self.rules[rule])]
        pairs = [pair for pair in pairs if len(pair) == 2 and "".join(pair).islower()]
        return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


@cache
def english() -> WordLists:
    data = tomllib.loads((FOLDER / "english.toml").read_text("utf-8"))
    rules = {
        name: dict.fromkeys(rule.split(), 1.0) if isinstance(rule, str) else rule
        for name, rule in data["rules"].items()
    }
    words = {kind: text.split() for kind, text in data["words"].items()}
    nouns = (noun.partition("/") for noun in words["nouns"])
    plurals = {singular: plural or with_s(singular) for singular, _, plural in nouns}
    verbs = [conjugated(*verb.split("/")) for verb in words["verbs"]]
    return WordLists(rules, plurals, words["only_plural"], verbs)


def with_s(word: str) -> str:
    """A regular noun's plural, or a verb's third person."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh|^go)$", word) else "s")


def without_s(plural: str) -> str:
    return re.sub("(?:(?<=ss|ch|sh)|(?<=x))es$|s$", "", re.sub("ies$", "ys", plural))


def conjugated(base: str, past: str = "", participle: str = "") -> Verb:
    past = past or re.sub("(?<=[^aeiou])y$", "i", base).removesuffix("e") + "ed"
    doubles = re.search("(^|[^aeiou])[aeiou][gmnpt]$", base) and participle
    stem = base + base[-1] if doubles else re.sub("(?<=[^e])e$", "", base)
    return Verb(base, with_s(base), past, participle or past, stem + "ing")
