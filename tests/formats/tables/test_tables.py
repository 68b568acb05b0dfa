from datetime import date, datetime, timedelta

import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.formats.tables import layout
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import select_numbers, select_texts
from lstmsim.formats.tables.table import holds_table, read_table
from lstmsim.formats.tables.time_columns import number_columns
from references import public_file

RIGHT = [1200.5, -3.25, 7]
CLEAN = "date,load\n2024-01-30,1200.5\n2024-01-31,-3.25\n2024-02-01,7\n"


@pytest.fixture
def table(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "data.csv", TableOptions(**options))

    return read


def selected(table, columns=("load",), **options):
    return select_numbers(table, columns, TableOptions(**options))


def loads(table, **options):
    return selected(table, **options).values.ravel().tolist()


def daily(*cells, header="date,load"):
    return header + "\n" + "".join(f"2024-01-{day:02},{c}\n" for day, c in enumerate(cells, 1))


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


@pytest.mark.parametrize(
    "times",
    [
        ("1/30/24", "1/31/24", "2/1/24"),
        ("30.01.2024", "31.01.2024", "01.02.2024"),
        ("11/01/2024", "12/01/2024", "01/02/2024"),
        ("12/31/99", "1/1/00", "2/29/00"),
        ("Dec-49", "Jan-68", "Jan-70"),
        ("9 Sept 2024", "10 Oct 2024", "1 January 2025"),
        ("2023年12月", "2024年1月", "2024年10月"),
        ("2024/1/9 12:30 AM", "2024/1/9 9:00 AM", "2024/1/9 1:00 PM"),
        ("2024-10-27T02:30+02:00", "2024-10-27T02:00+01:00", "2024-10-27T01:15Z"),
        ("20240130", "20240131", "20240201"),
        ("202311", "202312", "202401"),
        ("1706572800", "1706659200", "1706745600"),
        ("2020M11", "2020M12", "2021M01"),
        ("2020年9月份", "2020年10月份", "2020年11月份"),
        ("2024년 1월 9일", "2024년 1월 10일", "2024년 2월 1일"),
        ("2024/1/9 上午 9:00", "2024/1/9 上午 11:00", "2024/1/9 下午 1:00"),
        ('"Tue, Jan 30, 2024"', '"Wed, Jan 31, 2024"', '"Thu, Feb 1st, 2024"'),
        ("Tue Jan 30 10:00:00 UTC 2024", "Wed Jan 31 09:00:00 UTC 2024", "2024-02-01"),
        ("2024-01-30 23:00", "2024-01-30 24:00", "2024-01-31 01:00"),
        ("2024-01-30 10:00:00.25", "2024-01-30 10:00:00.5", "2024-01-30 10:00:01"),
        ("30-Jan-24", "31-Jan-24", "01-Feb-24"),
        ("23:58", "23:59", "00:00"),
        ("45321", "45322", "45323"),
    ],
)
@pytest.mark.parametrize("direction", [1, -1])
def test_rows_come_oldest_first_whichever_way_the_file_runs(table, times, direction):
    rows = [f"{time},{value}\n" for time, value in zip(times, RIGHT, strict=True)]
    assert loads(table("Date,load\n" + "".join(rows[::direction]))) == RIGHT


@pytest.mark.parametrize(
    "times",
    [
        ("Februar 2023", "März 2023", "Dezember 2023"),
        ("1. Mrz. 2023", "1. Okt. 2023", "1. Dez. 2023"),
        ("févr.-23", "juil.-23", "août-23"),
        ("1er mai 2023", "2 juin 2023", "1 juillet 2023"),
        ("3 de enero de 2023", "2 de abril de 2023", "1 de agosto de 2023"),
        ("3 января 2023 г.", "2 мая 2023 г.", "1 июня 2023 г."),
    ],
)
def test_months_are_known_in_other_languages(table, times):
    rows = [f"{time},{value}\n" for time, value in zip(times, RIGHT, strict=True)]
    assert loads(table("x,load\n" + "".join(rows[::-1]))) == RIGHT


