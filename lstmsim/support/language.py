"""Words and numbers as people read them. The window plugs its translator in here."""

import math
import re
from collections.abc import Callable, Sequence

COUNTED = re.compile(r"(\{(\w+)[^{}]*\}[ a-z]+)\(s\)")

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


def number(value: float, decimals: int = 2) -> str:
    """A number at a glance, with a true minus sign."""
    if abs(value) >= 10_000:
        return f"{value:.{max(decimals, 2)}e}".replace("-", "−")
    return f"{value:z.{decimals}f}".replace("-", "−")


def short(value: float) -> str:
    """A number in at most five characters and a sign, for a narrow place."""
    if abs(value) >= 10_000:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e").replace("-", "−")
    return number(value, 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0)


def significant(value: float, digits: int) -> str:
    """A number to a few significant digits, written out where that is short."""
    if value and not 1e-4 <= abs(value) < 1e9:
        return f"{value:.{digits}g}".replace("-", "−")
    decimals = max(digits - 1 - math.floor(math.log10(abs(value) or 1)), 0)
    text = f"{value:z,.{decimals}f}".replace("-", "−")
    return text.rstrip("0").removesuffix(".") if decimals else text


def exact(value: float) -> str:
    """A number to six significant digits, for hovering."""
    return f"{value:z.6g}".replace("-", "−")


def percent(share: float) -> str:
    """A share that is never rounded to all or nothing."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) or 0.1 <= share <= 0.99 else f"{share:.1%}"


def superscript(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def from_log10(log10: float) -> str:
    """The size whose logarithm is given, even where no float could hold it."""
    if log10 == -math.inf:
        return "0"
    if not math.isfinite(log10):
        return "–"
    if -3 <= log10 < 4:
        return number(10**log10, max(0, 1 - math.floor(log10)))
    mantissa, carry = f"{10 ** (log10 % 1):.1e}".split("e")
    return f"{mantissa}×10{superscript(math.floor(log10) + int(carry))}"


def quoted(text: str, longest: int = 24) -> str:
    """Someone's text in quotation marks, short enough to stand in a sentence."""
    if text in ('"', "“", "”"):  # between two more, it could not be made out
        return tr("quote mark")
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")
