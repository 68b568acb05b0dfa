import numpy as np
import pytest

from lstmsim import Model, gradients_of
from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text


@pytest.mark.parametrize(("output", "goal"), [("linear", "next-value"), ("sigmoid", None)])
def test_with_no_target_a_model_is_differentiated_through_its_own_output(output, goal):
    model = Model(Design("lstm", 5).build(0, 1, 0, 1, output), Numbers(), About(goal=goal))
    values = np.array([[0.5], [-1], [0.25], [2]])

    def said(values):
        return model.run(as_text(values.tolist())).outputs()[-1, 0]

    nudges = 1e-6 * np.eye(4)[..., None]
    slopes = [(said(values + nudge) - said(values - nudge)) / 2e-6 for nudge in nudges]
    found = gradients_of(model.run(as_text(values.tolist())))
    assert found.loss == pytest.approx(said(values))
    np.testing.assert_allclose(10 ** found.curves()["log10_input"], np.abs(slopes), rtol=1e-5)
