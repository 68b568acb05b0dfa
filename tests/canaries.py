"""Files of data in which each row can be recognised, and a search for them in what is saved."""

import re
import zipfile

import numpy as np

WORDS = [
    f"{a}{b}{c}" for a in ("zu", "ko", "mi", "ra") for b in "lnrtv" for c in ("ax", "oq", "ej")
]
_PICKED = np.random.default_rng(0).choice(WORDS, (60, 5))
ROWS = [" ".join(row) for row in _PICKED]
VALUES = np.random.default_rng(1).integers(10**7, 10**8, 60) / 1000
DAYS = [str(day) for day in np.datetime64("1871-03-01") + np.arange(60)]
ONCE = " ".join(np.random.default_rng(2).permutation(WORDS))
"""No word comes twice, so a vocabulary in the order of the text would be the text."""

KINDS = {
    "characters": ("\n".join(ROWS), {}),
    "words": (ONCE, {"read": "words"}),
    "lines": ("\n".join(ROWS), {"lines": True}),
    "labelled": (
        "text,label\n" + "\n".join(f"{row},{'ab'[n % 2]}" for n, row in enumerate(ROWS)),
        {"label": "label"},
    ),
    "series": ("day,level\n" + "\n".join(map("{},{}".format, DAYS, VALUES)), {}),
}


def write_data(folder, kind):
    content, options = KINDS[kind]
    path = folder / ("patients.csv" if kind in ("labelled", "series") else "patients.txt")
    path.write_text(content)
    return path, options


def found_in(path):
    """Three words in a row, however they are parted; a value, as text or as bytes; a date."""
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    letters = re.sub(rb"[^a-z]", b"", content)
    texts = [text.split() for text in (*ROWS, ONCE)]
    triples = (words[n : n + 3] for words in texts for n in range(len(words) - 2))
    # A vocabulary lists equally common words alphabetically, so it can hold such a run by chance.
    runs = ("".join(triple).encode() for triple in triples if triple != sorted(triple))
    numbers = [*(str(v).encode() for v in (*VALUES, *DAYS)), *(v.tobytes() for v in VALUES)]
    return [run for run in runs if run in letters] + [n for n in numbers if n in content]
