"""Opening other programs' models."""

from lstmsim_ui.actions import Feature


class Importing(Feature):
    pass
