"""The parts of the What if panel."""
