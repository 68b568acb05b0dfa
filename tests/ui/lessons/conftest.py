import pytest
from PIL import Image

WEEK = r"""title = "Week <b>3</b> & more"
state.model = "verb-lstm"

# The comment of the first scene.
[[scene]]
title = "A number"
question = "What is the output gate $o_t$?"
answer = "output_gate"
caption = "It is {output_gate}. </script><img src=x onerror=document.title='ran'>"
notes = "Say this."

[[scene]]
title = "A word"
question = "Which word is the subject?"
answer = "subject"
caption = "It is {subject}."

[[scene]]
title = "A choice"
question = "Is the gate open?"
choices = [
    { text = "Open", right_if = "forget_gate > 0.5" },
    { text = "Shut", right_if = "forget_gate <= 0.5" },
]
caption = "It is {forget_gate}."

[[scene]]
title = "A picture"
image = "green.png"
caption = "Look."

[[scene]]
title = "Recap"
text_alone = true
caption = "- The gate $f_t$ keeps the memory."
"""


@pytest.fixture
def week(tmp_path):
    """A lesson with every kind of question and of scene."""
    Image.new("RGB", (40, 30), (0, 200, 0)).save(tmp_path / "green.png")
    (path := tmp_path / "week.toml").write_text(WEEK, "utf-8")
    return path
