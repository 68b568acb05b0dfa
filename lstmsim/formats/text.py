"""Text files, as editors and spreadsheets save them."""

from pathlib import Path

import charset_normalizer

from lstmsim.errors import InputError
from lstmsim.formats.files import check_size, naming
from lstmsim.language import tr

MAX_BYTES = 20_000_000
# What English and Chinese systems save. Among all encodings, a short text is often mistaken.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def read_text(path: Path) -> str:
    with naming(path):
        check_size(path, MAX_BYTES)
        with path.open("rb") as file:
            content = file.read(MAX_BYTES)  # a pipe or a device has no size to check
        found = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS).best()
        if found is None:
            raise InputError(tr("The file is not readable as text. Save it as UTF-8 text or CSV."))
        text = str(found).replace("\r\n", "\n").replace("\r", "\n")
        if not text.strip():
            raise InputError(tr("The file is empty."))
        return text
