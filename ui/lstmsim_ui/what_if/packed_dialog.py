"""The questions about a pasted matrix of all gates. Books differ, so no answer is proposed."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.what_if.interventions import SetWeight
from lstmsim.worked.sheet import Packing
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.dialogs import FormDialog

Edits = list[SetWeight]


class PackedDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        matrix: Array,
        ways: list[Packing],
        alone: Edits,
        use: Callable[[Edits], None],
    ) -> None:
        """`alone` is what pasting does if the matrix also fits the current gate by itself."""
        super().__init__(parent, tr("Paste a matrix of all gates"))
        self._matrix, self._ways, self._alone, self._use = matrix, ways, alone, use
        titles = [way.title for way in ways] + [tr("This gate alone")] * bool(alone)
        self.packing = Choice(tr("The matrix holds"), dict(enumerate(titles)), self._follow)
        self.order = Choice(tr("Order of the gates"), ways[0].orders(), self._follow)
        self.add_rows(self.packing, self.order)
        for choice in (self.order, self.packing)[: 1 + (len(titles) > 1)]:
            choice.setPlaceholderText(tr("Choose…"))
            choice.setCurrentIndex(-1)
            choice.setFocus()

    def use_answers(self) -> None:
        if not self.order.isEnabled():
            self._use(self._alone)
        elif min(self.packing.currentIndex(), self.order.currentIndex()) < 0:
            raise InputError(tr("Books differ, so choose what yours uses."))
        else:
            self._use(self._ways[self.packing.key()].pasted(self._matrix, self.order.key()))

    def _follow(self, _: object) -> None:
        self.order.setEnabled(self.packing.currentIndex() < len(self._ways))
