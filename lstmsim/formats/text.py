"""Text files, as editors and spreadsheets save them."""

from pathlib import Path

import chardet

from lstmsim.formats.files import check_size, naming
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

MAX_BYTES = 20_000_000
# What English and Chinese systems save. Among more encodings, a table of digits is often mistaken.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")


def read_text(path: Path) -> str:
    with naming(path):
        check_size(path, MAX_BYTES)
        with path.open("rb") as file:
            content = file.read(MAX_BYTES)  # a pipe or a device has no size to check
        found = chardet.detect(
            content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS, compat_names=False
        )
        try:
            text = content.decode(found["encoding"] or "")  # binary data has no encoding
        except (UnicodeDecodeError, LookupError) as error:
            raise InputError(
                tr("The file is not readable as text. Save it as UTF-8 text or CSV.")
            ) from error
        if not text.strip():
            raise InputError(tr("The file is empty."))
        return text.replace("\r\n", "\n").replace("\r", "\n")
