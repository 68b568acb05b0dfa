import pytest

from lstmsim.cells import CELLS
from lstmsim_ui.diagrams.cell import CellDiagram
from lstmsim_ui.step.arithmetic import sum_rows


@pytest.mark.parametrize("cell", CELLS)
def test_a_click_on_each_box_of_the_diagram_opens_its_sum(app, cell):
    app.set(model=f"untrained-{cell}", step=3)
    diagram = next(each for each in app.window.findChildren(CellDiagram) if each.isVisible())
    for block in app.focus.cell.blocks:
        app.click(diagram, diagram.to_widget().map(diagram.targets[block].center()))
        assert app.state.gate == block
        peeps = any("peephole" in words for words, *_ in sum_rows(app.focus, block))
        assert peeps == (cell == "peephole" and block != "candidate")
