from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QMenu

from lstmsim_ui.shell import manual


def test_help_opens_the_manual_whose_links_work_and_whose_pictures_fit(app, tmp_path, monkeypatch):
    picture = manual.MANUAL / "pictures" / "step.png"
    (tmp_path / "step.png").write_bytes(picture.read_bytes())
    (tmp_path / "README.md").write_text("[The page about steps](steps.md#its-end)", "utf-8")
    (tmp_path / "steps.md").write_text("![A](step.png)\n\n" * 4 + "## Its end", "utf-8")
    monkeypatch.setattr(manual, "MANUAL", tmp_path)
    app.window._fill_menu("help", menu := QMenu(app.window))
    app.choose(menu, "Manual")
    page = app.dialog(manual.Manual).page
    (cursor := page.textCursor()).setPosition(5)
    app.click(page, page.cursorRect(cursor).center())
    assert "Its end" in page.toPlainText()
    assert page.verticalScrollBar().value() > page.height()
    assert page.horizontalScrollBar().maximum() == 0
    page.window().resize(500, 600)
    app.qtbot.waitUntil(lambda: page.width() < 500 and not page.horizontalScrollBar().maximum())
    assert page.verticalScrollBar().value() > page.verticalScrollBar().maximum() / 2 > 0
    page.anchorClicked.emit(QUrl("missing.md"))
    assert "Its end" in page.toPlainText()
    app.click("Previous page")
    assert page.toPlainText() == "The page about steps"
