import msgspec
import numpy as np
import pytest

from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.formats.tables.timeline import TimeIndex


@pytest.mark.parametrize(
    "labels",
    [
        ["1998", "1999", "2000", "2001"],
        ["1999-10", "1999-11", "1999-12", "2000-01"],
        ["2024-01-31", "2024-02-29", "2024-03-31", "2024-04-30"],
        ["2024-03-01 22:30", "2024-03-01 23:00", "2024-03-01 23:30", "2024-03-02 00:00"],
    ],
)
def test_dates_are_written_as_short_as_they_can_be_and_go_on_at_their_spacing(labels):
    timeline = TimeIndex(np.array(labels[:3]), np.array(labels[:3], "M8[ms]"))
    assert SequenceDates.of("1 2 3", timeline).continued(1) == labels


def test_times_that_are_no_dates_stay_as_written_and_are_not_continued():
    dates = SequenceDates.of("1 2", TimeIndex(np.array(["9:00", "9:30"]), None))
    assert dates.continued(1) == ["9:00", "9:30", ""]
    assert dates.belong_to(" 1  2\n")
    assert not dates.belong_to("2 1")


@pytest.mark.parametrize("label", ["soon", ""])
def test_a_file_with_a_bad_date_is_refused(label):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"labels": [label], "calendar": True}, SequenceDates)
