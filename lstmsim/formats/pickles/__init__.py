"""Pickles, read as data. Nothing that a pickle names is imported or called."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path

from lstmsim.formats.files import check_size
from lstmsim.formats.model_file import damaged
from lstmsim.formats.pickles.machine import load
from lstmsim.formats.pickles.objects import CLASS, Budget, Pickled, as_data
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

__all__ = ["CLASS", "Budget", "Pickled", "as_data", "load"]

MAX_BYTES = 200_000_000
SUFFIXES = (".pkl", ".pickle", ".joblib", ".p", ".save", ".sav", ".gz")

# joblib's `compress`, by the bytes that each method starts with.
_UNPACKERS: dict[tuple[bytes, ...], Callable[[bytes, int], bytes]] = {
    (b"x\x01", b"x^", b"x\x9c", b"x\xda"): lambda raw, n: zlib.decompressobj().decompress(raw, n),
    (b"\x1f\x8b",): lambda raw, n: gzip.GzipFile(fileobj=io.BytesIO(raw)).read(n),
    (b"BZh",): lambda raw, n: bz2.BZ2Decompressor().decompress(raw, n),
    (b"\xfd7zXZ",): lambda raw, n: lzma.LZMADecompressor(memlimit=MAX_BYTES).decompress(raw, n),
}


def is_pickle(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2)
    # A pickle from Python 2, or a compressed one, has no first bytes of its own.
    return start in (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5") or path.suffix.lower() in SUFFIXES


def read(path: Path) -> object:
    """What `pickle.dump` or `joblib.dump` wrote, as `as_data` gives it."""
    check_size(path, MAX_BYTES)
    with path.open("rb") as file:
        content = file.read(MAX_BYTES)
    try:
        for starts, unpack in _UNPACKERS.items():
            if content.startswith(starts):
                content = unpack(content, MAX_BYTES + 1)
        check_unpacked(len(content))
        return as_data(load(io.BytesIO(content), Budget()))
    except InputError:
        raise
    except Exception as error:  # a broken pickle can put any value in any place
        raise damaged(error) from error


def check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr("Unpacked, it passes the limit of {most:,} MB.", most=MAX_BYTES // 10**6)
        )