@pytest.mark.parametrize(
    "pattern", ["FY202{}", "2023-W0{}", "Q1 '2{}", "202{}", "170000000{}", "2023010{}T120000Z"]
)
def test_what_looks_like_a_time_never_runs_back_in_silence(table, pattern):
    rows = [f"{pattern.format(n)},{value}\n" for n, value in enumerate(RIGHT, 1)]
    assert loads(table("x,load\n" + "".join(rows))) == RIGHT
    backward = table("x,load\n" + "".join(rows[::-1]))
    with pytest.raises(InputError, match="may be newest first"):
        loads(backward)
    assert loads(backward, order="newest-first") == RIGHT


def test_values_that_look_like_years_may_fall(table):
    assert loads(table("shop,load\na,2003\nb,2001\nc,1990\n")) == [2003, 2001, 1990]


def test_the_newest_rows_are_kept_and_older_gaps_do_no_harm(table):
    found = selected(table(daily(1, "NA", 3, 4)), newest=2)
    assert found.values.ravel().tolist() == [3, 4] and "dropped" not in found.account
    assert "2024-01-03 to 2024-01-04" in found.account and "2 older rows" in found.account
    assert loads(table(daily(1, 2, "NA", 4)), newest=2, missing="previous") == [2, 4]
    assert loads(table(daily(1, 2)), newest=5) == [1, 2]


def test_shuffled_rows_are_sorted_unless_the_order_is_given(table):
    found = table("day,load\n2024-03-02,2\n2024-03-03,3\n2024-03-01,1\n")
    assert loads(found) == [1, 2, 3]
    assert loads(found, order="oldest-first") == [2, 3, 1]
    assert loads(found, order="newest-first") == [1, 3, 2]


def test_the_hour_that_repeats_when_clocks_go_back_stays_in_order(table):
    times = ["1:30", "2:00", "2:30", "2:00", "2:30", "3:00"]
    rows = "".join(f"2024-10-27 {time},{k}\n" for k, time in enumerate(times))
    assert loads(table("time,load\n" + rows)) == [0, 1, 2, 3, 4, 5]


def test_typographic_minus_signs_and_full_width_digits_are_numbers(table):
    assert loads(table("load\n1\u00a0200.5\n−3.25\n７\n")) == RIGHT


def test_a_duration_called_time_is_data(table):
    assert number_columns(table("lap,time\n1,62.5\n2,61.25\n3,64\n")) == ("lap", "time")


def test_columns_without_distinct_names_go_by_number(table):
    assert selected(table("1.5,2\n3,4\n"), ["2", "1"]).values.tolist() == [[2, 1.5], [4, 3]]
    assert table("a,A\n1,2\n").names == ("a", "A (2)")
    assert selected(table(",0\n0,5.5\n1,6.5\n"), ["0"]).values.tolist() == [[5.5], [6.5]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("1200.5", ""), "Row 2 of column “load” is empty"),
        ("Title\n\n" + CLEAN.replace("-3.25", "n/a"), "Row 5 of column “load” holds “n/a”"),
        (CLEAN.replace(",7", ",1e999"), "Row 4 .* not a number"),
        (CLEAN.replace(",7", ',"7,5"'), "Row 4 .* another decimal mark"),
        (CLEAN.replace(",7", ",7,5"), "Row 4 has 3 cells"),
        (CLEAN.replace("01-31", "02-31"), "Row 3 .* not a date"),
        ("load\n1\n\n2\n3\n", "Row 3 of column “load” is empty"),
        ("load\nNaN\n2\n3\n", "Row 2 .* not a number"),
        ("n;load\n1;1.234\n2;987\n", "decimals or thousands"),
        ("n\tload\n1\t1,234\n2\t987\n", "decimals or thousands"),
        ("1,5\n2,25\n", "one number or two"),
        (
            "d,load\n02/03/24,1\n01/04/24,2\n03/02/24,3\n04/01/24,3\n05/05/24,3\n",
            "day or the month",
        ),
        ("date,power\n2024-01-01,1\n", "no column “load”. The columns are: “date”, “power”"),
        ("date,load\n", "no rows of data"),
        (" \n", "empty"),
    ],
)
def test_a_flaw_or_a_doubt_gets_a_message_with_its_place(table, text, cause):
    with pytest.raises(InputError, match=cause):
        loads(table(text))


