"""The glossary, and which of its terms a text on screen holds."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from lstmsim.support.language import tr
from lstmsim_assets import FOLDER

MOST_AT_ONCE = 3


class GlossaryTerm(NamedTuple):
    en: tuple[str, str]
    """Its name and its definition."""
    zh: tuple[str, str]
    also: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()

    @property
    def worded(self) -> tuple[str, str]:
        """In the language of the screen."""
        return self.en if tr("Glossary").isascii() else self.zh


@cache
def glossary() -> tuple[GlossaryTerm, ...]:
    entries = tomllib.loads((FOLDER / "glossary.toml").read_text("utf-8"))["term"]
    return tuple(GlossaryTerm(**{key: tuple(each[key]) for key in each}) for each in entries)


def terms_in(text: str) -> list[GlossaryTerm]:
    """In the order of the text. "Forget gate" holds one term, and not also "gate"."""
    if whole := [term for term in glossary() if text.strip() in term.alone]:
        return whole
    spellings = {
        s.lower(): term for term in glossary() for s in (term.en[0], term.zh[0], *term.also)
    }
    any_term = "|".join(map(_as_word, sorted(spellings, key=len, reverse=True)))
    found = (spellings[each[0]] for each in re.finditer(any_term, text.lower()))
    return list(dict.fromkeys(found))[:MOST_AT_ONCE]


def _as_word(spelling: str) -> str:
    """An English word must stand whole, but for the s of its plural."""
    is_word = spelling.isascii() and spelling[0].isalpha()
    return rf"(?<![a-z]){re.escape(spelling)}(?=s?(?![a-z]))" if is_word else re.escape(spelling)
