"""The main window. It makes actions of the features' commands, and a page for each look."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.commands import MENUS, Command, Feature
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.preferences import Preferences, settings
from lstmsim_ui.core.translation import use_language
from lstmsim_ui.core.view import View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.menus import add_model_actions, fill_model_menu
from lstmsim_ui.sequence.card import SequenceBox, SequenceCard
from lstmsim_ui.shell import views
from lstmsim_ui.shell.page import Page
from lstmsim_ui.shell.top_bar import TopBar
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.definitions import answer_pointer
from lstmsim_ui.widgets.drawing import text_width
from lstmsim_ui.widgets.icons import icon
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.menus import filled_menu

NOTICE_MS = 4000
USUAL_SIZE, SMALLEST_SIZE, LARGE_SIZE = QSize(1440, 810), QSize(800, 420), QSize(1600, 900)
FRAME = QSize(8, 40)
"""Room for the title bar and borders, whose size is unknown until the window shows."""


class Window(Host):
    page: Page
    closed = False
    """Whether the user has closed it, and so has saved their work or given it up."""

    def __init__(
        self,
        workspace: Workspace,
        preferences: Preferences,
        features: Iterable[type[Feature]],
        size: tuple[int, int] | None = None,
    ) -> None:
        """Without a `size`, the window takes its last size and position."""
        super().__init__()
        self.workspace, self.preferences, self.presenting = workspace, preferences, False
        self.bare = False
        """Whether only the view's cards show, as in a figure of one of them."""
        workspace.setParent(self)
        self.setWindowTitle("lstmsim")
        self.setAcceptDrops(True)
        self.setMinimumSize(SMALLEST_SIZE.boundedTo(QSize(*size) if size else SMALLEST_SIZE))
        if size:
            self.resize(*size)
        else:
            self._restore_layout()
        use_language(preferences.language)
        theme.set_look(self._wanted_look())
        self.text_box = SequenceBox(workspace)
        self.text_box.setAcceptDrops(False)  # a dropped file is opened, not typed
        self.text_box.returnPressed.connect(self.focus_player)
        self._notice = label(kind="notice", wrap=True)
        self._notice_timer = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._notice_timer.timeout.connect(self._notice.hide)
        self._notice.setObjectName("notice")
        self._notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._notice.setParent(self)
        self._notice.hide()
        workspace.noticed.connect(self._show_notice)
        self._restyle_timer = QTimer(self, singleShot=True, interval=100)
        self._restyle_timer.timeout.connect(self.restyle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._catch_lost_focus)
        self.features = [kind(self) for kind in features]
        self.commands: dict[str, Command] = {}
        self.named_actions: dict[str, QAction] = {}
        self._build()

    @property
    def view(self) -> View:
        return self.page.view

    def prefer(self, **fields: object) -> None:
        self.preferences = replace(self.preferences, **fields)
        self.restyle(force="language" in fields)

    def restyle(self, force: bool = False) -> None:
        """Rebuild the page if the preferences or the window's size call for another look."""
        if force is True or self._wanted_look() != theme.look():
            use_language(self.preferences.language)
            theme.set_look(self._wanted_look())
            self._build()

    def open_file(self, path: Path) -> None:
        if not any(feature.open_file(path) for feature in self.features):
            self.complain(
                tr(
                    "lstmsim cannot open {name}: it is not a kind of file that it reads.",
                    name=path.name,
                )
            )

    def show_instead(self, widget: QWidget | None) -> None:
        self.page.show_instead(widget)

    def card_names(self) -> set[str]:
        return views.card_names()

    def _restore_layout(self) -> None:
        room = self.screen().availableSize() - FRAME
        self.resize(USUAL_SIZE.boundedTo(room))
        if isinstance(geometry := settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def edit_text(self) -> None:
        self.page.sequence.open_box()
        self.text_box.selectAll()

    def focus_player(self) -> None:
        strip = self.page.sequence.strip
        (strip if strip.isVisibleTo(self) else self.page).setFocus()
        self.page.sequence.close_box()

    def _catch_lost_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """When the focused control is hidden, Qt picks another, which would take the space bar."""
        if old and not old.isVisible() and old.window() is self and new is not self.text_box:
            QTimer.singleShot(0, self, lambda: self._focus_player_if_on(new))

    def _focus_player_if_on(self, picked: QWidget | None) -> None:
        """Not if a control has asked for the focus since."""
        if QApplication.focusWidget() is picked:
            self.focus_player()

    def _wanted_look(self) -> theme.Look:
        chosen = self.preferences
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if chosen.theme == "system" else chosen.theme == "dark"
        fit = min(self.width() / USUAL_SIZE.width(), self.height() / USUAL_SIZE.height())
        smallest = max(0.7 / self.devicePixelRatioF(), 0.5)  # a scaled screen has more pixels
        scale = max(fit, smallest) * chosen.zoom * (1.2 if self.presenting else 1)
        is_large = self.size().expandedTo(LARGE_SIZE) == self.size()
        return theme.Look(dark, round(scale * 20) / 20, self.presenting, chosen.notation, is_large)

    def _build(self) -> None:
        typing = self.text_box.hasFocus()
        self.text_box.setParent(self)
        if old := self.takeCentralWidget():
            old.hide()  # or Qt 6.9 may show it for a moment, as a window that takes the keys
            old.deleteLater()
        QApplication.setPalette(theme.palette())
        self.setStyleSheet(theme.style_sheet())
        self.setWindowIcon(icon("chart-timeline-variant", "accent"))
        self.text_box.setAccessibleName(tr("Sequence"))
        self.text_box.follow()
        self._make_actions()
        menu = QMenu()
        for name, title in MENUS.items():
            submenu = filled_menu(menu, partial(self._fill_menu, name))
            submenu.setTitle(tr(title))
            menu.addMenu(submenu)
        top_bar = TopBar(self.workspace, self.named_actions, menu, self._fill_models)
        menu.setParent(top_bar, Qt.WindowType.Popup)
        sequence = SequenceCard(self.workspace, self.named_actions, self.text_box)
        self.page = Page(self.workspace, top_bar, sequence, self.bare)
        self.content, self.banner_slot = self.page.content, self.page.banner
        self.top_bar_slot = top_bar.beside_tabs
        self.setCentralWidget(self.page)
        self.page.show()
        for feature in self.features:
            feature.rebuilt()
        if typing:
            sequence.open_box()
        else:
            self.focus_player()

    def _make_actions(self) -> None:
        self.commands = {c.name: c for feature in self.features for c in feature.commands()}
        for name, command in self.commands.items():
            if name not in self.named_actions:
                self.named_actions[name] = action = QAction(self)
                action.setObjectName(name)
                action.setShortcuts([QKeySequence(key) for key in command.native_keys])
                action.setCheckable(command.checked is not None)
                action.triggered.connect(partial(self._run, name))
                self.addAction(action)
            self.named_actions[name].setText(command.text)

    def _run(self, name: str) -> None:
        if any(feature.take(name) for feature in self.features):
            return
        command = self.commands[name]
        if command.enabled is None or command.enabled():
            command.run()
        if command.checked:
            self.named_actions[name].setChecked(command.checked())

    def _fill_menu(self, name: str, menu: QMenu) -> None:
        for feature in self.features:
            for command in (each for each in feature.commands() if each.menu == name):
                action = self.named_actions[command.name]
                action.setChecked(bool(command.checked and command.checked()))
                if command.enabled is None or command.enabled():
                    menu.addAction(action)
                else:  # a disabled copy, since disabling the action would disable its keys
                    menu.addAction(command.text).setEnabled(False)
            feature.extend_menu(name, menu)
            menu.addSeparator()

    def _fill_models(self, menu: QMenu) -> None:
        fill_model_menu(self.workspace, menu, self)
        for feature in self.features:
            feature.extend_menu("model", menu)
        add_model_actions(self.workspace, menu, self)

    def _show_notice(self, text: str) -> None:
        self._notice.setText(text)
        width = min(round(text_width(text, 15)) + theme.px(48), self.width() * 3 // 4)
        self._notice.resize(width, self._notice.heightForWidth(width))
        size = self._notice.size()
        self._notice.move(
            (self.width() - size.width()) // 2, self.height() - size.height() - theme.px(28)
        )
        self._notice.raise_()
        self._notice.show()
        self._notice_timer.start()

    def panel_menu(self, panel: Panel) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        panel.fill_menu(menu)
        menu.addSeparator()
        for feature in self.features:
            feature.extend_panel_menu(panel, menu)
            menu.addSeparator()
        return menu

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        for panel in self.page.visible_panels():
            if panel.rect().contains(panel.mapFromGlobal(event.globalPos())):
                self.panel_menu(panel).popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        return answer_pointer(self, event) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle_timer.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not any(feature.open_dropped(paths) for feature in self.features):
            self.open_file(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(feature.may_close() for feature in self.features):
            self.closed = True
            self.workspace.service(Player).pause()
            worker.stop_all()
            settings().setValue("geometry", self.saveGeometry())
        else:
            event.ignore()


class ShellFeature(Feature):
    """A feature about the window itself, which may use more of it than `Host` offers."""

    window: Window
