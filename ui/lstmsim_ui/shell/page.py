"""All that the window holds, for one look. Views and side panels are made when first needed."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from lstmsim_ui.core.panel import SIDE_WIDTH, Panel
from lstmsim_ui.core.view import GAP, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.sequence.card import SequenceCard
from lstmsim_ui.shell.top_bar import TopBar
from lstmsim_ui.shell.views import SIDES, VIEWS, Pane
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import as_toolbar
from lstmsim_ui.widgets.layout import column, row


class Page(QWidget):
    def __init__(
        self, workspace: Workspace, top_bar: TopBar, sequence: SequenceCard, bare: bool
    ) -> None:
        """A `bare` page has the view's cards and nothing else."""
        super().__init__()
        self._bare = bare
        self.setObjectName("page")
        self._workspace, self.top_bar, self.sequence = workspace, top_bar, sequence
        self._made: dict[Pane, QWidget] = {}
        self._instead: QWidget | None = None
        self.banner = column()
        """Above everything else: the place for a lesson's caption."""
        self._beside = row(gap=GAP)
        self.content = QWidget()
        """The page without its top bar."""
        parts = self.banner, sequence, self._beside
        gap, margins = (6, 6) if theme.look().presenting else (GAP, GAP + 2)
        self.content.setLayout(column(*parts, gap=gap, grow=self._beside, margins=margins))
        self.setLayout(column(top_bar, self.content, gap=0, grow=self.content))
        as_toolbar(top_bar)
        top_bar.setVisible(not theme.look().presenting and not bare)
        workspace.changed.connect(self._follow)
        self._follow()

    @property
    def view(self) -> View:
        view = self._widget(VIEWS[self._workspace.state.view])
        assert isinstance(view, View)
        return view

    def show_instead(self, widget: QWidget | None) -> None:
        if widget is not self._instead:
            if self._instead:
                self._instead.hide()
            if widget:
                self._beside.addWidget(widget, 1)
            self._instead = widget
            self._follow()

    def visible_panels(self) -> list[Panel]:
        return [panel for panel in self.findChildren(Panel) if panel.isVisible()]

    def _widget(self, pane: Pane) -> QWidget:
        if pane not in self._made:
            self._made[pane] = widget = pane.load()(self._workspace)
            if isinstance(widget, View):
                self._beside.insertWidget(0, widget, 1)
                widget.lead_changed.connect(self._follow)
            else:
                widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
                widget.setFixedWidth(theme.px(SIDE_WIDTH))
                self._beside.addWidget(widget)
        return self._made[pane]

    def _follow(self) -> None:
        view, side = self.view, self._workspace.state.side
        shown = [view, self._widget(SIDES[side])] if side and view.has_sequence else [view]
        shown = [self._instead] if self._instead else shown
        for pane in self._made.values():
            if pane not in shown:
                pane.hide()
        lead = None if self._workspace.is_guided else view.lead()
        has_sequence = view.has_sequence and not (self._bare or self._instead)
        self.sequence.show_parts(has_sequence, not view.shows_tokens, lead, view.other_input)
        for pane in shown:
            pane.show()
        if (focused := self.focusWidget()) and not focused.isVisibleTo(self):
            self.setFocus()  # or else Qt picks a button when the window next becomes active
