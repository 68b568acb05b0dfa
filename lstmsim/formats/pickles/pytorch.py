"""Files that `torch.save` wrote, read without PyTorch.

Each is a pickle in which a tensor is a view of a storage. The storages are the other members of
a zip archive or, before PyTorch 1.6, follow the pickle.
"""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

import numpy as np

from lstmsim.formats.pickles.machine import load
from lstmsim.formats.pickles.objects import MAX_BYTES, Budget, Pickled, check_unpacked
from lstmsim.support.arrays import Array

_MAGIC_NUMBER = 0x1950A86A20F9469CFC6C
_STORAGES = {
    "Double": "float64",
    "Float": "float32",
    "Half": "float16",
    "BFloat16": "bfloat16",
    "Long": "int64",
    "Int": "int32",
    "Short": "int16",
    "Char": "int8",
    "Bool": "bool",
    "ComplexFloat": "complex64",
    "ComplexDouble": "complex128",
    "QInt8": "int8",
    "QInt32": "int32",
}


@dataclass(frozen=True, eq=False)
class Storage:
    dtype: np.dtype[Any]
    size: int
    """In bytes."""
    read: Callable[[], bytes]


@dataclass(frozen=True, eq=False)
class StorageView:
    """Its values stay in the file until `np.asarray` asks for them."""

    storage: Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    def __post_init__(self) -> None:
        numbers = (self.offset, *self.shape[:33], *self.strides[:33])
        if len(self.shape) > 32 or not all(type(n) is int and 0 <= n < 2**63 for n in numbers):
            raise ValueError("a tensor's shape is not valid")
        steps = zip(self.shape, self.strides, strict=True)
        last = self.offset + sum((size - 1) * stride for size, stride in steps)
        if 0 not in self.shape and (last + 1) * self.storage.dtype.itemsize > self.storage.size:
            raise ValueError("a tensor reaches past its storage")

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Array:
        kind, size = self.storage.dtype, self.storage.dtype.itemsize
        strides = [stride * size for stride in self.strides]
        return np.ndarray(self.shape, kind, self.storage.read(), self.offset * size, strides)


def from_archive(archive: zipfile.ZipFile, budget: Budget) -> Any:
    members = {member.filename.partition("/")[2]: member for member in archive.infolist()}
    check_unpacked(members["data.pkl"].file_size)
    if "byteorder" in members and archive.open(members["byteorder"]).read(3) == b"big":
        raise ValueError("big-endian")
    # On a GPU, all of a recurrent module's tensors share one storage.
    read = lru_cache(maxsize=1)(archive.read)

    def storage(key: tuple[Any, Pickled, str]) -> Storage:
        member = members["data/" + key[2]]
        return Storage(_dtype(key[1]), member.file_size, lambda: read(member))

    with archive.open(members["data.pkl"]) as file:
        return load(BytesIO(file.read(MAX_BYTES)), budget, storage)


def from_bytes(content: bytes, budget: Budget) -> Any:
    stream = BytesIO(content)
    budget.spend(len(content) // 1000)
    first = load(stream, budget)
    if first != _MAGIC_NUMBER:
        return first  # from `pickle.dump`, which keeps each storage inside
    storages: dict[str, Storage] = {}
    starts: dict[str, int] = {}

    def read(name: str) -> bytes:
        return content[starts[name] : starts[name] + storages[name].size]

    def storage(key: tuple[Any, ...]) -> object:
        match key:
            case "module", named, *_:  # with its source code, which is of no use here
                return named
            case "storage", Pickled() as kind, str(name), _, int(count), None if count >= 0:
                size = count * _dtype(kind).itemsize
                found = Storage(_dtype(kind), size, partial(read, name))
                return storages.setdefault(name, found)
        raise ValueError("a storage of an unknown kind")

    _version, _system, saved, names = (load(stream, budget, storage) for _ in range(4))
    position = stream.tell()
    for name in names:
        if isinstance(name, str):
            starts[name] = position + 8  # behind its length
            position = starts[name] + storages[name].size
    if position > len(content):
        raise ValueError("the weights end early")
    return saved


def _dtype(storage: Pickled) -> np.dtype[Any]:
    import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.

    kind = storage.name.rpartition(".")[2].removesuffix("Storage")
    return np.dtype(_STORAGES.get(kind, "uint8"))


def tensor(found: Pickled, budget: Budget) -> StorageView | None:
    budget.spend(1)
    if not found.name.startswith("torch."):
        return None
    match found.name.rpartition(".")[2], found.arguments:
        case name, [Pickled() as inner, *_] if "parameter" in name.lower():
            return tensor(inner, budget)
        case "_rebuild_from_type_v2", [Pickled(name=name), _, arguments, *_]:
            return tensor(Pickled(name, arguments), budget)
        case name, [source, offset, tuple(shape), tuple(strides), *_] if "tensor" in name:
            return StorageView(_storage(source, budget), offset, shape, strides)
    return None


def _storage(source: object, budget: Budget) -> Storage:
    match source:
        case Pickled(name="torch.storage._load_from_bytes", arguments=[bytes(content)]):
            source = from_bytes(content, budget)
    if not isinstance(source, Storage):
        raise ValueError("a tensor has no storage")
    return source
