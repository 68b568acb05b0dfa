"""What the benchmarks share: timing against a peer in one run, and the line that reports it."""

import sys
import time

from threadpoolctl import threadpool_limits


def best_times(*jobs, repeats=15, clock=time.process_time):
    """Each job's shortest time in seconds, on one thread.

    The jobs take turns, so that a busy moment on the machine slows all of them alike.
    """
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    best = [float("inf")] * len(jobs)
    with threadpool_limits(1):
        for _ in range(repeats):
            for index, job in enumerate(jobs):
                job()  # untimed: it refills the caches that the other jobs emptied
                start = clock()
                job()
                best[index] = min(best[index], clock() - start)
    return best


def report(name, ours, peer, *, at_most=None, faster_by=None, unit="ms"):
    """Print a ratio beside its target, and return whether it meets it.

    Give `at_most` for ours ÷ peer, or `faster_by` for peer ÷ ours. Times are in seconds;
    with `unit="MB"` the two figures are bytes.
    """
    if faster_by is None:
        met, ratio = ours <= at_most * peer, f"{ours / peer:.2f}× (at most {at_most:g}×)"
    else:
        met, ratio = (
            peer >= faster_by * ours,
            f"{peer / ours:.1f}× faster (at least {faster_by:g}×)",
        )
    scale = {"ms": 1e3, "MB": 1e-6}[unit]
    figures = f"{ours * scale:.2f} {unit} against {peer * scale:.2f} {unit}"
    print(f"{'ok    ' if met else 'MISSED'} {name}: {figures}, {ratio}")
    return met
