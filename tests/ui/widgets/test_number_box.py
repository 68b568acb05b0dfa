import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lstmsim_ui.widgets.number_box import NumberBox


@pytest.mark.parametrize("typed", ["0.5", "0,5", ".50"])
def test_a_decimal_comma_reads_as_a_point(qtbot, typed):
    heard = []
    qtbot.addWidget(box := NumberBox("Rate", 0, 10, heard.append, decimals=3))
    box.selectAll()
    QTest.keyClicks(box, typed)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert heard == [0.5]


def test_only_the_user_is_heard(qtbot):
    heard = []
    qtbot.addWidget(box := NumberBox("Units", 1, 10, heard.append))
    box.show_value(20, high=30)
    QTest.keyClick(box, Qt.Key.Key_Up)
    assert heard == [21] and isinstance(heard[0], int)
