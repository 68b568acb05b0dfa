"""Files: lstmsim's own, and those of other programs."""
