"""Pictures of a cell, with one unit's numbers on the wires."""
