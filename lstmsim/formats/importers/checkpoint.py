"""PyTorch's checkpoints and whole modules, from a file or from a running program."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lstmsim.formats import pickles
from lstmsim.formats.importers.findings import Findings, cannot_run, check_parts
from lstmsim.formats.importers.state_dict import read_mapping
from lstmsim.formats.pickles.objects import CLASS
from lstmsim.nn.stack import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

_NO_PART_OF_A_MODEL = re.compile(r"torch\.optim\.|torch\.nn\.modules\.loss\.")
_DEEPEST = 5


def read(path: Path, findings: Findings) -> Network:
    with pickles.opened(path) as saved:
        if isinstance(saved, list):
            saved = dict(enumerate(saved))
        if not isinstance(saved, dict) or not pickles.has_tensors(saved):
            kind = saved.get(CLASS) if isinstance(saved, dict) else type(saved).__name__
            raise InputError(
                tr(
                    "It holds no PyTorch weights, but a pickled {kind}.",
                    kind=quoted(str(kind or "dict"), 60),
                )
            )
        return read_object(saved, findings)


def read_object(source: Any, findings: Findings) -> Network:
    """Read a module, a state dict, or a checkpoint that holds some of either."""
    if not isinstance(source, Mapping) and not hasattr(source, "named_modules"):
        raise InputError(
            tr(
                "Give a model's name, a path, a PyTorch module or a state dict, not {kind}.",
                kind=type(source).__name__,
            )
        )
    findings.is_live = not isinstance(source, Mapping)
    return read_mapping(_with_state_dicts(source, findings), findings)


def _with_state_dicts(value: Any, findings: Findings, place: tuple[object, ...] = ()) -> Any:
    """The checkpoint with each whole module replaced by its state dict."""
    if hasattr(value, "named_modules"):
        modules = [
            (path, _attributes(module))
            for path, module in value.named_modules(remove_duplicate=False)
        ]
        return _described(modules, value.state_dict(), place, findings)
    if not isinstance(value, Mapping) or len(place) == _DEEPEST:
        return value
    if _NO_PART_OF_A_MODEL.match(str(value.get(CLASS))):
        return None
    if "_modules" in value:
        modules = list(_pickled_modules(value))
        tensors = {
            f"{path}.{name}".lstrip("."): tensor
            for path, module in modules
            for name, tensor in (module["_parameters"] | module["_buffers"]).items()
            if tensor is not None
        }
        return _described(modules, tensors, place, findings)
    return {key: _with_state_dicts(item, findings, (*place, key)) for key, item in value.items()}


def _attributes(module: Any) -> dict[str, Any]:
    kind = type(module)
    return {**vars(module), CLASS: f"{kind.__module__}.{kind.__name__}"}


def _pickled_modules(module: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    yield path, module
    for name, inner in module["_modules"].items():
        if inner is not None:
            yield from _pickled_modules(inner, f"{path}.{name}".lstrip("."))


def _described(
    modules: list[tuple[str, Any]],
    tensors: Mapping[str, Any],
    place: tuple[object, ...],
    findings: Findings,
) -> dict[str, Any]:
    """Note what only a whole module tells: its layers' settings, and attributes like `chars`."""
    check_parts(len(findings.modules) + len(modules))
    for path, module in modules:
        if ".quantized." in module[CLASS]:
            raise cannot_run(path or module[CLASS], tr("quantised weights"))
        findings.modules[".".join(map(str, (*place, path))).rstrip(".")] = module
    findings.extras.append({k: v for k, v in modules[0][1].items() if not str(k).startswith("_")})
    losses = tuple(f"{path}." for path, each in modules if _NO_PART_OF_A_MODEL.match(each[CLASS]))
    return {name: tensor for name, tensor in tensors.items() if not name.startswith(losses)}
