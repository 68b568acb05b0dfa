"""Putting text into a file's bytes, in its own encoding and with its own line ends."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress

from lstmsim.formats.text import decode
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


def spliced(content: bytes, start: int, stop: int, spellings: Iterable[str]) -> bytes:
    """`content`, with characters `start` to `stop` of its text replaced.

    The first spelling that reads back is used: an old encoding may lack a character, or be taken
    for another encoding once the text is in.
    """
    text, encoding = decode(content)
    byte_order = "utf-16-be" if content.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    own = {"ascii": "utf-8", "utf-8-sig": "utf-8", "utf-16": byte_order}.get(encoding, encoding)
    raw = content.decode(encoding)
    line_ends = re.findall("\r\n?|\n", raw)

    def offset(position: int) -> int:
        position += line_ends[: text.count("\n", 0, position)].count("\r\n")
        return len(content) - len(raw[position:].encode(own))

    for spelling in spellings:
        middle = spelling.replace("\n", line_ends[0] if line_ends else "\n").encode(own, "replace")
        changed = content[: offset(start)] + middle + content[offset(stop) :]
        with suppress(InputError):
            if decode(changed).text == text[:start] + spelling + text[stop:]:
                return changed
    raise InputError(tr("The file is not readable as text. Save it as UTF-8 text or CSV."))
