"""The Lessons view."""

from lstmsim_ui.views.base import Row, View


class LessonsView(View):
    has_sequence = False

    def rows(self) -> list[Row]:
        return []
