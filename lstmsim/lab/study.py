"""Everything that the Gradients view shows. Each part is computed when it is first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from lstmsim.cells import described
from lstmsim.design import Design
from lstmsim.lab import presets
from lstmsim.lab.comparison import Comparison
from lstmsim.lab.curves import Curve
from lstmsim.lab.ensembles import Problem, run_seeds, seed_curves
from lstmsim.lab.settings import MAX_GAIN, MAX_UNITS, Lab
from lstmsim.lab.spectrum import Spectrum, spectrum_of
from lstmsim.lab.surface import Points, points_of
from lstmsim.lab.terms import Terms, terms_of
from lstmsim.model.legend import legend
from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import from_log10, quoted, tr
from lstmsim.what_if.deciding_unit import deciding_unit

USUAL = (
    Design("lstm", forget_bias=3.0),
    Design("gru", forget_bias=3.0),
    Design("rnn", initialisation="orthogonal"),
)
"""The untrained models that are drawn by default. The first is also drawn with forget bias 0."""
SIMPLIFIED = Design("simplified", forget_bias=3)
SHOWN_WHOLE = 60
TINT_POWERS = 6
"""A token's tint fades out over this many powers of ten."""


@dataclass(frozen=True, eq=False)
class Study:
    """Steps count from 0, in the stretched sequence. Sizes are log10."""

    comparison: Comparison
    lab: Lab

    @cached_property
    def cue(self) -> int:
        """The step whose gradient is quoted."""
        stretch, comparison = self.comparison.stretch, self.comparison
        if self.lab.subject:
            return min(stretch.position(self.lab.subject - 1), len(comparison.tokens) - 1)
        return comparison.cue

    @property
    def first_in_view(self) -> int:
        """A long text is shown from just before its cue."""
        length = len(self.comparison.tokens)
        if self.lab.random_steps or length <= SHOWN_WHOLE:
            return 0
        return max(self.cue - (length - self.cue) // 16 - 2, 0)

    @property
    def untrained_cue(self) -> int:
        return 0 if self.lab.random_steps else self.cue

    @cached_property
    def chosen(self) -> list[Curve]:
        """The chosen models' curves, the main model's first."""
        comparison = self.comparison
        curves = [curve for entry in comparison.entries for curve in entry.curves(self.lab)]
        if comparison.original:
            original = comparison.original.curves(self.lab)[0]
            curves.append(replace(original, kind="original"))
        return self._scaled(curves)

    @cached_property
    def memory_curves(self) -> list[Curve]:
        """The gradient of each chosen model's memory, whichever measure is chosen."""
        lab = Lab()
        return self._scaled([entry.curves(lab)[0] for entry in self.comparison.entries])

    @cached_property
    def deciding_units(self) -> list[int]:
        """The unit to follow in each chosen model, until the user picks one."""
        return [deciding_unit(entry.model, entry.layer) for entry in self.comparison.entries]

    @cached_property
    def tint(self) -> Array:
        """For each typed token that the gradient can reach: 1 where it is largest, down to 0."""
        sizes, stretch = self.chosen[0].median, self.comparison.stretch
        sizes = np.delete(sizes, slice(stretch.start, stretch.start + stretch.count))
        peak = np.nan_to_num(sizes.max(), neginf=0)
        tint: Array = np.clip(1 + (sizes - peak) / TINT_POWERS, 0, 1)
        return tint

    @cached_property
    def designs(self) -> tuple[Design, ...]:
        """The untrained models: the user's own, or else one of each cell as initialised."""
        if self.lab.curves:
            return self.lab.curves
        found: dict[str, Design] = {}
        if self.lab.page == "simplified":
            found["simplified"] = SIMPLIFIED
        for design in (*(entry.model.about.design for entry in self.comparison.entries), *USUAL):
            if (
                design
                and not design.bidirectional
                and design.units * design.layers <= MAX_UNITS
                and abs(design.gain) <= MAX_GAIN
            ):
                found.setdefault(design.cell + " with attention" * design.attention, design)
        designs = list(found.values())
        gated = found[USUAL[0].cell]
        unbiased = msgspec.structs.replace(gated, forget_bias=0.0, chrono=0)
        if gated.forget_bias or gated.chrono:  # lessons name a chrono model's curves by number
            designs.insert(
                designs.index(gated) + 1 if gated.forget_bias else len(designs), unbiased
            )
        return tuple(designs)

    @property
    def selected(self) -> int:
        """The index in `designs` of the one that the sliders change."""
        return min(self.lab.selected, len(self.designs)) - 1

    @cached_property
    def problem(self) -> Problem:
        if self.lab.random_steps:
            return Problem(self.lab.random_steps)
        main = self.comparison.main
        return Problem.like(main.trace, main.step, main.target)

    @cached_property
    def untrained(self) -> list[Curve]:
        lab = self.lab
        options = self.problem, lab.seeds, lab.measure, lab.direct
        curves = [
            replace(curve, key=key, detail=design.describe(but=key.name))
            for design, key in zip(self.designs, legend(self.designs), strict=True)
            for curve in seed_curves(design, *options)
        ]
        return self._scaled(curves)

    @property
    def explains_untrained(self) -> bool:
        return self.lab.explain == "untrained" or bool(self.lab.random_steps)

    @property
    def explained(self) -> list[Curve]:
        """The exact curves whose per-step factors and terms are shown."""
        return exact(self.untrained if self.explains_untrained else self.chosen)

    @cached_property
    def terms(self) -> list[Terms]:
        """One for each of `explained`. An untrained model's are those of its first seed."""
        if self.explains_untrained:
            return [self._first_seeds_terms(design) for design in self.designs]
        return [
            terms_of(entry.gradients.flow.layers[entry.layer], entry.gradients.step)
            for entry in self.comparison.entries
        ]

    @cached_property
    def spectrum(self) -> Spectrum:
        """Of the selected untrained model's first seed."""
        network = self.problem.network(self.designs[self.selected], 0)
        return spectrum_of(described(network.layers[-1]))

    @cached_property
    def clipped(self) -> Terms:
        """The terms that clipping acts on: those of the selected untrained model's first seed."""
        return self._first_seeds_terms(self.designs[self.selected])

    @cached_property
    def points(self) -> tuple[str, Points]:
        """A simplified cell's run on the Z surface, and a name for that cell."""
        for entry in () if self.lab.random_steps else self.comparison.entries:
            run = entry.gradients.flow.layers[entry.layer].run
            if run.layer.name == SIMPLIFIED.cell:
                return entry.name, points_of(run)
        designs = self.designs[self.selected], *self.designs, SIMPLIFIED
        design = next(design for design in designs if design.cell == SIMPLIFIED.cell)
        return design.describe(), points_of(run_seeds(design, self.problem, 1).flow.layers[-1].run)

    @cached_property
    def caption(self) -> str:
        """The preset's caption with this study's numbers, or nothing if no preset is in force."""
        preset = presets.preset_in_force(self.lab)
        if preset is None:
            return ""
        if preset.curves:
            return presets.filled(preset, exact(self.untrained))
        before = dict(zip(self.designs, exact(self.untrained), strict=True))
        changes = [
            tr(
                "{name} {before} before training and {after} after",
                name=after.name,
                before=from_log10(size),
                after=from_log10(after.median[self.cue]),
            )
            for entry, after in zip(self.comparison.entries, exact(self.chosen), strict=True)
            if (about := entry.model.about).origin == "trained"
            and about.design in before
            and (size := before[about.design].at(self.cue)) is not None
        ]
        token = quoted(visible(self.comparison.tokens[self.cue]))
        return tr(preset.caption, token=token, changes="; ".join(changes)) if changes else ""

    def prepare(self) -> None:
        """Compute now what the open page shows, so that the UI thread only draws it."""
        parts = {
            "overview": ("chosen", "memory_curves"),
            "curves": ("untrained",),
            "backward": ("memory_curves", "deciding_units"),
            "weights": ("explained", "terms", "memory_curves"),
            "exploding": ("untrained", "spectrum", "clipped"),
            "simplified": ("untrained", "points"),
        }
        for part in (*parts[self.lab.page], "caption"):
            getattr(self, part)

    def _first_seeds_terms(self, design: Design) -> Terms:
        runs = run_seeds(design, self.problem, 1)
        return terms_of(runs.flow.layers[-1], runs.loss_step)

    def _scaled(self, curves: list[Curve]) -> list[Curve]:
        return [curve.relative() if self.lab.relative else curve for curve in curves]


def exact(curves: list[Curve]) -> list[Curve]:
    return [curve for curve in curves if curve.kind == "exact"]
