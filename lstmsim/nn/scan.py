"""The parallel scan: all states of h_t = keep_t · h_{t−1} + add_t, without a loop over the steps.

Two such steps in a row are one step of the same form. So each round joins every step to the one
that lies `reach` before it, all at once, and the reach doubles (Hillis and Steele, 1986).
"""

from lstmsim.support.arrays import Array


def parallel_scan(keep: Array, add: Array, start: Array) -> list[Array]:
    """`add`, as (steps, units), at first and after each round. The last holds the states."""
    keep, add = keep.copy(), add.copy()
    add[0] += keep[0] * start
    rounds, reach = [add.copy()], 1
    while reach < len(add):
        add[reach:] = keep[reach:] * add[:-reach] + add[reach:]
        keep[reach:] = keep[reach:] * keep[:-reach]
        rounds.append(add.copy())
        reach *= 2
    return rounds
