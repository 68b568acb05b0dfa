"""Words and numbers as people read them. The window plugs its translator in here."""

import math
import re
from collections.abc import Callable, Sequence

COUNTED = re.compile(r"(\{(\w+)[^{}]*\}[ a-z]+)\(s\)")
WRITTEN_OUT = range(-4, 6)
"""The powers of ten at which a number is written in full: 0.00042, but 4.2×10⁻⁵."""
MOST_DIGITS = 12
NOISE = 1e-12
"""What is left where terms cancel, as in 0.1 + 0.2 − 0.3, is smaller than this."""
PLAIN, RAISED = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill in its {fields}. "{count} row(s)" gets the right ending."""
    translated = _translate(text)
    if not values:
        return translated
    return COUNTED.sub(lambda m: m[1] + "s" * (values[m[2]] != 1), translated).format(**values)


def phrase(text: str) -> str:
    """Mark a constant for translation. Pass it through `tr` where it is shown."""
    return text


def significant(value: float, digits: int, power: int = 0, trim: bool = True) -> str:
    """value × 10^power, even where no float could hold it. Every other format builds on this."""
    if not (value and math.isfinite(value)):
        return _fixed(value, 0)
    mantissa, own = f"{value:.{digits - 1}e}".split("e")
    trimmed = _trimmed if trim else str
    if (exponent := int(own) + power) in WRITTEN_OUT:
        return trimmed(_fixed(value * 10.0**power, max(digits - 1 - exponent, 0)))
    return f"{trimmed(mantissa)}×10{superscript(exponent)}".replace("-", "−")


def number(value: float, decimals: int = 2) -> str:
    """With that many decimals. A smaller number keeps one digit, so that it is not taken for 0."""
    is_written_out = 10**WRITTEN_OUT.start <= abs(value) < 10**WRITTEN_OUT.stop
    if abs(value) < NOISE or (is_written_out and round(value, decimals)):
        return _fixed(value, decimals)
    if abs(value) < 1:
        return significant(value, max(decimals + math.floor(math.log10(abs(value))) + 1, 1))
    return significant(value, max(decimals + 1, 3))


def short(value: float) -> str:
    """For a narrow place."""
    if abs(value) >= 10**WRITTEN_OUT.stop:
        return significant(value, 1)
    return number(value, 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0)


def exact(value: float) -> str:
    """For hovering, and for a setting."""
    return significant(value, 6)


def score_text(value: float) -> str:
    """Scores are compared, so each has three digits: 2.50 beside 2.54."""
    return significant(value, 3, trim=False)


def bracketed(text: str) -> str:
    """A number as one factor among others."""
    return f"({text})" if text.startswith("−") or "×" in text else text


def fewest_digits(worked: Callable[[int], str], result: str, least: int) -> int:
    """With so many digits in its numbers, a reader who works a line out gets its written result.

    `worked` gives what the reader gets. No number of digits gives a result that is held.
    """
    return next((n for n in range(least, MOST_DIGITS + 1) if worked(n) == result), least)


def read_number(text: str, power: int = 0) -> float:
    """What a reader takes a written number for, divided by 10^power."""
    plain = text.translate(str.maketrans("−" + RAISED, "-" + PLAIN, ","))
    mantissa, _, exponent = plain.partition("×10")
    return float(f"{mantissa}e{int(exponent or 0) - power}" if exponent or power else mantissa)


def _fixed(value: float, decimals: int) -> str:
    commas = "," if abs(value) >= 10_000 else ""
    return f"{value:z{commas}.{decimals}f}".replace("-", "−")


def _trimmed(text: str) -> str:
    return text.rstrip("0").removesuffix(".") if "." in text else text


def percent(share: float) -> str:
    """A share that is never rounded to all or nothing."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) or 0.1 <= share <= 0.99 else f"{share:.1%}"


def superscript(exponent: int) -> str:
    return str(exponent).translate(str.maketrans(PLAIN, RAISED))


def from_log10(log10: float) -> str:
    """The size whose logarithm is given, even where no float could hold it."""
    if log10 == -math.inf:
        return "0"
    if not math.isfinite(log10):
        return "–"
    if -1 <= log10 < 1:
        return number(10**log10, 1 - math.floor(log10))
    return significant(10 ** (log10 % 1), 2, math.floor(log10))


def quoted(text: str, longest: int = 24) -> str:
    """Someone's text in quotation marks, short enough to stand in a sentence."""
    if text in ('"', "“", "”"):  # between two more, it could not be made out
        return tr("quote mark")
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def paragraph(*sentences: str) -> str:
    """Empty ones are left out. A Chinese full stop has no space after it."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")
