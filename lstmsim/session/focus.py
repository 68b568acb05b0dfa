"""One model's run on the text, and the cursor's place in it."""

from dataclasses import dataclass
from functools import cached_property

from lstmsim.cells import DescribedCell
from lstmsim.cells.declaration import Reading, Stage
from lstmsim.model.trace import LayerTrace, Trace
from lstmsim.session.editing import first_difference


@dataclass(frozen=True, eq=False)
class Run:
    """A trace, with the traces that it is drawn against."""

    name: str
    trace: Trace
    layer: int
    """The followed layer, from 0."""
    contrast: Trace | None = None
    """Under the same what-if changes, but for those that copy from it."""
    original: Trace | None = None
    """The run without the what-if changes, if there are any."""
    deciding_unit: int = 0

    @cached_property
    def differs_at(self) -> int | None:
        """The first step at which the contrast differs."""
        if self.contrast is None:
            return None
        return first_difference(self.trace.sequence.read_as, self.contrast.sequence.read_as)


@dataclass(frozen=True)
class Focus:
    """One unit of one run, at one stage of one step. All count from 0."""

    run: Run
    step: int
    stage: int | None
    """None where the step is shown whole."""
    unit: int

    @property
    def layer(self) -> LayerTrace:
        return self.run.trace.layers[self.run.layer]

    @property
    def cell(self) -> DescribedCell:
        return self.layer.cell

    @property
    def token(self) -> str:
        return self.run.trace.tokens[self.step]

    @property
    def complete(self) -> bool:
        return self.stage in (None, len(self.cell.stages) - 1)

    @cached_property
    def reading(self) -> Reading:
        return self.layer.reading(self.step, self.unit)

    @property
    def explained_stage(self) -> Stage:
        """The current stage. A whole step is told by the stage that updates the memory."""
        index = self.stage_of(self.cell.memory) if self.stage is None else self.stage
        return self.cell.stages[index]

    def stage_of(self, quantity: str) -> int:
        results = ({formula.result for formula in stage.formulas} for stage in self.cell.stages)
        return next(index for index, names in enumerate(results) if quantity in names)

    def has(self, quantity: str) -> bool:
        """Whether this step has come far enough to compute a quantity."""
        return self.stage is None or self.stage_of(quantity) <= self.stage

    def known_steps(self, quantity: str) -> range:
        """The steps at which a quantity has been computed so far."""
        now = int(self.has(quantity))
        if self.cell.reverse:
            return range(self.step + 1 - now, len(self.run.trace))
        return range(self.step + now)
