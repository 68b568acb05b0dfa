"""Cells stacked and unrolled through time, forward and backward."""