def test_a_table_past_the_limit_is_refused(table, monkeypatch):
    monkeypatch.setattr(layout, "MAX_ROWS", 3)
    assert len(table("Title\n" + CLEAN + "Total,4\n")) == 3
    with pytest.raises(InputError, match="limit is 3 rows"):
        table(CLEAN + "2024-02-02,1\n")


def test_real_stock_prices_are_turned_to_oldest_first():
    path = public_file("stock-prices.csv")
    expected = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(4, 5))[::-1]
    assert (selected(read_table(path), ["close", "volume"]).values == expected).all()


def test_real_traffic_counts_with_the_day_first_keep_their_order():
    path = public_file("traffic-flow.csv")
    found = read_table(path)
    expected = np.loadtxt(path, delimiter=",", skiprows=1, usecols=1, encoding="utf-8")
    selection = selected(found, number_columns(found)[:1])
    assert (selection.values[:, 0] == expected).all()
    assert np.median(np.diff(selection.timeline.times).astype("m8[m]").astype(int)) == 5


@pytest.mark.parametrize(
    "text",
    [
        "month,load\n1-11,1\n1-12,2\n2-01,3\n2-02,4\n",
        "quarter,load\n2024Q2,4\n2024Q1,3\n2023Q4,2\n2023Q3,1\n",
        "quarter,load\nQ2 2024,4\nQ1 2024,3\nQ4 2023,2\nQ3 2023,1\n",
        "date;time;load\n" + "".join(f"16/12/2006;17:0{n}:00;{n}\n" for n in (4, 3, 2, 1)),
        '"other","load"\n' + "".join(f'"{n}",9,{n}\n' for n in (1, 2, 3, 4)),
        '"load"\n"1",1.0\n"2",2.0\n"3",3.0\n"4",4.0\n',
    ],
)
def test_short_dates_quarters_clock_columns_and_row_numbers_keep_the_true_order(table, text):
    assert loads(table(text)) == [1, 2, 3, 4]


def test_a_header_that_is_one_name_short_is_refused(table):
    with pytest.raises(InputError, match="names 2 columns, but the table has 3"):
        table("other,load\n2024-01-01,5,6\n2024-01-02,7,8\n")


@pytest.mark.parametrize(
    "text",
    [
        daily("Good,1", "Average,2", "Total,3", "Average,4", header="date,rating,load"),
        "rating,load\nAverage,1\nGood,2\nGood,3\nAverage,4\n",
        "shop,load\na,1\nb,2\nc,3\nd,4\nTotal 2024,10\n",
        "lap,Lap time,load\n1,99.5,1\n2,99,2\n3,98.5,3\n4,98,4\n",
        "lap,Lap time,load\n1,1:39,1\n2,1:38,2\n3,1:37,3\n4,1:36,4\n",
        "As of,Day,load\n" + "".join(f"2024-06-01,2024-01-0{n},{n}\n" for n in (4, 3, 2, 1)),
        "Year,Month,load\n2021,1,3\n2021,2,4\n2020,11,1\n2020,12,2\n",
        "Year,Month,load\n2021,Feb,4\n2021,Jan,3\n2020,Dec,2\n2020,Nov,1\n",
        "Year,Week,load\n2020,1,1\n2020,2,2\n2021,1,3\n2021,2,4\n",
        "Year,Quarter,load\n2021,Q1,3\n2021,Q2,4\n2020,Q3,1\n2020,Q4,2\n",
        "date,hour,load\n2024-01-02,0,3\n2024-01-02,1,4\n2024-01-01,22,1\n2024-01-01,23,2\n",
        "time,load\n2024-01-02 1:00,4\n2024-01-01 1:00,1\n2024-01-01 2:00,2\n2024-01-01 2:00,3\n",
        "date,load\n2024-01-03,4\n2024-01-02,3\n2024-01-02,2\n2024-01-01,1\n",
        daily('1,"two\nlines"', '2,"a, b\nc, d"', "3,x", "4,x", header="date,load,note"),
    ],
)
def test_no_row_is_dropped_or_moved_by_mistake(table, text):
    assert loads(table(text)) == [1, 2, 3, 4]


TICKERS = "date,ticker,load\n" + "".join(
    f"2024-01-0{n},A,{n}\n2024-01-0{n},B,9\n" for n in (4, 3, 2, 1)
)


