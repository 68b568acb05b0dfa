"""A flaw or a doubt stops the reading, with its place and the option that settles it."""

import pytest

from lstmsim import InputError
from table_samples import CLEAN, daily, loads


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("1200.5", ""), "Row 2 of column “load” is empty"),
        ("Title\n\n" + CLEAN.replace("-3.25", "n/a"), "Row 5 of column “load” holds “n/a”"),
        (CLEAN.replace(",7", ",1e999"), "Row 4 .* not a number"),
        (CLEAN.replace(",7", ',"7,5"'), "Row 4 .* another decimal mark"),
        (CLEAN.replace(",7", ",7,5"), "Row 4 has 3 cells"),
        (CLEAN.replace("01-31", "02-31"), "Row 3 .* not a date"),
        ("date,load\n2023,9\n2023-01,1\n2023-02,2\n2023-03,3\n", "Row 2 .* not a date"),
        ("Year,Month,load\n2023,Nov,1\n2023,Dec,2\n2023,Jan,3\n", "row 4, at “2023 Jan”"),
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
        *[
            (text, "goes back in row 4.*`time=", {"time": "1"})
            for text in (
                "Year,Month,load\n2021,1,3\n2021,2,4\n2020,11,1\n2020,12,2\n",
                "date,hour,load\n2024-01-02,0,3\n2024-01-02,1,4\n2024-01-01,22,1\n2024-01-01,23,2\n",
            )
        ],
        (TICKERS, "several series.*“ticker”.*`where=", {"where": ("Ticker=a",)}),
        (
            "Date,load\nw4,4\nw3,3\nw2,2\nw1,1\n",
            "may be newest first.*`order=",
            {"order": "newest-first"},
        ),
        ("time,load\n9,4\n8,3\n7,2\n6,1\n", "not clear.*`time=", {"time": "time"}),
        (
            "sent,paid,load\n"
            + "".join(f"2024-01-0{n},2024-02-0{5 - n},{n}\n" for n in (4, 3, 2, 1)),
            "different orders.*`time=",
            {"time": "sent"},
        ),
        (
            "d,load\n02/03/2024,3\n01/04/2024,4\n03/02/2024,2\n04/01/2024,1\n05/05/2024,\n",
            "day or the month.*`dates=",
            {"dates": "day-first", "missing": "skip"},
        ),
        (
            daily('1,"', "2,x", '3,"', "4,x", header="date,load,note"),
            "row 2.*`quotes=",
            {"quotes": "plain"},
        ),
        (
            daily("1,x", '2,"', "3,x", "4,x", header="date,load,note"),
            "Row 3.*`quotes=",
            {"quotes": "plain"},
        ),
        ("shop,load\na,1\nb,2\nc,3\nd,4\nAverage,2.5\n", "Row 6.*`last_row=", {"last_row": 5}),
        ("shop,load\na,1\nb,2\nc,3\nAverage,4\n", "Row 5.*`last_row=", {"last_row": 5}),
        ("n\tload\n1\t1\n2\t2.000\n3\t3\n4\t4\n", "thousands.*`decimal=", {"decimal": "point"}),
        (daily(1, 2, "?0.2", 3, 4), "Row 4.*“.0.2”.*`missing=", {"missing": "skip"}),
        (daily(1, 2, 3, 4) + ",9\n", "Row 6 has no time.*`missing=", {"missing": "skip"}),
        ("shop,load\nz,NA\na,1\nb,2\nc,3\nd,4\n", "Row 2.*`missing=", {"missing": "previous"}),
        ("shop,load\na,1\nb,2\nc,3\nd,4\nNew York,\n", "Row 6.*`missing=", {"missing": "skip"}),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(table, text, cause, options):
    with pytest.raises(InputError, match=cause):
        loads(table(text))
    assert loads(table(text, **options), **options) == [1, 2, 3, 4]
