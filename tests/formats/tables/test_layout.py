"""Where the table lies in a file: separators, titles, headers, totals and notes."""

from datetime import date

import pytest

from lstmsim import InputError
from lstmsim.formats.tables import layout
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.table import holds_table, read_table
from table_samples import CLEAN, RIGHT, daily, loads, selected

SAME_TABLE = {
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200.5", '"$1,200.50"').replace("-3.25", "($3.25)"),
    "a separator line": "sep=|\n" + CLEAN.replace(",", "|"),
    "a title": "Load, by day\n\n" + CLEAN,
    "export details": "Site,Oslo\nRows,3\n\n" + CLEAN,
    "a row of units": CLEAN.replace("load\n", "load\n(day),(MW)\n"),
    "group names": "Oslo,Oslo\n" + CLEAN,
    "a total and a source": CLEAN + "Total,1204.25\n\nSource: the grid\n",
    "empty rows": CLEAN.replace("\n", "\n,\n", 2) + ",\n\n",
    "a note with commas": CLEAN + "\nDaily readings at the weir, north bank, 2024\n",
    "a dated total": CLEAN + "Total 2024,1204.25\n",
    "dashes for units": CLEAN.replace("load\n", "load\n,-\n"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "padding with NUL": CLEAN.replace(",7", ",7\0\0"),
    "header case": CLEAN.replace("load", " LOAD "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "one column with decimal commas": "load\n1200,5\n-3,25\n7\n",
    "a flaw in another column": "load,note\n1200.5,\n-3.25,2\n7,n/a\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(table, text):
    assert loads(table(text)) == RIGHT


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *[("日期,收盘价", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")],
        ("日期,收盤價", "big5"),
        ("日付,終値", "cp932"),
        ("날짜,종가", "cp949"),
        ("Дата,Цена", "cp1251"),
        ("Datum,Größe", "cp1252"),
        ("Date,Température °C", "cp1252"),
    ],
)
def test_column_names_read_as_windows_saves_them(table, header, encoding):
    assert table(daily(*range(28), header=header), encoding).names == tuple(header.split(","))


def test_columns_without_distinct_names_go_by_number(table):
    assert selected(table("1.5,2\n3,4\n"), ["2", "1"]).values.tolist() == [[2, 1.5], [4, 3]]
    assert table("a,A\n1,2\n").names == ("a", "A (2)")
    assert selected(table(",0\n0,5.5\n1,6.5\n"), ["0"]).values.tolist() == [[5.5], [6.5]]


def test_a_table_past_the_limit_is_refused(table, monkeypatch):
    monkeypatch.setattr(layout, "MAX_ROWS", 3)
    assert len(table("Title\n" + CLEAN + "Total,4\n")) == 3
    with pytest.raises(InputError, match="limit is 3 rows"):
        table(CLEAN + "2024-02-02,1\n")


def test_a_header_that_is_one_name_short_is_refused(table):
    with pytest.raises(InputError, match="names 2 columns, but the table has 3"):
        table("other,load\n2024-01-01,5,6\n2024-01-02,7,8\n")


def test_years_can_name_the_columns(table):
    assert table("Region,2022,2023\na,1,2\nb,3,4\n").names == ("Region", "2022", "2023")
    assert len(table("2022;5\n2023;6\n2024;7\n")) == 3
    with pytest.raises(InputError, match="`header="):
        table("Region,2022\na,1\nb,3\n")
    assert len(table("Region,2022\na,1\nb,3\n", header=1)) == 2
    assert len(table("Region,2022\na,1\nb,3\n", header=0)) == 3


@pytest.mark.parametrize(
    ("text", "is_table"),
    [
        (daily(1, 2, 3).replace(",", ";"), True),
        ("1.5\n2\n3\n", True),
        ('ham\tSee you, then\nspam\tWin "now\nham\tOk\n', True),
        ("床前明月光，疑是地上霜。\n" * 9, False),
        ("\tIn 1984, he left.\n\tThen, she did.\n" * 9, False),
    ],
)
def test_a_text_file_with_columns_is_told_from_prose(tmp_path, text, is_table):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    assert holds_table(tmp_path / "a.txt") == is_table


def test_a_workbook_is_read_from_the_sheet_that_has_data(tmp_path):
    book, path = pytest.importorskip("openpyxl").Workbook(), tmp_path / "a.xlsx"
    sheet = book.create_sheet("Loads")
    for row in [[], [None, "date", "load"], *([None, date(2024, 1, n), 1.125 * n] for n in (2, 1))]:
        sheet.append(row)
    book.save(path)
    found = selected(read_table(path))
    assert (found.values.tolist(), found.row_numbers.tolist()) == ([[1.125], [2.25]], [4, 3])
    book.active["A1"] = "Notes"
    book.save(path)
    with pytest.raises(InputError, match=r"“Sheet”, “Loads”.*`sheet="):
        read_table(path)
    assert len(read_table(path, TableOptions(sheet="loads"))) == 2
    sheet["XFD1000000"] = 1
    book.save(path)
    with pytest.raises(InputError, match="too large"):
        read_table(path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="not a readable workbook"):
        read_table(path)


@pytest.mark.parametrize("header", [None, 1])
@pytest.mark.parametrize(
    "text",
    [
        daily(1, "2,,,mean,6.5", "3,,,source: own count", 4, 5, 6),
        daily(1, "2,checked twice", 3, 4, 5, 6),
        daily("1,,", "2,21,sum", "3,,", "4,,", "5,,", "6,,", header="date,load,,") + ",,,end\n",
    ],
)
def test_notes_beside_a_table_are_left_out(table, text, header):
    found = selected(table(text, header=header))
    assert found.values.ravel().tolist() == [1, 2, 3, 4, 5, 6]
    assert "notes beside the table" in found.account


@pytest.mark.parametrize("cell", ["7,5", "1,200 kg"])
def test_a_number_that_a_comma_cuts_in_two_is_no_note(table, cell):
    with pytest.raises(InputError, match="Row 3 has 3 cells"):
        table(daily(1, cell, 3, 4), header=1)
