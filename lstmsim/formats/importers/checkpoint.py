"""Files that `torch.save` wrote, read without PyTorch.

Each is a pickle in which a tensor is a view of a storage. The storages are the other members of
a zip archive or, before PyTorch 1.6, follow the pickle.
"""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from lstmsim.formats import pickles
from lstmsim.formats.pickles import Budget, Pickled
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
class Tensor:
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


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """What the file holds, as `pickles.as_data` gives it, with a `Tensor` for each tensor."""
    with path.open("rb") as file:
        zipped = file.read(2) == b"PK"
    budget = Budget()
    with zipfile.ZipFile(path) if zipped else nullcontext() as archive:
        if archive:
            saved = _from_archive(archive, budget)
        else:
            saved = _from_stream(path.read_bytes(), budget)
        yield pickles.as_data(saved, partial(_tensor, budget=budget))


def _from_archive(archive: zipfile.ZipFile, budget: Budget) -> Any:
    members = {member.filename.partition("/")[2]: member for member in archive.infolist()}
    pickles.check_unpacked(members["data.pkl"].file_size)
    if "byteorder" in members and archive.open(members["byteorder"]).read(3) == b"big":
        raise ValueError("big-endian")
    # On a GPU, all of a recurrent module's tensors share one storage.
    read = lru_cache(maxsize=1)(archive.read)

    def storage(key: tuple[Any, Pickled, str]) -> Storage:
        member = members["data/" + key[2]]
        return Storage(_dtype(key[1]), member.file_size, lambda: read(member))

    with archive.open(members["data.pkl"]) as file:
        return pickles.load(BytesIO(file.read(pickles.MAX_BYTES)), budget, storage)


def _from_stream(content: bytes, budget: Budget) -> Any:
    stream = BytesIO(content)
    budget.spend(len(content) // 1000)
    first = pickles.load(stream, budget)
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

    _version, _system, saved, names = (pickles.load(stream, budget, storage) for _ in range(4))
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


def _tensor(found: Pickled, budget: Budget) -> Tensor | None:
    budget.spend(1)
    if not found.name.startswith("torch."):
        return None
    match found.name.rpartition(".")[2], found.arguments:
        case name, [Pickled() as inner, *_] if "parameter" in name.lower():
            return _tensor(inner, budget)
        case "_rebuild_from_type_v2", [Pickled(name=name), _, arguments, *_]:
            return _tensor(Pickled(name, arguments), budget)
        case name, [source, offset, tuple(shape), tuple(strides), *_] if "tensor" in name:
            return Tensor(_storage(source, budget), offset, shape, strides)
    return None


def _storage(source: object, budget: Budget) -> Storage:
    match source:
        case Pickled(name="torch.storage._load_from_bytes", arguments=[bytes(content)]):
            source = _from_stream(content, budget)
    if not isinstance(source, Storage):
        raise ValueError("a tensor has no storage")
    return source
