"""A cell's description is checked when the cell is listed."""

import pytest

from lstmsim.cells import GRU, LSTM, DescribedCell
from lstmsim.cells.base import checked
from lstmsim.cells.declaration import Formula, Stage, Term
from lstmsim.nn import lstm


def plus(name, *more):
    return property(lambda self: (*getattr(super(type(self), self), name), *more))


UNWORKED = Stage("", (Formula("hidden_state", "", "{mixed}"),), "")


@pytest.mark.parametrize(
    ("bases", "fields", "message"),
    [
        ((GRU,), {"symbols": {}}, "`symbols` for: .*replaced"),
        ((lstm.LSTM, DescribedCell), {"title": "Mine"}, "does not declare: colour"),
        ((LSTM,), {"quantities": ()}, "`quantities`: input_gate"),
        ((LSTM,), {"stages": ()}, "no formula .*: forget_gate"),
        ((LSTM,), {"stages": plus("stages", UNWORKED), "symbols": {"mixed": "m"}}, "value .*mixed"),
        ((LSTM,), {"recurrent_terms": (Term("skip", "hidden_bias", ()),)}, "glossary.py`: skip"),
    ],
)
def test_what_a_description_lacks_is_named(bases, fields, message):
    with pytest.raises(TypeError, match=message):
        checked(type("Mine", bases, fields))
