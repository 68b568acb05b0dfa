"""A run written out as on a blackboard: its matrix products, their sums, and their gradients."""
