"""Dates and times as people write them."""

from datetime import datetime

import numpy as np
import pytest

from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import select_numbers
from table_samples import RIGHT, loads, selected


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
        ("1993年", "1994年", "1995年"),
        ("2023年第三季度", "2023年第四季度", "2024年第一季度"),
        ("2023 NOV", "2023 DEC", "2024 JAN"),
        ("30JAN2024:10:00:00", "31JAN2024:09:00:00", "01FEB2024:08:00:00"),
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


@pytest.mark.parametrize(
    "written",
    [
        "20240301{:02}",
        "20240301{:02}00",
        "20240301T{:02}0000Z",
        "20240301:{:02}00",
        "2024-03-01 {:02}:00-23:00",
        "2024-03-01 {:02}:00:00-23:00:00",
        "2024-03-01 {:02}:00:00-05:00",
        "1 March 2024 {}:00 – 1 March 2024 23:00",
    ],
)
def test_an_hour_is_read_as_the_clock_showed_it(table, written):
    rows = "".join(f"{written.format(hour)},{hour}\n" for hour in range(3))
    times = selected(table("time,load\n" + rows)).timeline.times
    assert times.tolist() == [datetime(2024, 3, 1, hour) for hour in range(3)]


def test_an_hour_column_may_hold_the_minutes_too(table):
    found = table("date,hour,load\n2024-03-01,0030,1\n2024-03-01,0930,2\n2024-03-01,2400,3\n")
    expected = np.array(["2024-03-01T00:30", "2024-03-01T09:30", "2024-03-02T00:00"], "M8[ms]")
    assert (selected(found).timeline.times == expected).all()
