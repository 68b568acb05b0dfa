"""Rows are moved only where their order is certain."""

from datetime import date, datetime, timedelta

import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.formats.tables.table import read_table
from lstmsim.formats.tables.time_columns import number_columns
from references import public_file
from table_samples import RIGHT, daily, loads, selected


@pytest.mark.parametrize(
    "pattern", ["FY202{}", "2023-W0{}", "Q1 '2{}", "202{}", "170000000{}", "{} maggio 2023"]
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


def test_shuffled_rows_are_sorted_unless_the_order_is_given(table):
    found = table("day,load\n2024-03-02,2\n2024-03-03,3\n2024-03-01,1\n")
    assert loads(found) == [1, 2, 3]
    assert loads(found, order="oldest-first") == [2, 3, 1]
    assert loads(found, order="newest-first") == [1, 3, 2]


def test_the_hour_that_repeats_when_clocks_go_back_stays_in_order(table):
    times = ["1:30", "2:00", "2:30", "2:00", "2:30", "3:00"]
    rows = "".join(f"2024-10-27 {time},{k}\n" for k, time in enumerate(times))
    assert loads(table("time,load\n" + rows)) == [0, 1, 2, 3, 4, 5]


def test_a_duration_called_time_is_data(table):
    assert number_columns(table("lap,time\n1,62.5\n2,61.25\n3,64\n")) == ("lap", "time")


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


@pytest.mark.parametrize(
    "text",
    [
        daily("Good,1", "Average,2", "Total,3", "Average,4", header="date,rating,load"),
        "rating,load\nAverage,1\nGood,2\nGood,3\nAverage,4\n",
        "shop,load\na,1\nb,2\nc,3\nd,4\nTotal 2024,10\n",
        "lap,Lap time,load\n1,99.5,1\n2,99,2\n3,98.5,3\n4,98,4\n",
        "lap,Lap time,load\n1,1:39,1\n2,1:38,2\n3,1:37,3\n4,1:36,4\n",
        "As of,Day,load\n" + "".join(f"2024-06-01,2024-01-0{n},{n}\n" for n in (4, 3, 2, 1)),
        "Year,Month,load\n2021,Feb,4\n2021,Jan,3\n2020,Dec,2\n2020,Nov,1\n",
        "Year,Week,load\n2020,1,1\n2020,2,2\n2021,1,3\n2021,2,4\n",
        "Year,Quarter,load\n2021,Q2,4\n2021,Q1,3\n2020,Q4,2\n2020,Q3,1\n",
        "Week,load\n2023 W51,1\n2023 W52,2\n2024 W01,3\n2024 W02,4\n",
        daily("72,1", "185,2", "64,3", "99,4", header="date,HR,load"),
        "time,load\n2024-01-02 1:00,4\n2024-01-01 1:00,1\n2024-01-01 2:00,2\n2024-01-01 2:00,3\n",
        "date,load\n2024-01-03,4\n2024-01-02,3\n2024-01-02,2\n2024-01-01,1\n",
        daily('1,"two\nlines"', '2,"a, b\nc, d"', "3,x", "4,x", header="date,load,note"),
    ],
)
def test_no_row_is_dropped_or_moved_by_mistake(table, text):
    assert loads(table(text)) == [1, 2, 3, 4]


def test_a_long_shuffled_table_with_a_repeated_hour_is_sorted(table):
    hours = [datetime(2020, 1, 1) + timedelta(hours=k - (k > 3000)) for k in range(5000)]
    rows = [f"{hour:%d/%m/%Y %H:%M},{k}\n" for k, hour in enumerate(hours)]
    found = selected(table("".join(["Datetime,load\n", *rows[2400:], *rows[:2400], "Total,1\n"])))
    assert found.values.ravel().tolist() == list(range(5000))
    assert found.timeline.times.tolist() == hours
    assert "sorted by “Datetime” · 1 repeated time" in found.account


def every(minutes, count, start="2024-03-12"):
    return [datetime.fromisoformat(start) + timedelta(minutes=minutes * k) for k in range(count)]


HOURS, DAYS, HOUR = every(60, 72), every(24 * 60, 70, "2024-01-01"), timedelta(hours=1)
QUARTER_HOURS = every(15, 96, "2023-04-01 12:00")
CLOCK_CHANGE = QUARTER_HOURS[:48] + QUARTER_HOURS[44:]
MONTHS = [(year, month) for year in (2022, 2023) for month in range(1, 13)]

AGREEING = {
    "Date,Hour (PST)": [f"{t:%m/%d/%Y},{t.hour + 1:02}00" for t in HOURS],
    "Oper Day,Hour Ending": [f"{t:%m/%d/%Y},{t.hour + 1:02}:00" for t in HOURS],
    "# STN,YYYYMMDD,HH": [f"260,{t:%Y%m%d},{t.hour + 1}" for t in HOURS],
    "Time": [f"{t:%F %H:%M}-{t + HOUR:%H:%M}" for t in HOURS],
    "Date,Hours": [f"{t:%d.%m.%Y,%H:%M} - {t + HOUR:%H:%M}" for t in HOURS],
    "MTU (CET)": [f"{t:%d.%m.%Y %H:%M} - {t + HOUR:%d.%m.%Y %H:%M}" for t in HOURS],
    "STATIONS_ID,MESS_DATUM": [f"44,{t:%Y%m%d%H}" for t in HOURS],
    "YEAR,MO,DY,HR": [f"{t.year},{t.month},{t.day},{t.hour}" for t in HOURS],
    "Year,timestamp": [f"{t.year},{1_710_201_600 + 3600 * k}" for k, t in enumerate(HOURS)],
    "date": [f"{t:%F %H:%M}" for t in CLOCK_CHANGE],
    "Datum,Anfang": [f"{t:%Y-%m-%d,%H:%M}" for t in CLOCK_CHANGE],
    "时间": [f"{year}年" for year in range(1993, 2013)],
    "Year,Month": [f"{year},{date(year, month, 1):%b}" for year, month in MONTHS],
}


def numbered(header, times, direction=1):
    return f"{header},load\n" + "".join([f"{t},{k}\n" for k, t in enumerate(times)][::direction])


@pytest.mark.parametrize("header", AGREEING)
@pytest.mark.parametrize("direction", [1, -1])
def test_an_export_in_order_is_kept_or_reversed_whole(table, header, direction):
    found = selected(table(numbered(header, AGREEING[header], direction)))
    assert found.values.ravel().tolist() == list(range(len(AGREEING[header])))
    assert found.timeline.times is not None


MISLEADING = {
    "a fiscal year": ("Year,Month", [f"{year},{(month + 2) % 12 + 1}" for year, month in MONTHS]),
    "a gas day": ("Date,Hour", [f"{t:%F},{(t.hour + 6) % 24}" for t in HOURS]),
    "a day that ends at 00:00": ("Time", [f"{t:%F} {(t.hour + 1) % 24}:00" for t in HOURS]),
    "a clock without PM": ("Time", [f"{t:%F %I:%M}" for t in HOURS]),
    "office hours without PM": ("Time", [f"{t:%F %I:%M}" for t in HOURS if 8 < t.hour < 18]),
    "uneven times at a clock change": (
        "Time",
        [f"2024-10-27 {time}" for time in ("1:51", "2:13", "2:49", "2:04", "2:37", "3:20")],
    ),
    "days and months swapped": (
        "Date",
        [f"{t:%m/%d/%Y}" if t.day <= 12 else f"{t:%d/%m/%Y}" for t in DAYS],
    ),
}


@pytest.mark.parametrize(("header", "times"), MISLEADING.values(), ids=MISLEADING)
@pytest.mark.parametrize(("direction", "order"), [(1, "oldest-first"), (-1, "newest-first")])
def test_rows_are_never_moved_on_a_time_that_may_mislead(table, header, times, direction, order):
    found = table(numbered(header, times, direction))
    with pytest.raises(InputError, match=r"goes back in row.*`order="):
        loads(found)
    assert loads(found, order=order) == list(range(len(times)))


def test_a_days_rows_are_not_reversed_on_the_date_alone(table):
    times = [f"2024-03-1{day},{period}" for day in (3, 4, 5) for period in range(1, 49)]
    assert loads(table(numbered("Date,SettlementPeriod", times))) == list(range(144))
    with pytest.raises(InputError, match="`order="):
        loads(table(numbered("Date,SettlementPeriod", times[96:] + times[48:96] + times[:48])))


@pytest.mark.parametrize("times", [HOURS, HOURS[:12], DAYS], ids=["hours", "one day", "days"])
@pytest.mark.parametrize("spelling", ["%F %T", "%Y%m%d%H", "%d %b %Y %I:%M %p"])
def test_whole_timestamps_sort_any_shuffle(table, times, spelling):
    rows = [f"{time:{spelling}},{k}\n" for k, time in enumerate(times)]
    np.random.default_rng(0).shuffle(rows)
    assert loads(table("x,load\n" + "".join(rows))) == list(range(len(times)))


def test_a_fiscal_year_in_one_column_is_asked_about(table):
    times = [f"{year}-{month % 12 + 1:02}" for year in (2019, 2020) for month in range(3, 15)]
    found = table(numbered("period", times))
    with pytest.raises(InputError, match=r"goes back in row.*`order="):
        loads(found)
    assert loads(found, order="oldest-first") == list(range(24))


def test_an_answered_question_on_dates_without_a_year_is_not_asked_again(table):
    times = [f"{month}/{day}" for month in (11, 12, 1, 2) for day in (5, 15, 25)]
    with pytest.raises(InputError, match="`order="):
        loads(table(numbered("date", times)), dates="month-first")
