"""Everything in Python that takes a data frame reads it as its file would be read."""

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError
from lstmsim.window import document_for

pandas = pytest.importorskip("pandas")

SALES = 100 + 10 * np.sin(np.arange(60) / 3)
FRAME = pandas.DataFrame({"Date": pandas.date_range("2024-01-01", periods=60), "sales": SALES})
SMALL = {"updates": 2, "units": 3}


@pytest.fixture(scope="module")
def model():
    return lstmsim.train(FRAME[::-1], **SMALL)


@pytest.mark.parametrize(
    "given",
    [
        FRAME,
        FRAME[::-1],
        FRAME[::-1].assign(other=1, shop="a, b"),
        FRAME[::-1].rename(columns={"sales": "sold"}),
        FRAME[::-1].set_index("Date"),
        FRAME[::-1].set_index("Date")["sales"],
        FRAME.sample(frac=1, random_state=0),
        pandas.concat({"AAPL": FRAME[::-1].set_index("Date")}, axis=1).swaplevel(axis=1),
        pandas.Series(SALES),
    ],
)
def test_a_frame_is_read_oldest_first(model, given):
    np.testing.assert_equal(model.read(given).inputs, model.read(SALES).inputs)
    np.testing.assert_equal(model.generate(given, 3), model.generate(SALES, 3))
    shown = document_for(model, given, "step").state.text
    assert list(map(float, shown.split())) == SALES.tolist()


def test_a_frame_without_dates_gives_the_numbers_of_its_array():
    model = lstmsim.load("untrained-gru:reads=numbers,inputs=2")
    frame = pandas.DataFrame({0: SALES.astype("f4"), 1: SALES > 100})
    np.testing.assert_equal(model.read(frame).inputs, model.read(frame.to_numpy(float)).inputs)


def test_an_index_without_a_name_is_not_taken_for_a_numbered_column():
    values = np.column_stack([SALES, -SALES])
    model = lstmsim.train(values, **SMALL)
    frame = pandas.DataFrame(values, FRAME["Date"].to_numpy())[::-1]
    np.testing.assert_equal(model.read(frame).inputs, model.read(values).inputs)


def test_tokens_are_put_in_order_and_stay_as_they_are():
    model, tokens = lstmsim.load("english-lstm"), [" ", "a", ",", " "]
    dated = pandas.Series(tokens, FRAME["Date"][:4])[::-1]
    assert model.run(dated).tokens == model.run(pandas.Series(tokens)).tokens == tuple(tokens)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (pandas.Series([1, 2, np.nan]), "Row 4 .*NaN"),
        (pandas.DataFrame({"Year": 2024, "Month": [11, 12, 1], "sales": 1}), "goes back in row 4"),
        (pandas.Series([*SALES, -200, -200]), "far outside"),
    ],
)
def test_a_doubt_stops_a_run_and_names_a_way_on(model, given, cause):
    with pytest.raises(InputError, match=f"{cause}.*to_numpy"):
        model.run(given)


def test_training_takes_the_answer_about_a_far_out_value():
    frame = FRAME.assign(sales=np.where(np.arange(60) % 9 == 4, -200, SALES))
    real, missing = (
        lstmsim.train(frame, far_values=each, missing="skip", **SMALL).reader.offset[0]
        for each in ("real", "missing")
    )
    assert real < 70 and 90 < missing < 110
