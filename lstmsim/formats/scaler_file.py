"""scikit-learn's scalers, as the offset and the scale that they apply."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lstmsim.formats import pickles
from lstmsim.formats.files import naming
from lstmsim.formats.model_file import damaged
from lstmsim.formats.pickles.objects import CLASS
from lstmsim.model.readers import Numbers
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

KINDS = ("MinMaxScaler", "StandardScaler", "RobustScaler", "MaxAbsScaler")


def read(source: object) -> Numbers:
    """The reader that scales as a scaler does, which is given as an object or as its file."""
    if not isinstance(source, str | Path):
        return from_data(source if isinstance(source, Mapping) else _attributes(source))
    with naming(path := Path(source)):
        return from_data(pickles.read(path) if pickles.is_pickle(path) else None)


def from_data(data: object) -> Numbers:
    found = list(within(data))
    if not found:
        raise InputError(
            tr(
                "It holds no scaler that lstmsim reads. It reads: {kinds}.",
                kinds=", ".join(KINDS),
            )
        )
    if len(found) > 1:
        raise InputError(tr("It holds several scalers. Save each in a file of its own."))
    if "scale_" not in found[0]:
        raise InputError(tr("The scaler was saved before it was fitted."))
    if found[0].get("clip"):
        raise InputError(tr("The scaler clips its values, which lstmsim does not."))
    try:
        return _reader(found[0])
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise damaged(error) from error


def within(data: object, depth: int = 2) -> Iterator[Mapping[str, Any]]:
    """The scaler itself, or those in a dictionary such as a checkpoint."""
    if isinstance(data, Mapping) and _kind(data) in KINDS:
        yield data
    elif isinstance(data, Mapping) and depth and not str(data.get(CLASS)).startswith("sklearn"):
        for value in data.values():
            yield from within(value, depth - 1)


def is_scaler(value: object) -> bool:
    return (_kind(value) if isinstance(value, Mapping) else type(value).__name__) in KINDS


def _attributes(scaler: object) -> dict[str, Any]:
    return getattr(scaler, "__dict__", {}) | {CLASS: type(scaler).__name__}


def _kind(scaler: Mapping[str, Any]) -> str:
    return str(scaler.get(CLASS)).rpartition(".")[2]


@np.errstate(all="ignore")
def _reader(scaler: Mapping[str, Any]) -> Numbers:
    def values(name: str, default: float) -> Any:
        return np.array([default] if scaler.get(name) is None else scaler[name], float).ravel()

    scale = values("scale_", 1)
    if _kind(scaler) == "MinMaxScaler":  # it computes x · scale_ + min_
        offset, scale = -values("min_", 0) / scale, 1 / scale
    else:
        offset = values("mean_", 0) if scaler.get("with_mean") else values("center_", 0)
    offset, scale = np.broadcast_arrays(offset, scale)
    if not (len(scale) and np.isfinite((offset, scale)).all()):
        raise ValueError("NaN")
    columns = tuple(map(str, scaler.get("feature_names_in_", ())))
    named = columns if len(columns) == len(scale) else ()
    # The last digits are only the noise of dividing, and these numbers are shown.
    offset, scale = (tuple(float(f"{value:z.15g}") for value in each) for each in (offset, scale))
    return Numbers(len(scale), offset, scale, named)
