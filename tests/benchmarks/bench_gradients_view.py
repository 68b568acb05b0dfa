"""One step in the Gradients view, from action to painted window, at 10,000 tokens and at 50."""

from timing import best_times, report

from lstmsim.lab.settings import Lab
from lstmsim.state import State
from lstmsim_ui import worker
from lstmsim_ui.application import start_application
from lstmsim_ui.preferences import Preferences
from lstmsim_ui.window import Window
from lstmsim_ui.workspace import Workspace


def stepper(tokens, page):
    text = "The cats " + "near the dog " * (tokens // 3) + "were full."
    state = State("gradients", text=text, contrast="", step=tokens // 2, lab=Lab(page))
    window = Window(Workspace(state), Preferences("light", "en"), (1600, 900))
    window.show()
    worker.settle()

    def there_and_back():
        for name in ("step_forward", "step_back"):
            window.named_actions[name].trigger()
            worker.settle()

    return window, there_and_back


if __name__ == "__main__":
    application = start_application()
    for page in ("curves", "backward", "weights"):
        (long_window, long), (short_window, short) = stepper(10_000, page), stepper(50, page)
        ours, peer = best_times(long, short)
        report(f"a step on the page {page}, 10,000 tokens ÷ 50", ours / 2, peer / 2, at_most=1.5)
        long_window.hide()
        short_window.hide()
