import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.formats.tables import layout
from lstmsim.formats.tables.table import read_table
from references import public_file

RIGHT = [1200.5, -3.25, 7]
CLEAN = "date,load\n2024-01-30,1200.5\n2024-01-31,-3.25\n2024-02-01,7\n"


@pytest.fixture
def table(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "data.csv")

    return read


def loads(table, **options):
    return table.series(["load"], **options).ravel().tolist()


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
    "header case": CLEAN.replace("load", " LOAD "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "one column with decimal commas": "load\n1200,5\n-3,25\n7\n",
    "a flaw in another column": "load,note\n1200.5,\n-3.25,2\n7,n/a\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(table, text):
    assert loads(table(text)) == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_column_names_read_as_windows_saves_them(table, encoding):
    found = table(CLEAN.replace("date,load", "日期,收盘价"), encoding)
    assert (found.time_column, found.number_columns) == ("日期", ("收盘价",))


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
        ("45321", "45322", "45323"),
    ],
)
@pytest.mark.parametrize("direction", [1, -1])
def test_rows_come_oldest_first_whichever_way_the_file_runs(table, times, direction):
    rows = [f"{time},{value}\n" for time, value in zip(times, RIGHT, strict=True)]
    assert loads(table("Date,load\n" + "".join(rows[::direction]))) == RIGHT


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
    assert table("lap,time\n1,62.5\n2,61.25\n3,64\n").number_columns == ("lap", "time")


def test_columns_without_distinct_names_go_by_number(table):
    assert table("1.5,2\n3,4\n").series(["2", "1"]).tolist() == [[2, 1.5], [4, 3]]
    assert table("a,A\n1,2\n").names == ("a", "A (2)")
    assert table(",0\n0,5.5\n1,6.5\n").series(["0"]).tolist() == [[5.5], [6.5]]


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
    with pytest.raises(InputError, match="limit is 3 rows"):
        table(CLEAN)


def test_real_stock_prices_are_turned_to_oldest_first():
    path = public_file("stock-prices.csv")
    expected = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(4, 5))[::-1]
    assert (read_table(path).series(["close", "volume"]) == expected).all()


def test_real_traffic_counts_with_the_day_first_keep_their_order():
    path = public_file("traffic-flow.csv")
    found = read_table(path)
    assert found.time_column == "5 Minutes"
    expected = np.loadtxt(path, delimiter=",", skiprows=1, usecols=1, encoding="utf-8")
    assert (found.series(found.number_columns[:1])[:, 0] == expected).all()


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
