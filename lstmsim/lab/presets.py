"""One-click experiments. A caption takes its numbers from the curves, and tests check it."""

from collections.abc import Sequence
from dataclasses import dataclass

from lstmsim.design import Design
from lstmsim.lab.curves import Curve, factor_text
from lstmsim.lab.settings import Lab, Page
from lstmsim.support.language import from_log10, phrase, tr

STEPS_BACK = 100
UNITS = 32


@dataclass(frozen=True)
class Preset:
    title: str
    caption: str
    """With {size1} and {factor1} for the first curve, and so on."""
    curves: tuple[Design, ...]
    page: Page = "curves"


def _rnn(gain: float) -> Design:
    return Design("rnn", UNITS, initialisation="orthogonal", gain=gain)


def _lstm(forget_bias: float) -> Design:
    return Design("lstm", UNITS, forget_bias=forget_bias)


BEFORE_AND_AFTER = "before-and-after"
PRESETS = {
    "rnn-vanishes": Preset(
        phrase("RNN vanishes"),
        phrase(
            "Each step back multiplies the RNN's gradient by about {factor1}, so after 100 steps "
            "{size1} of it is left. Orthogonal weights slow the fall but do not stop it: {size2}."
        ),
        (Design("rnn", UNITS), _rnn(1)),
    ),
    "rnn-explodes": Preset(
        phrase("RNN explodes"),
        phrase(
            "With its recurrent weights three times as large, each step back multiplies the "
            "RNN's gradient by about {factor1}. Over 100 steps it grows {size1} times."
        ),
        (_rnn(3), _rnn(1)),
        "exploding",
    ),
    "lstm-vanishes": Preset(
        phrase("LSTM with forget bias 0 vanishes too"),
        phrase(
            "With forget bias 0 the gates are about half open. With the paths through h, a step "
            "back multiplies the LSTM's gradient by about {factor1}. After 100 steps {size1} is "
            "left; in the RNN, {size2}."
        ),
        (_lstm(0), Design("rnn", UNITS)),
    ),
    "open-forget-gate": Preset(
        phrase("Open the forget gate"),
        phrase(
            "The more open the forget gate, the more survives 100 steps: {size3} with bias 0, "
            "{size2} with bias 1 and {size1} with bias 3."
        ),
        (_lstm(3), _lstm(1), _lstm(0)),
    ),
    "lstm-explodes": Preset(
        phrase("LSTM explodes too"),
        phrase(
            "Gates do not prevent an explosion. With large recurrent weights each step back "
            "multiplies the LSTM's gradient by about {factor1}: {size1} times in 100 steps."
        ),
        (Design("lstm", UNITS, initialisation="orthogonal", gain=8), _lstm(3)),
        "exploding",
    ),
    "simplified-vanishes": Preset(
        phrase("The simplified cell vanishes"),
        phrase(
            "With the same forget bias of 3, the simplified cell keeps {size1} of its gradient "
            "over 100 steps and the LSTM keeps {size2}. The simplified cell's outer tanh "
            "shrinks the gradient, and the LSTM's paths through h add to it."
        ),
        (Design("simplified", UNITS, forget_bias=3), _lstm(3)),
        "simplified",
    ),
    BEFORE_AND_AFTER: Preset(
        phrase("Before and after training"),
        phrase("Of the gradient at the loss, this much reaches {token}: {changes}."),
        (),
    ),
}


def settings_of(name: str) -> Lab:
    preset = PRESETS[name]
    steps = STEPS_BACK + 1 if preset.curves else 0
    return Lab(preset.page, curves=preset.curves, random_steps=steps, preset=name)


def preset_in_force(lab: Lab) -> Preset | None:
    """The chosen preset, unless something that its caption depends on has changed since."""
    if lab.preset not in PRESETS:
        return None
    own = settings_of(lab.preset)
    facts = "curves", "random_steps", "seeds", "measure", "relative"
    holds = all(getattr(lab, fact) == getattr(own, fact) for fact in facts)
    return PRESETS[lab.preset] if holds and lab.page in (own.page, "curves") else None


def filled(preset: Preset, curves: Sequence[Curve]) -> str:
    """The caption of a preset on random input, from its exact curves."""
    numbers: dict[str, object] = {}
    for index, curve in enumerate(curves, 1):
        numbers[f"size{index}"] = from_log10(curve.median[0])
        numbers[f"factor{index}"] = factor_text(curve.mean_factor() or 0).removeprefix("×")
    return tr(preset.caption, **numbers)
