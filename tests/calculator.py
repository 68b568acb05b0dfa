"""What a reader makes of written arithmetic, without the app's own parser."""

import re
import unicodedata


def as_python(text):
    """2.5×10⁻⁴ becomes 2.5e-4, and 10³ becomes 1e3."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    text = re.sub(r"(×)?10([⁻⁰¹²³⁴-⁹]+)", _exponent, text)
    return text.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "\u2007": ""}))


def _exponent(found):
    return ("e" if found[1] else "1e") + unicodedata.normalize("NFKC", found[2])
