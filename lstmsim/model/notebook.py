"""Tokens tinted by a value each, as HTML for a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from lstmsim.model.readers.tokens import is_spelled, visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, significant

MOST_SHOWN = 2_000
POSITIVE, NEGATIVE = "33,102,172", "224,130,20"
STRONGEST = 0.6


@dataclass(frozen=True, eq=False, repr=False)
class TintedTokens:
    tokens: Sequence[str]
    values: Array
    """One for each token. NaN leaves it plain."""
    scale: tuple[float, float]
    caption: str

    def __repr__(self) -> str:
        return f"<TintedTokens: {self.caption}>"

    def _repr_html_(self) -> str:
        spelled = is_spelled(self.tokens)
        pairs = zip(self.tokens[:MOST_SHOWN], self.values.tolist(), strict=False)
        spans = [
            self._span(token if spelled else visible(token), value, f"{index}: {exact(value)}")
            for index, (token, value) in enumerate(pairs)
        ]
        if len(self.tokens) > MOST_SHOWN:
            spans.append(f"… ({len(self.tokens) - MOST_SHOWN:,} more)")
        ends = dict.fromkeys((self.scale[0], 0.0, self.scale[1]))
        key = " ".join(self._span(f" {significant(end, 2)} ", end, "") for end in ends)
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">'
            f'<div style="font-size:120%;line-height:1.8">{("" if spelled else " ").join(spans)}'
            f"</div><small>{escape(self.caption)}  {key}</small></div>"
        )

    def _span(self, text: str, value: float, tip: str) -> str:
        share = np.nan_to_num(abs(value) / (self.scale[1] or 1)) * STRONGEST
        colour = f"rgba({POSITIVE if value > 0 else NEGATIVE},{share:.2f})"
        return (
            f'<span title="{tip}" style="background:{colour};padding:2px 1px">{escape(text)}</span>'
        )
