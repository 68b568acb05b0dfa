"""The path of the state in its first two principal components."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import lstmsim
from lstmsim.inspection.state_path import state_paths
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import drawn_texts


def test_the_components_are_those_of_scikit_learn():
    pca = pytest.importorskip("sklearn.decomposition").PCA(2)
    runs = [np.random.default_rng(n).normal(size=(9 + n, 5)) * np.arange(5) for n in range(2)]
    found = state_paths(runs)
    np.testing.assert_allclose(np.vstack(found.points), pca.fit_transform(np.vstack(runs)))
    np.testing.assert_allclose(found.shares, pca.explained_variance_ratio_)
    large = state_paths([9 * runs[0]], may_squash=True)
    np.testing.assert_allclose(large.points[0], pca.fit_transform(np.tanh(9 * runs[0])))
    assert large.is_squashed and not found.is_squashed


@pytest.mark.parametrize("states", [np.ones((4, 3)), np.eye(4)[:, :1], np.full((3, 3), np.inf)])
def test_states_without_a_plane_are_refused(states):
    with pytest.raises(lstmsim.InputError, match="two hidden units"):
        state_paths([states])


def test_cat_and_cats_part_and_stay_apart_and_the_path_steps_with_the_cursor(app):
    app.set(model="verb-lstm", step=0)
    app.click("All units")
    plot = app.find("path").plot
    cats, cat = (path.points for path in plot.paths)
    apart = np.hypot(*(cats - cat).T)
    assert apart[0] == 0 and apart[1:9].min() > 1

    def at(point):
        return QPointF(plot.x_at(point[0]), plot.y_at(point[1]))

    def is_painted(point):
        return plot.grab().toImage().pixelColor(at(point).toPoint()) == theme.colour("cell_state")

    assert is_painted(cats[8]) and is_painted(cat[8]) and is_painted(cats[5])
    app.click(plot, at(cats[1]))
    assert app.focus.token == "cats" and is_painted(cats[1]) and not is_painted(cats[5])


def test_no_label_hides_another_or_a_point(app):
    app.set(model="verb-lstm", step=7, reveal=True)
    app.click("All units")
    plot = app.find("path").plot
    token = drawn_texts.set(texts := [])
    plot.grab()
    drawn_texts.reset(token)
    labels = [each for each in texts if each.role == "text"]
    assert {"the", "fish", "“,”"} <= {each.text for each in labels}
    points = [QPointF(plot.x_at(x), plot.y_at(y)) for path in plot.paths for x, y in path.points]
    boxes = [each.box.adjusted(0, 2, 0, -2) for each in labels]
    assert not any(box.contains(point) for box in boxes for point in points)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
