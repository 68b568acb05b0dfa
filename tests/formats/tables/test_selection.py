"""The values that a model gets: numbers, units, missing values and texts."""

import numpy as np
import pytest

from lstmsim import InputError
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import labelled_text_column, select_texts
from lstmsim.formats.tables.time_columns import number_columns
from table_samples import RIGHT, daily, loads, selected


def test_the_newest_rows_are_kept_and_older_gaps_do_no_harm(table):
    found = selected(table(daily(1, "NA", 3, 4)), newest=2)
    assert found.values.ravel().tolist() == [3, 4] and "dropped" not in found.account
    assert "2024-01-03 to 2024-01-04" in found.account and "2 older rows" in found.account
    assert loads(table(daily(1, 2, "NA", 4)), newest=2, missing="previous") == [2, 4]
    assert loads(table(daily(1, 2)), newest=5) == [1, 2]


def test_typographic_minus_signs_and_full_width_digits_are_numbers(table):
    assert loads(table("load\n1\u00a0200.5\n−3.25\n７\n")) == RIGHT


def test_gaps_are_filled_from_the_past_and_the_account_says_so(table):
    rows = daily("NA", 2, "", "null", 5, "?").splitlines()
    found = table("\n".join(["Load at the weir", "", rows[0], *rows[:0:-1], "Total,7"]))
    assert loads(found, missing="skip") == [2, 5]
    filled = selected(found, missing="previous")
    assert filled.values.ravel().tolist() == [2, 2, 2, 5, 5]
    assert filled.account == (
        "5 rows · 2024-01-02 to 2024-01-06 · reversed, as the file is newest first · "
        "3 missing values filled · 1 row with missing values dropped · "
        "skipped as titles, totals or notes: row 1, 10"
    )


def test_texts_and_labels_come_as_written_and_in_the_order_of_the_file(table):
    text = '"date","text","label"\n2024-01-02,"Fine，“10²”\nvery\nvery\nvery\nmuch",NA\n'
    text += '2024-01-01,"a\nb\nc",1\n'
    found = select_texts(table(text), ["Text", "label"], TableOptions())
    assert found.values.tolist() == [
        ["Fine，“10²”\nvery\nvery\nvery\nmuch", "NA"],
        ["a\nb\nc", "1"],
    ]


@pytest.mark.parametrize("cells", [("12%", "0.13", "14%"), ("$5", "€5", "$6")])
def test_a_column_of_mixed_units_is_refused_with_its_row(table, cells):
    with pytest.raises(InputError, match=r"mixes units.*row 3"):
        loads(table(daily(*cells)))


@pytest.mark.parametrize("cells", [("12%", "0", "14%"), ("$12", "0", "14")])
def test_a_bare_zero_or_price_fits_its_columns_unit(table, cells):
    assert loads(table(daily(*cells))) == [12, 0, 14]


RNG = np.random.default_rng(0)
TEMPERATURE = RNG.normal(12, 8, 300).round(1)
RAIN = RNG.exponential(8, 300).round(1) * (RNG.random(300) < 0.2)
FLAGS = RNG.integers(0, 2, 300)


def column(values):
    return "load\n" + "".join(f"{value}\n" for value in values)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (TEMPERATURE, [-200, -200]),
        (TEMPERATURE, [-200] * 2000),
        (TEMPERATURE, [999.9, 999.9]),
        (TEMPERATURE, [-9999]),
        (TEMPERATURE, [-999, -888, -888, 1e20, 1e20]),
        (RNG.integers(2, 1500, 300), [-200, -200]),
        (RNG.integers(650, 2000, 300), [-200, -200]),
        (RAIN, [-99.9, -99.9]),
        (FLAGS, [-99, -99]),
    ],
)
def test_a_far_out_value_is_asked_about_and_settled_either_way(table, values, codes):
    written = [*values[:9], *codes, *values[9:]]
    found = table(column(written))
    with pytest.raises(InputError, match=r"Row 11 .* far outside .*`far_values="):
        loads(found, missing="skip")
    with pytest.raises(InputError, match=r"Row 11 .* read as a missing value.*`missing="):
        loads(found, far_values="missing")
    without = selected(found, far_values="missing", missing="skip")
    assert without.values.ravel().tolist() == values.tolist()
    assert without.account.count("in “load” read as missing") == len(set(codes))
    assert loads(found, far_values="real") == written
    assert loads(found, newest=5) == written[-5:]


@pytest.mark.parametrize(
    "values",
    [
        RAIN,
        FLAGS,
        2 * FLAGS - 1,
        99 * FLAGS,
        -200 * FLAGS,
        RNG.integers(-1, 2, 300),
        RNG.integers(0, 100, 300),
        np.where(RNG.random(300) < 0.03, 500, TEMPERATURE),
        np.where(RNG.random(300) < 0.15, 0, 5000 + TEMPERATURE),
        np.maximum(TEMPERATURE - 20, -15),
        [*TEMPERATURE, -200],
    ],
)
def test_zeros_flags_spikes_and_floors_are_not_asked_about(table, values):
    assert loads(table(column(values))) == list(values)


@pytest.mark.parametrize(
    ("name", "cells", "offered"),
    [("No", [1, 2, 4], False), ("", [0, 1, 2], False), ("NO", [7, 3, 9], True)],
)
def test_a_column_that_numbers_the_rows_is_not_offered_as_a_series(table, name, cells, offered):
    rows = [f"{cell},2024-01-0{day},{day / 4}" for day, cell in enumerate(cells, 1)]
    found = table("\n".join([f"{name},date,value", *rows]))
    assert number_columns(found) == (name,) * offered + ("value",)


def test_the_likeliest_text_is_the_message_and_not_its_sender(table):
    rows = [f"Mary Ann Lee {n},see you at the gate at {n},{'ab'[n % 2]}" for n in range(9)]
    assert labelled_text_column(table("\n".join(["Sender,text,label", *rows]))) == "text"
