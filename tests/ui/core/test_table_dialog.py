"""A table is previewed before it is used, and the dialog offers what settles each doubt."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lstmsim_ui.core import table_dialog
from lstmsim_ui.core.table_dialog import TableDialog

PRICES = "Date,Ticker,Close\n" + "".join(
    f"2024-01-{day:02},AAA,{'NA' if day == 7 else day}\n2024-01-{day:02},BBB,500\n"
    for day in range(30, 0, -1)
)
READ, TRAIN = "Read it with this model", "Train a model on it"


@pytest.fixture
def opened(app, tmp_path):
    def open_table(text, *answers, name="a.csv"):
        app.set(model="untrained-rnn:reads=numbers", text="7 8")
        if text:
            (tmp_path / name).write_text(text, "utf-8")
        app.window.open_file(tmp_path / name)
        app.settle()
        for answer in answers:
            app.answer(answer)
        return app.window.findChild(TableDialog)

    return open_table


def pick(app, choice, text):
    """With the keyboard."""
    assert choice.isVisible()
    QTest.keyClicks(choice, text)
    app.settle()


def column(dialog, index):
    items = (dialog.preview.item(row, index) for row in range(dialog.preview.rowCount()))
    return [item.text() for item in items if item]


@pytest.mark.parametrize("purpose", [READ, TRAIN])
def test_each_doubt_is_settled_in_turn_and_the_preview_is_what_gets_used(app, opened, purpose):
    dialog = opened(PRICES, purpose)
    assert "several series" in dialog.problem.text() and not dialog.ok.isEnabled()
    pick(app, dialog.settings.choices["where"], "T")
    assert "Row 48" in dialog.problem.text() and "NA" in column(dialog, 2)
    pick(app, dialog.settings.choices["missing"], "R")
    assert dialog.account.text().startswith("30 rows · 2024-01-01 to 2024-01-30 · reversed")
    assert column(dialog, 1) == ["1", "2", "3", "4", "5", "28", "29", "30"]
    assert app.state.text == "7 8" and app.state.race.data is None
    app.click(dialog.ok)
    expected = [*range(1, 7), 6, *range(8, 31)]
    if purpose == READ:
        assert app.state.text == " ".join(map(str, expected))
    else:
        assert app.state.race.data.task().values.ravel().tolist() == expected


def test_a_table_too_long_to_step_through_offers_its_newest_rows(app, opened):
    dialog = opened("v\n" + "".join(f"{n}\n" for n in range(20_001)), READ)
    assert "too long" in dialog.problem.text()
    pick(app, dialog.settings.choices["newest"], "T")
    app.click(dialog.ok)
    assert app.state.text.split() == [str(n) for n in range(19_901, 20_001)]


@pytest.mark.parametrize(("answer", "read"), [("R", "-200 -200"), ("M", "6 6")])
def test_a_far_out_value_is_settled_either_way(app, opened, answer, read):
    dialog = opened("v\n1\n2\n3\n4\n5\n6\n-200\n-200\n", READ)
    assert "“-200”, far outside" in dialog.problem.text() and not dialog.ok.isEnabled()
    pick(app, dialog.settings.choices["far_values"], answer)
    pick(app, dialog.settings.choices["missing"], "R")
    app.click(dialog.ok)
    assert app.state.text == f"1 2 3 4 5 6 {read}"


def test_a_row_number_settles_a_doubtful_total(app, opened):
    dialog = opened("shop,v\na,1\nb,2\nAverage,1.5\n", READ)
    box = dialog.settings.rows["last_row"]
    assert box.isVisible() and not dialog.settings.rows["header"].isVisible()
    box.selectAll()
    QTest.keyClicks(box, "3")
    QTest.keyClick(box, Qt.Key.Key_Return)
    app.settle()
    app.click(dialog.ok)
    assert app.state.text == "1 2"


def test_a_workbook_asks_for_its_sheet(app, opened, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for sheet, value in ((book.active, 1), (book.create_sheet("Later"), 2)):
        for cell in ("v", value, value):
            sheet.append([cell])
    book.save(tmp_path / "a.xlsx")
    dialog = opened("", READ, name="a.xlsx")
    pick(app, dialog.settings.choices["sheet"], "L")
    app.click(dialog.ok)
    assert app.state.text == "2 2"


@pytest.mark.parametrize("purpose", [READ, TRAIN])
def test_texts_and_labels_are_not_offered_as_a_series(opened, purpose):
    dialog = opened("text,label\n" + "A fine old film,1\nNot worth the time,0\n" * 15, purpose)
    assert "texts" in dialog.problem.text() and not dialog.ok.isEnabled()


def test_a_table_named_like_a_text_can_be_trained_on_as_a_table(app, opened):
    text = "n;v\n" + "".join(f"s{n};{n},5\n" for n in range(30))
    app.click(opened(text, TRAIN, "As a table", name="a.txt").ok)
    assert app.state.race.data.task().values[1, 0] == 1.5


def test_the_file_is_read_off_the_windows_thread_and_only_once(app, opened, monkeypatch):
    def read(*arguments):
        threads.append(threading.current_thread())
        return read_table(*arguments)

    threads, read_table = [], table_dialog.read_table
    monkeypatch.setattr(table_dialog, "read_table", read)
    pick(app, opened(PRICES, READ).settings.choices["where"], "T")
    assert len(threads) == 1 and threading.main_thread() not in threads
