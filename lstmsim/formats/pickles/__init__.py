"""Pickles, read as data. Nothing that a pickle names is imported or called."""

import bz2
import gzip
import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any

from lstmsim.formats.files import check_size
from lstmsim.formats.model_file import damaged
from lstmsim.formats.pickles import pytorch
from lstmsim.formats.pickles.objects import MAX_BYTES, Budget, as_data, check_unpacked
from lstmsim.support.errors import InputError

SUFFIXES = (".pkl", ".pickle", ".joblib", ".p", ".save", ".sav", ".gz")

_lzma = partial(lzma.LZMADecompressor, memlimit=MAX_BYTES)
# joblib's `compress`, by the bytes that each method starts with.
_UNPACKERS: dict[tuple[bytes, ...], Callable[[bytes, int], bytes]] = {
    (b"x\x01", b"x^", b"x\x9c", b"x\xda"): lambda raw, n: zlib.decompressobj().decompress(raw, n),
    (b"\x1f\x8b",): lambda raw, n: gzip.GzipFile(fileobj=BytesIO(raw)).read(n),
    (b"BZh",): lambda raw, n: bz2.BZ2Decompressor().decompress(raw, n),
    (b"\xfd7zXZ", b"]\0\0"): lambda raw, n: _lzma().decompress(raw, n),
}
_STARTS = (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5", *chain(*_UNPACKERS))


def is_bare(path: Path) -> bool:
    """Whether it starts as a pickle does, compressed or not. PyTorch puts its own in a zip."""
    with path.open("rb") as file:
        start = file.read(9)
    return start.startswith(_STARTS) and start[5:] != b"\0\0\0{"  # safetensors starts with a size


def is_pickle(path: Path) -> bool:
    # A pickle from Python 2 is known only by its name.
    return is_bare(path) or zipfile.is_zipfile(path) or path.suffix.lower() in SUFFIXES


def read(path: Path) -> Any:
    """What a file holds besides tensors. Callers share the result, and must not change it."""
    check_size(path, MAX_BYTES)
    with path.open("rb") as file:
        return _read(path, hashlib.sha256(file.read(path.stat().st_size)).digest())


@lru_cache(maxsize=2)
def _read(path: Path, digest: bytes) -> Any:
    """A large tokenizer takes seconds, and is read again at each change of an assumption."""
    with opened(path) as data:
        return data


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """What `pickle.dump`, `joblib.dump` or `torch.save` wrote, as `objects.as_data` gives it.

    Tensors can be read while it is open.
    """
    budget = Budget()
    with path.open("rb") as file, ExitStack() as closing:
        try:
            if file.peek(2).startswith(b"PK"):
                saved = pytorch.from_archive(closing.enter_context(zipfile.ZipFile(file)), budget)
            else:
                saved = pytorch.from_bytes(_unpacked(file.read(path.stat().st_size)), budget)
            data = as_data(saved, partial(pytorch.tensor, budget=budget))
        except InputError:
            raise
        except Exception as error:  # a broken pickle can put any value in any place
            raise damaged(error) from error
        yield data


def has_tensors(data: object) -> bool:
    if isinstance(data, dict | list):
        return any(map(has_tensors, data.values() if isinstance(data, dict) else data))
    return isinstance(data, pytorch.StorageView)


def _unpacked(content: bytes) -> bytes:
    for starts, unpack in _UNPACKERS.items():
        if content.startswith(starts):
            check_unpacked(len(content := unpack(content, MAX_BYTES + 1)))
            break
    return content
