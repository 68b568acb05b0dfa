"""Where the Network picture's rows and columns go. Sizes count in a number's height."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lstmsim.worked.unrolled import Unrolled
from lstmsim_ui.diagrams.number_grids import MOST_NUMBERS
from lstmsim_ui.widgets import theme

Kind = Literal["token", "input", "chain", "layer", "hidden", "output", "loss"]

ENTRY_WIDTH, OUTPUT_ROW = 2.0, 0.92
PADDING = 0.2
"""Between a cell's frame and its vectors."""
ARROW, LONGEST_ARROW = 1.15, 3.0
SMALLEST_UNIT, USUAL_UNIT, LARGEST_UNIT = 21, 26, 44
MARGIN = 4.9
WHOLE_IN_VIEW = 5
"""Numbers shrink a little, to show all of a sequence of up to this many steps."""


class Band(NamedTuple):
    """A row of the picture."""

    kind: Kind
    height: float
    number: int = 0
    """A layer's number or a chain's depth, or how many levels are hidden here."""
    arrow: float = 1
    """The room below it, as a share of an arrow's length."""


class _Plan(NamedTuple):
    most_numbers: int
    strip: float
    outputs: int


_PLANS = (
    _Plan(MOST_NUMBERS, 3.2, 6),
    _Plan(MOST_NUMBERS, 2.6, 4),
    _Plan(4, 2.2, 4),
    _Plan(3, 2, 3),
    _Plan(1, 1.2, 2),
)
"""From the roomiest to the tightest."""


@dataclass(frozen=True)
class NetworkLayout:
    unit: float
    """In pixels, as are all sizes here."""
    plan: _Plan
    bands: dict[Band, tuple[float, float]]
    """Bottom first, each with its top and bottom."""
    columns: dict[int, float]
    """The middle of each step's column."""
    pitch: float
    cell_width: float
    edges: tuple[float, float]
    """The middle of the states that are handed in at the left and at the right."""
    has_short_names: bool
    """Whether each output is named by one character."""

    @property
    def font_size(self) -> float:
        return self.unit * 0.62 / theme.look().scale

    def state_rows(self, band: Band, states: Sequence[str]) -> dict[str, tuple[float, float]]:
        """The top and bottom of each state's vector. The first, which goes on upward, is on top."""
        (top, bottom), padding = self.bands[band], PADDING * self.unit * (len(states) > 1)
        pitch = (bottom - top - padding) / len(states)
        return {
            name: (top + k * pitch + padding, top + (k + 1) * pitch)
            for k, name in enumerate(states)
        }


def lay_out(picture: Unrolled, has_loss: bool, width: float, height: float) -> NetworkLayout:
    network = picture.trace.run.network
    for levels in range(len(network.levels), 0, -1):
        for plan in _PLANS:
            bands = _bands(picture, has_loss, plan, levels)
            arrows = sum(band.arrow for band in bands)
            unit = height / (sum(band.height for band in bands) + arrows * ARROW + 0.4)
            if unit >= theme.px(SMALLEST_UNIT):
                break
        if unit >= theme.px(SMALLEST_UNIT) * (1 if levels > 2 else 0.85):
            break

    cell = ENTRY_WIDTH + 2 * PADDING * any(len(layer.states) > 1 for layer in network.layers)
    longest = max(map(len, picture.trace.model.output_names[:64]), default=0)
    pitch = max(5.1 if longest > 2 else 4.0, 4.9 * network.reads_ahead)
    rolled, entry = picture.settings.rolled, cell + 0.9
    left = entry * any(not layer.reverse for layer in network.layers)
    fixed = MARGIN + (0 if rolled else left + entry * network.reads_ahead)
    # Numbers grow until five columns fill the width, and shrink rather than leave fewer than two.
    wanted = width / (fixed + pitch * min(len(picture.trace), WHOLE_IN_VIEW))
    unit = min(unit, max(wanted, theme.px(USUAL_UNIT)), theme.px(LARGEST_UNIT))
    unit = min(unit, width / (fixed + pitch * 2))
    if len(picture.trace) <= WHOLE_IN_VIEW and wanted >= theme.px(SMALLEST_UNIT) * 0.8:
        unit = min(unit, wanted)

    room = width / unit - fixed
    steps = picture.steps(int(room / pitch + 1e-6))
    pitch = min(room / len(steps), pitch * 1.7)
    first = fixed - entry * network.reads_ahead * (not rolled) + (room - pitch * len(steps)) / 2
    columns = {step: (first + (k + 0.5) * pitch) * unit for k, step in enumerate(steps)}
    edges = first - entry + cell / 2, first + pitch * len(steps) + entry - cell / 2 - 0.1

    spare = height / unit - sum(band.height for band in bands) - 0.4
    arrow = min(spare / arrows, LONGEST_ARROW)
    y, places = height - (spare - arrow * arrows + 0.4) * unit / 2, {}
    for band in bands:
        y -= (band.arrow * arrow + band.height) * unit
        places[band] = y, y + band.height * unit
    left_edge, right_edge = (edge * unit for edge in edges)
    return NetworkLayout(
        unit,
        plan,
        places,
        columns,
        pitch * unit,
        cell * unit,
        (left_edge, right_edge),
        longest == 1,
    )


def _bands(picture: Unrolled, has_loss: bool, plan: _Plan, most_levels: int) -> list[Band]:
    network = picture.trace.run.network

    def vector(size: int) -> float:
        return size if size <= plan.most_numbers else plan.strip

    bands = [
        Band("token", 1.25, arrow=0),
        Band("input", vector(network.layers[0].inputs), arrow=0.6),
    ]
    first = max(network.depth_of(picture.focus.run.layer) + 1 - most_levels, 0)
    bands += [Band("hidden", 1, first)] * bool(first)
    for depth, level in list(enumerate(network.numbered_levels))[first : first + most_levels]:
        bands += [Band("chain", 1, depth, 0.6)] * bool(network.between.get(depth))
        for index in level:
            cell = network.layers[index]
            states = len(cell.states)
            padding = PADDING * (states + 1) * (states > 1)
            bands.append(Band("layer", vector(cell.units) * states + padding, index))
    if above := len(network.levels) - first - most_levels:
        bands.append(Band("hidden", 1, above, 0.6))
    if head := network.head:
        bands += [Band("chain", 1, len(network.levels), 0.6)] * bool(head.before)
        count = head.outputs if head.outputs <= plan.outputs else min(plan.outputs, 4)
        bands.append(Band("output", count * OUTPUT_ROW))
    return bands + [Band("loss", 1.75, arrow=0.1 if network.head else 0.6)] * has_loss
