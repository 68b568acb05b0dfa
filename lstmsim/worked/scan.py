"""A minGRU's run, computed again by the parallel scan."""

from lstmsim.model.trace import LayerTrace
from lstmsim.nn.mingru import MinGRU
from lstmsim.nn.scan import parallel_scan
from lstmsim.support.arrays import Array


def can_scan(layer: LayerTrace) -> bool:
    return isinstance(layer.cell, MinGRU) and not layer.cell.reverse


def scan_rounds(layer: LayerTrace) -> list[Array]:
    keep, start = layer["update_gate"], layer.vector("previous_hidden_state", 0)
    return parallel_scan(keep, (1 - keep) * layer["candidate"], start)
