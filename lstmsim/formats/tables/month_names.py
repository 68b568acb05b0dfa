"""The names of months in other languages, since dateutil knows only the English ones."""

import re

_ENGLISH = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_OTHERS = (
    "januar februar märz april mai juni juli august september oktober november dezember",
    "jänner - mrz",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
)
_IN_ENGLISH = {name: _ENGLISH[n] for names in _OTHERS for n, name in enumerate(names.split())}
_WORD = re.compile(r"([^\W\d_]{3,})\.?")
_FILLER = re.compile(r"(?<=\d)er\b| de\b| г\.?$")
"""As in "1er mai" and "1 de mayo de 2024"."""


def with_english_months(text: str) -> str:
    return _WORD.sub(lambda word: _english(word[1].lower()) or word[0], _FILLER.sub("", text))


def _english(word: str) -> str:
    """A name may be cut short, as long as it fits one month: "juil" does, and "jui" does not."""
    months = {english for name, english in _IN_ENGLISH.items() if name.startswith(word)}
    return "".join(months) if len(months) == 1 else ""
