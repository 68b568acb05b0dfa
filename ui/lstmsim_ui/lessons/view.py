"""The Lessons view: the built-in course, and the user's own lessons."""

from lstmsim_ui.core.view import Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.lessons.lists import CoursePanel, OwnLessonsPanel


class LessonsView(View):
    has_sequence = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.course, self.own = CoursePanel(workspace), OwnLessonsPanel(workspace)

    def rows(self) -> list[Row]:
        return [(1, [(64, self.course), (36, self.own)])]
