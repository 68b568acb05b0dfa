"""Text files, as editors and spreadsheets save them."""

import io
from pathlib import Path
from typing import NamedTuple

from lstmsim.formats.files import check_size, naming
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

MAX_BYTES = 20_000_000
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16"),
    *("gb18030", "big5", "cp932", "cp949", "cp1251", "cp1252"),
)


class Decoded(NamedTuple):
    text: str
    """Its lines end in \\n."""
    encoding: str


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    with naming(path):
        check_size(path, most_bytes)
        with path.open("rb") as file:
            text = decode(file.read(most_bytes)).text  # a pipe or a device has no size to check
        if not text or text.isspace():
            raise InputError(tr("The file is empty."))
        return text


def decode(content: bytes) -> Decoded:
    import chardet

    # Lines of plain ASCII say nothing of the encoding, and would drown a short header that does.
    lines = io.TextIOWrapper(io.BytesIO(content), "latin-1")  # one character for each byte
    telling = "".join(line for line in lines if not line.isascii()).strip("\n").encode("latin-1")
    found = chardet.detect(telling or content, include_encodings=ENCODINGS, compat_names=False)
    encoding = found["encoding"] or ""  # binary data has none
    try:
        text = content.decode(encoding)
    except (UnicodeDecodeError, LookupError) as error:
        raise InputError(
            tr("The file is not readable as text. Save it as UTF-8 text or CSV.")
        ) from error
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)
