"""The line under the text box that offers a model which can read the text."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from lstmsim.session.offer import Offer, offer_for
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace, new_text
from lstmsim_ui.widgets.controls import as_toolbar, button
from lstmsim_ui.widgets.labels import LiveLabel, label
from lstmsim_ui.widgets.layout import row


class Offers:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._asked: object = None
        self._offer: Offer | None = None

    def current(self) -> Offer | None:
        """While a new text is being read, the offer for the last one stands."""
        workspace = self._workspace
        state, run = workspace.state, workspace.simulation.runs[0]
        refused = workspace.stale and not workspace.busy
        if state.model != run.name:
            return None
        text = state.text if refused else workspace.simulation.text
        if (asked := (run.trace.model, text, refused)) != self._asked:
            tokens = None if refused else run.trace.sequence
            self._asked, self._offer = asked, offer_for(run.name, run.trace.model, text, tokens)
        return self._offer

    def accept(self) -> None:
        if offer := self.current():
            text = self._workspace.state.text
            self._workspace.choose_model(offer.model, **new_text(text) | {"compare": ()})


class OfferLine(QWidget):
    def __init__(self, workspace: Workspace, accept: QAction) -> None:
        super().__init__()
        self.setObjectName("offer")
        as_toolbar(self)
        self._offers = workspace.service(Offers)
        self._keys = accept.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.reason, self.button = label(), button("", accept.trigger, "offer")
        self.note = LiveLabel()
        parts = self.reason, self.button, self.note
        self.setLayout(row(*parts, gap=12, grow=self.note, margins=(4, 0, 0, 0)))
        self.reason.setMinimumWidth(1)

    def follow(self, wanted: bool) -> None:
        if offer := self._offers.current() if wanted else None:
            self.reason.setText(tr(offer.reason))
            self.button.setText(f"{tr(offer.action)}   {self._keys}")
            self.note.setText(tr(offer.note))
        self.setVisible(offer is not None)
