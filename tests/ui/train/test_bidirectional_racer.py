from PySide6.QtWidgets import QCheckBox, QWidget

from lstmsim.tasks import TASKS
from lstmsim_ui.train.forms import RacerFields
from lstmsim_ui.train.trainer import Trainer


def test_a_racer_is_offered_both_directions_only_where_the_task_allows_it(app):
    app.set(view="train")
    trainer, holder = app.workspace.service(Trainer), QWidget(app.window)
    fields = RacerFields(trainer, 0)
    holder.setLayout(fields.rows)
    box = holder.findChild(QCheckBox, "bidirectional")
    fields.follow()
    assert box.isHidden()
    trainer.change(lambda settings: settings.on(TASKS["adding"]))
    app.settle()
    fields.follow()
    assert not box.isHidden()
    box.click()
    app.settle()
    assert app.state.race.racers[0].bidirectional
