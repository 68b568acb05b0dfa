"""The operations outside the recurrent layers as lines of PyTorch, on x of (steps, batch, …)."""

from lstmsim.nn.attention import Attention
from lstmsim.nn.operations import (
    Activate,
    Chain,
    Dense,
    FinalStates,
    LayerNorm,
    MaxOverTime,
    MeanOverTime,
    Operation,
    Rescale,
)

FUNCTIONS = {
    "linear": "x",
    "softmax": "x.softmax(-1)",
    "sigmoid": "x.sigmoid()",
    "tanh": "x.tanh()",
    "relu": "x.relu()",
    "hard_sigmoid": "(x / 5 + 0.5).clamp(0, 1)",
    "hard_sigmoid_6": "(x / 6 + 0.5).clamp(0, 1)",
    "leaky_relu": "nn.functional.leaky_relu(x, {alpha})",
    "elu": "nn.functional.elu(x, {alpha})",
    "gelu_tanh": 'nn.functional.gelu(x, approximate="tanh")',
} | {
    name: f"nn.functional.{name}(x)"
    for name in ("selu", "gelu", "silu", "mish", "softplus", "softsign")
}


def modules(chain: Chain) -> list[str]:
    """The lines of `__init__`."""
    return [f"self.{name} = {_module(each)}" for name, each in chain.items() if each.tensors]


def calls(chain: Chain) -> list[str]:
    """The lines of `forward`."""
    return [line for name, each in chain.items() for line in _lines(name, each)]


def _lines(name: str, operation: Operation) -> list[str]:
    if not isinstance(operation, Attention):
        return [f"x = {_call(name, operation)}"]
    return [
        f'scores = torch.einsum("tbi,sbi->bts", x, self.{name}(x))',
        "later = torch.ones_like(scores[0], dtype=torch.bool).triu(1)",
        "weights = scores.masked_fill(later, -torch.inf).softmax(-1)",
        'x = torch.cat([x, torch.einsum("bts,sbi->tbi", weights, x)], -1)',
    ]


def _module(operation: Operation) -> str:
    match operation:
        case Dense(weight=weight):
            return f"nn.Linear{weight.shape[::-1]}"
        case Attention(weight=weight):
            return f"nn.Linear({len(weight)}, {len(weight)}, bias=False)"
        case LayerNorm(weight=weight, epsilon=epsilon):
            return f"nn.LayerNorm({len(weight)}, eps={epsilon})"
        case Rescale(weight=weight):
            empty = f"torch.empty({len(weight)})"
            return f'nn.ParameterDict({{"weight": {empty}, "bias": {empty}}})'
    raise TypeError(operation.kind)


def _call(name: str, operation: Operation) -> str:
    match operation:
        case Rescale():
            return f"x * self.{name}.weight + self.{name}.bias"
        case Activate(function=function, alpha=alpha):
            return FUNCTIONS[function].format(alpha=alpha)
        case MeanOverTime():
            return "x.cumsum(0) / torch.ones_like(x).cumsum(0)"
        case MaxOverTime():
            return "x.cummax(0).values"
        case FinalStates(forward_units=units):
            return f"torch.cat([x[-1:, :, :{units}], x[:1, :, {units}:]], -1)"
    return f"self.{name}(x)"