@pytest.mark.parametrize(
    ("text", "cause", "options"),
    [
        (
            "lap,Time,load\n1,1:39,1\n2,1:38,2\n3,1:37,3\n4,1:36,4\n",
            "not clear",
            {"order": "oldest-first"},
        ),
        ("Month,load\n4,4\n3,3\n2,2\n1,1\n", "not clear", {"time": "month"}),
        ("time,load\n3,3\n1,1\n2,2\n4,4\n", "not clear", {"time": "time"}),
        (TICKERS, "several series.*“ticker”.*--where", {"where": ("Ticker=a",)}),
        (
            "Date,load\nw4,4\nw3,3\nw2,2\nw1,1\n",
            "named like a time.*--order",
            {"order": "newest-first"},
        ),
        ("time,load\n9,4\n8,3\n7,2\n6,1\n", "not clear.*--time", {"time": "time"}),
        (
            "sent,paid,load\n"
            + "".join(f"2024-01-0{n},2024-02-0{5 - n},{n}\n" for n in (4, 3, 2, 1)),
            "different orders.*--time",
            {"time": "sent"},
        ),
        (
            "d,load\n02/03/2024,3\n01/04/2024,4\n03/02/2024,2\n04/01/2024,1\n05/05/2024,\n",
            "day or the month.*--dates",
            {"dates": "day-first", "missing": "skip"},
        ),
        (
            daily('1,"', "2,x", '3,"', "4,x", header="date,load,note"),
            "row 2.*--quotes",
            {"quotes": "plain"},
        ),
        (
            daily("1,x", '2,"', "3,x", "4,x", header="date,load,note"),
            "Row 3.*--quotes",
            {"quotes": "plain"},
        ),
        ("shop,load\na,1\nb,2\nc,3\nd,4\nAverage,2.5\n", "Row 6.*--last-row", {"last_row": 5}),
        ("shop,load\na,1\nb,2\nc,3\nAverage,4\n", "Row 5.*--last-row", {"last_row": 5}),
        ("n\tload\n1\t1\n2\t2.000\n3\t3\n4\t4\n", "thousands.*--decimal", {"decimal": "point"}),
        (daily(1, 2, "?0.2", 3, 4), "Row 4.*“.0.2”.*--missing", {"missing": "skip"}),
        (daily(1, 2, 3, 4) + ",9\n", "Row 6 has no time.*--missing", {"missing": "skip"}),
        ("shop,load\nz,NA\na,1\nb,2\nc,3\nd,4\n", "Row 2.*--missing", {"missing": "previous"}),
        ("shop,load\na,1\nb,2\nc,3\nd,4\nNew York,\n", "Row 6.*--missing", {"missing": "skip"}),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(table, text, cause, options):
    with pytest.raises(InputError, match=cause):
        loads(table(text))
    assert loads(table(text, **options), **options) == [1, 2, 3, 4]


def test_years_can_name_the_columns(table):
    assert table("Region,2022,2023\na,1,2\nb,3,4\n").names == ("Region", "2022", "2023")
    assert len(table("2022;5\n2023;6\n2024;7\n")) == 3
    with pytest.raises(InputError, match="--header"):
        table("Region,2022\na,1\nb,3\n")
    assert len(table("Region,2022\na,1\nb,3\n", header=1)) == 2
    assert len(table("Region,2022\na,1\nb,3\n", header=0)) == 3


def test_gaps_are_filled_from_the_past_and_the_account_says_so(table):
    rows = daily("NA", 2, "", "null", 5, "?").splitlines()
    found = table("\n".join(["Load at the weir", "", rows[0], *rows[:0:-1], "Total,7"]))
    assert loads(found, missing="skip") == [2, 5]
    filled = selected(found, missing="previous")
    assert filled.values.ravel().tolist() == [2, 2, 2, 5, 5]
    assert filled.account == (
        "5 rows · 2024-01-02 to 2024-01-06 · reversed, as the file is newest first · "
        "3 gaps filled · 1 row with gaps dropped · "
        "skipped as titles, totals or notes: row 1, 10"
    )


def test_a_long_shuffled_table_with_a_repeated_hour_is_sorted(table):
    hours = [datetime(2020, 1, 1) + timedelta(hours=k - (k > 3000)) for k in range(5000)]
    rows = [f"{hour:%d/%m/%Y %H:%M},{k}\n" for k, hour in enumerate(hours)]
    found = selected(table("".join(["Datetime,load\n", *rows[2400:], *rows[:2400], "Total,1\n"])))
    assert found.values.ravel().tolist() == list(range(5000))
    assert found.timeline.times.tolist() == hours
    assert "sorted by “Datetime” · 1 repeated time" in found.account


@pytest.mark.parametrize(
    ("written", "following"),
    [
        ("Nov-59 Dec-59 Jan-60", ["1960-02-01", "1960-03-01"]),
        ("01/11/2023 01/12/2023 01/01/2024", ["2024-02-01", "2024-03-01"]),
        ("2023-11-30 2023-12-31 2024-01-31", ["2024-02-29", "2024-03-31"]),
        ("1700 1701 1702", ["1703-01-01", "1704-01-01"]),
        ("2023Q3 2023Q4 2024Q1", ["2024-04-01", "2024-07-01"]),
        (" ".join(f"2024-01-{d:02}" for d in (4, 5, 8, 9, 10, 11)), ["2024-01-12", "2024-01-15"]),
        ("2024-01-01T22:00 2024-01-01T23:00", ["2024-01-02T00:00", "2024-01-02T01:00"]),
    ],
)
def test_dates_stay_with_the_values_and_go_on_into_the_future(table, written, following):
    timeline = selected(
        table("date,load\n" + "".join(f"{t},1\n" for t in written.split()))
    ).timeline
    assert timeline.labels.tolist() == written.split()
    assert (timeline.continued(2) == np.array(following, "M8[ms]")).all()


def test_dates_that_could_be_days_or_months_keep_only_their_spelling(table):
    timeline = selected(table("date,load\n01/02/2024,1\n01/03/2024,2\n01/04/2024,3\n")).timeline
    assert (timeline.times, timeline.continued(1), timeline.labels[0]) == (None, None, "01/02/2024")


def test_texts_and_labels_come_as_written_and_in_the_order_of_the_file(table):
    text = '"date","text","label"\n2024-01-02,"Fine，“10²”\nvery\nvery\nvery\nmuch",NA\n'
    text += '2024-01-01,"a\nb\nc",1\n'
    found = select_texts(table(text), ["Text", "label"], TableOptions())
    assert found.values.tolist() == [
        ["Fine，“10²”\nvery\nvery\nvery\nmuch", "NA"],
        ["a\nb\nc", "1"],
    ]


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
    with pytest.raises(InputError, match=r"“Sheet”, “Loads”.*--sheet"):
        read_table(path)
    assert len(read_table(path, TableOptions(sheet="loads"))) == 2
    sheet["XFD1000000"] = 1
    book.save(path)
    with pytest.raises(InputError, match="too large"):
        read_table(path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="not a readable workbook"):
        read_table(path)


@pytest.mark.parametrize("cells", [("12%", "0.13", "14%"), ("$5", "€5", "$6")])
def test_a_column_of_mixed_units_is_refused_with_its_row(table, cells):
    with pytest.raises(InputError, match=r"mixes units.*row 3"):
        loads(table(daily(*cells)))


@pytest.mark.parametrize("cells", [("12%", "0", "14%"), ("$12", "0", "14")])
def test_a_bare_zero_or_price_fits_its_columns_unit(table, cells):
    assert loads(table(daily(*cells))) == [12, 0, 14]


@pytest.mark.parametrize(
    ("times", "jumps"),
    [
        ("2024-01 2024-02 2024-03 2024-04", 0),
        ("2024-01 2024-02 2024-03 2024-06 2024-07", 1),
        ("2024-01-03 2024-01-04 2024-01-05 2024-01-08 2024-01-09", 0),
        ("2024-01-03 2024-01-04 2024-01-05 2024-01-09 2024-01-10", 1),
    ],
)
def test_times_that_a_table_leaves_out_are_counted_but_weekends_are_not(table, times, jumps):
    text = "date,level\n" + "".join(f"{time},7\n" for time in times.split())
    found = select_numbers(table(text), ["level"], TableOptions())
    assert found.timeline.jumps() == found.account.count("1 jump in time") == jumps
