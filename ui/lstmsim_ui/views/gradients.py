"""The Gradients view."""

from lstmsim_ui.views.base import Row, View


class GradientsView(View):
    has_sequence = True

    def rows(self) -> list[Row]:
        return []
