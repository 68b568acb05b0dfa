"""The command line, with one file for each subcommand."""

import gc

# Importing the engine makes many objects and no garbage, so collecting would only slow the start.
gc.disable()
import lstmsim  # noqa: E402, F401

gc.freeze()
gc.enable()
