"""What a whole PyTorch module tells beyond its weights: each layer's class and settings.

Its `forward` is code, and stays unknown. Only an `nn.Sequential` says what follows what.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from lstmsim.formats.importers.parts import USUAL_ACTIVATIONS, Hints, Part
from lstmsim.formats.pickles.objects import CLASS
from lstmsim.nn.activations import FunctionName
from lstmsim.nn.operations import Activate

Attributes = Mapping[str, Any]

_FUNCTIONS: dict[str, FunctionName] = {
    "ReLU": "relu",
    "Tanh": "tanh",
    "Sigmoid": "sigmoid",
    "LeakyReLU": "leaky_relu",
    "ELU": "elu",
    "SELU": "selu",
    "GELU": "gelu",
    "SiLU": "silu",
    "Mish": "mish",
    "Softplus": "softplus",
    "Softsign": "softsign",
    "Hardsigmoid": "hard_sigmoid_6",
}
_WITH_WEIGHTS = re.compile(r"(Lazy)?(Linear|LayerNorm|BatchNorm1d)|Embedding")
_IDLE = re.compile(r".*Dropout.*|Identity|Flatten|Sequential")
_SOFTMAX = ("Softmax", "LogSoftmax")


@dataclass(frozen=True)
class WholeModule:
    modules: Mapping[str, Attributes]
    """By path, in the order in which they were made. Empty for a state dict."""

    def find(self, name: str) -> Attributes:
        return self.modules.get(self._path(name), {})

    def _path(self, name: str) -> str:
        """A checkpoint's own keys may be missing from the start of a name."""
        if name in self.modules:
            return name
        paths = [path for path in self.modules if not name or path.endswith(f".{name}")]
        return min(paths, key=len, default="\0")

    def described(self, part: Part) -> Part:
        if not (module := self.find(part.name)):
            return part
        if not _has_known_weights(module):
            return part if _is_own_class(module) else Part(part.name, part.sizes)
        after = list(self._weightless_after(self._path(part.name)))
        activations = tuple(filter(None, (_activation(each) for each in after if each)))
        return replace(
            part,
            is_embedding=kind(module) == "Embedding",
            epsilon=float(module.get("eps", part.epsilon)),
            followed_by=activations if activations or None in after else None,
        )

    def _weightless_after(self, path: str) -> Iterator[Attributes | None]:
        """Its successors in an nn.Sequential, then None if one with weights ends them."""
        steps = self._sequence_of(path)
        for other in steps[steps.index(path) + 1 :]:
            if _has_known_weights(self.modules[other]):
                yield None
                return
            yield self.modules[other]

    def _sequence_of(self, path: str) -> list[str]:
        """The layers of the outermost nn.Sequential round a layer, or else the layer alone."""
        outer = path
        while outer and kind(self.modules.get(outer.rpartition(".")[0], {})) == "Sequential":
            outer = outer.rpartition(".")[0]
        inside = [each for each in self.modules if f"{each}.".startswith(f"{outer}.".lstrip("."))]
        return [each for each in inside if each == path or kind(self.modules[each]) != "Sequential"]

    def hints(self, parts: list[Part]) -> Hints:
        """The module's own activations come first among those that may be assumed."""
        own = {str(a.function): a for a in map(_activation, self.modules.values()) if a}
        own.pop("sigmoid", None)  # nearly always the output's
        activations: dict[str, Activate | None] = {**own, **USUAL_ACTIVATIONS, **own}
        in_front, unknown = Hints.activations_in_front, dict[str, str]()
        for path in (self._path(part.name) for part in parts if part.inputs):
            steps = self._sequence_of(path) if path in self.modules else [path]
            layers = [each for each in steps if not _IDLE.fullmatch(kind(self.find(each)))]
            unknown |= {each: kind(self.find(each)) for each in layers if self._is_unknown(each)}
            if layers and (first := _activation(self.find(layers[0]))):
                activations.setdefault(first.function, first)
                in_front = (first.function, *in_front)
        return Hints(
            activations=activations,
            activations_in_front=in_front,
            unknown_layers=tuple(f"{path} ({name})" for path, name in unknown.items()),
        )

    def _is_unknown(self, path: str) -> bool:
        module = self.find(path)
        known = _has_known_weights(module) or _activation(module) or kind(module) in _SOFTMAX
        return len(self._sequence_of(path)) > 1 and not known if module else False

    def likely_outputs(self) -> list[str]:
        kinds = {kind(module) for module in self.modules.values()}
        if kinds & set(_SOFTMAX):
            return ["next-token", "classes"]
        return ["probabilities"] if "Sigmoid" in kinds else []


def kind(module: Attributes) -> str:
    """PyTorch's name for its class. Anyone else's class keeps its whole path."""
    return re.sub(r"^torch\.nn\.modules\.\w+\.", "", str(module.get(CLASS, "")))


def _is_own_class(module: Attributes) -> bool:
    return "." in kind(module)


def _has_known_weights(module: Attributes) -> bool:
    has_weights = module.get("affine", True) and module.get("elementwise_affine", True)
    return bool(_WITH_WEIGHTS.fullmatch(kind(module)) and has_weights)


def _activation(module: Attributes) -> Activate | None:
    function = _FUNCTIONS.get(kind(module))
    if function is None or module.get("beta", 1) != 1:
        return None
    if module.get("approximate") == "tanh":
        return Activate("gelu_tanh")
    return Activate(function, float(module.get("negative_slope", module.get("alpha", 0))))
