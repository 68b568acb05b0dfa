"""Gradients in decimal numbers, whose exponent has no practical limit.

It shares nothing with the engine but the weights: each operation records how to pass a
gradient back, as an automatic differentiator does, and nothing is ever rescaled.
"""

from decimal import Context, Decimal, localcontext

import numpy as np

exact = np.frompyfunc(Decimal, 1, 1)


class Node:
    """A vector, and for each vector that it came from, how a gradient returns there."""

    def __init__(self, tape, value, *sources):
        self.tape, self.value, self.sources, self.gradient = tape, value, sources, value * 0
        tape.append(self)

    def __add__(self, other):
        return Node(self.tape, self.value + other.value, (self, np.positive), (other, np.positive))

    def __mul__(self, other):
        a, b = self.value, other.value
        return Node(self.tape, a * b, (self, b.__mul__), (other, a.__mul__))

    def linear(self, matrix, bias=0):
        return Node(self.tape, matrix @ self.value + bias, (self, matrix.T.__matmul__))

    def sigmoid(self, sign=1):
        power = np.exp(-sign * self.value)
        slope = sign * power / (1 + power) ** 2
        return Node(self.tape, 1 / (1 + power), (self, slope.__mul__))

    def tanh(self):
        power = np.exp(-2 * self.value)
        slope = 4 * power / (1 + power) ** 2
        return Node(self.tape, (1 - power) / (1 + power), (self, slope.__mul__))


def _rnn(sums, h, c):
    ((from_x, from_h),) = sums
    return {"hidden": (from_x + from_h).tanh()}


def _gru(sums, h, c):
    reset, update = (from_x + from_h for from_x, from_h in sums[:2])
    candidate = (sums[2][0] + reset.sigmoid() * sums[2][1]).tanh()
    return {"hidden": update.sigmoid() * h + update.sigmoid(-1) * candidate}


def _lstm(sums, h, c):
    i, f, g, o = (from_x + from_h for from_x, from_h in sums)
    forget = f.sigmoid()
    c = forget * c + i.sigmoid() * g.tanh()
    return {"hidden": o.sigmoid() * c.tanh(), "cell": c, "forget": forget}


def _read(layer, tape, parts):
    """Each step's vectors in reading order. A step's input is a list of vectors, side by side."""
    weights = layer.input_weights, layer.hidden_weights, layer.input_bias, layer.hidden_bias
    blocks = list(zip(*(np.split(exact(w), len(layer.blocks)) for w in weights), strict=True))
    step = {"rnn": _rnn, "gru": _gru, "lstm": _lstm}[layer.name]
    h = c = Node(tape, exact(np.zeros(layer.units)))
    for first, *second in parts[::-1] if layer.reverse else parts:
        width, sums = len(first.value), []
        for by_x, by_h, x_bias, h_bias in blocks:
            from_x = first.linear(by_x[:, :width], x_bias)
            from_x = sum((other.linear(by_x[:, width:]) for other in second), from_x)
            sums.append((from_x, h.linear(by_h, h_bias)))
        found = step(sums, h, c)
        h, c = found["hidden"], found.get("cell")
        yield found


def _log10_norms(vectors):
    squares = (vector @ vector for vector in vectors)
    sizes = [
        s.adjusted() + np.log10(float(s.scaleb(-s.adjusted()))) if s else -np.inf for s in squares
    ]
    return np.array(sizes) / 2


def reference_curves(network, inputs, step):
    """Each layer's curves and the input's, for the sum of the top hidden states at `step`."""
    with localcontext(Context(prec=19, Emin=-(10**9), Emax=10**9)):
        tape, layers = [], []
        below = first = [[Node(tape, x)] for x in exact(inputs[..., 0])]
        for level in network.levels:
            read = [
                list(_read(layer, tape, below))[:: -1 if layer.reverse else 1] for layer in level
            ]
            below = [[found["hidden"] for found in both] for both in zip(*read, strict=True)]
            layers += read
        for node in below[step]:
            node.gradient = node.gradient + 1
        for node in reversed(tape):
            for source, back in node.sources:
                source.gradient = source.gradient + back(node.gradient)
        curves = [_curves(*pair, step) for pair in zip(network.layers, layers, strict=True)]
        return curves, _log10_norms(x.gradient for (x,) in first)


def _curves(layer, steps, step):
    names = [name for name in ("hidden", "cell") if name in steps[0]]
    curves = {name: _log10_norms(found[name].gradient for found in steps) for name in names}
    if "cell" in curves:
        carried = steps[step]["cell"].gradient
        direct = [carried * 0] * len(steps)
        for t in range(step, len(steps)) if layer.reverse else range(step, -1, -1):
            direct[t], carried = carried, carried * steps[t]["forget"].value
        curves["direct"] = _log10_norms(direct)
    return curves
