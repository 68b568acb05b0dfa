"""The Train view."""

from lstmsim_ui.views.base import Row, View


class TrainView(View):
    has_sequence = False

    def rows(self) -> list[Row]:
        return []
