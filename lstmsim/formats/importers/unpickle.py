"""PyTorch's safe reader, with plain Python and NumPy values as its result.

Importing PyTorch stops every thread for a second or more, so this file also runs as a program,
`python unpickle.py CHECKPOINT RESULT`. For that it imports nothing of lstmsim.
"""

import pickle
import re
import sys
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal

Outcome = tuple[Literal["read", "code", "refused", "damaged"], Any]

_TRAINING_STATE = re.compile(r"optim|^opt$|sched|scaler|rng|callbacks|loops", re.IGNORECASE)
DEEPEST = 5
_MOST_VALUES = 500_000_000
_MOST_ENTRIES = 5_000_000

# Checkpoints often carry settings, scores and a scaler in these. None is imported or called.
_SKIPPED = ("argparse.", "datetime.", "numpy.", "pathlib.", "sklearn.")


class _Skipped:
    """Stands in for an object of a checkpoint that has nothing to do with the weights."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        pass


def unpickle(path: Path) -> Outcome:
    """The checkpoint, or the names of the code that it would run, or why it cannot be read."""
    import torch

    try:
        zipped = zipfile.is_zipfile(path)
        unsafe = torch.serialization.get_unsafe_globals_in_checkpoint(path) if zipped else []
        if code := sorted(name for name in unsafe if not name.startswith(_SKIPPED)):
            return "code", code
        stand_ins = [(type("Skipped", (_Skipped,), {}), name) for name in unsafe]
        with torch.serialization.safe_globals(stand_ins), warnings.catch_warnings(action="ignore"):
            checkpoint = torch.load(path, map_location="cpu", weights_only=True, mmap=zipped)
        if isinstance(checkpoint, list | tuple):
            checkpoint = dict(enumerate(checkpoint))
        return "read", _plain(checkpoint)
    except pickle.UnpicklingError as error:
        code = re.findall(r"GLOBAL (\S+)", str(error))
        return "code" if code else "refused", code
    except Exception as error:  # a broken pickle can fail in any way
        return "damaged", str(error)


def to_numpy(tensor: Any) -> Any:
    import ml_dtypes

    tensor = tensor.detach().cpu()
    if str(tensor.dtype) == "torch.bfloat16":
        return tensor.float().numpy().astype(ml_dtypes.bfloat16)
    return tensor.numpy()


def _plain(checkpoint: object) -> object:
    """Only what a model or a vocabulary could be made of."""
    values = entries = 0

    def convert(value: Any, depth: int) -> object:
        nonlocal values, entries
        entries += len(value) if isinstance(value, list | tuple) else 1
        if entries > _MOST_ENTRIES:
            raise ValueError("too many entries")
        if isinstance(value, Mapping) and depth <= DEEPEST:
            return {
                key: convert(item, depth + 1)
                for key, item in value.items()
                if isinstance(key, str | int) and not is_training_state(key, item)
            }
        if hasattr(value, "detach"):
            # A view can declare far more values than its file holds. The limit will name it.
            if value.is_quantized or values + value.numel() > _MOST_VALUES:
                return SimpleNamespace(shape=tuple(value.shape))
            values += value.numel()
            return to_numpy(value).copy()
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return list(value)
        return value if isinstance(value, str | int) else None

    return convert(checkpoint, 0)


def is_training_state(key: object, value: object) -> bool:
    return isinstance(value, Mapping) and bool(_TRAINING_STATE.search(str(key)))


if __name__ == "__main__":
    with Path(sys.argv[2]).open("wb") as result:
        pickle.dump(unpickle(Path(sys.argv[1])), result)
