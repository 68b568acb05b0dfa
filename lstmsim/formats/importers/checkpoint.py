"""Files that `torch.save` wrote. They are pickles, so only PyTorch's safe reader opens them."""

import pickle
import re
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lstmsim.errors import InputError
from lstmsim.formats.importers.findings import Findings, listed
from lstmsim.formats.importers.state_dict import read_mapping
from lstmsim.language import tr
from lstmsim.network import Network

# Checkpoints often carry their settings, best score and scaler in these. None is imported or called.
_SKIPPED = ("argparse.", "datetime.", "numpy.", "pathlib.", "sklearn.")


class _Skipped:
    """Stands in for an object of a checkpoint that has nothing to do with the weights."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        pass


def read(path: Path, findings: Findings) -> Network:
    checkpoint = _unpickle(path)
    if isinstance(checkpoint, list | tuple):
        checkpoint = dict(enumerate(checkpoint))
    if not isinstance(checkpoint, Mapping):
        raise InputError(tr("It holds no state dict. Save model.state_dict() instead."))
    return read_mapping(checkpoint, findings)


def _unpickle(path: Path) -> Any:
    try:
        import torch
    except ImportError as error:
        raise InputError(
            tr(
                "Reading this file needs PyTorch. Install it with {command}, "
                "or save the state dict as .safetensors.",
                command='pip install "torch>=2.6"',
            )
        ) from error
    zipped = zipfile.is_zipfile(path)
    unsafe = sorted(torch.serialization.get_unsafe_globals_in_checkpoint(path)) if zipped else []
    if code := [name for name in unsafe if not name.startswith(_SKIPPED)]:
        raise _holds_code(code)
    stand_ins = [(type("Skipped", (_Skipped,), {}), name) for name in unsafe]
    try:
        with (
            torch.serialization.safe_globals(stand_ins),
            warnings.catch_warnings(action="ignore"),
        ):
            return torch.load(path, map_location="cpu", weights_only=True, mmap=zipped)
    except pickle.UnpicklingError as error:
        if code := re.findall(r"GLOBAL (\S+)", str(error)):
            raise _holds_code(code) from error
        raise InputError(
            tr("PyTorch's safe reader refuses it. Save model.state_dict() alone with torch.save.")
        ) from error


def _holds_code(names: list[str]) -> InputError:
    return InputError(
        tr(
            "It holds a whole module or other pickled objects ({names}), and loading those would "
            "run code. Save only the weights: torch.save(model.state_dict(), path).",
            names=listed(names, 3),
        )
    )
