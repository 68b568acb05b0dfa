from lstmsim.support.limits import MAX_TOKENS

LONG = "cats " * (MAX_TOKENS + 1)


def test_an_over_long_paste_is_kept_out_of_the_box_and_can_be_undone(app):
    box, before = app.window.text_box, app.state.text
    app.type(LONG)
    assert app.state.text == LONG and "too long" in app.workspace.problem
    assert box.text() == "" and f"{len(LONG):,} characters" in box.placeholderText()
    app.press("Ctrl+L", "Ctrl+Z")
    assert app.state.text == box.text() == before


def test_typing_replaces_a_text_too_long_to_edit_and_undo_brings_it_back(app):
    app.set(text=LONG)
    app.press("Ctrl+L", "A")
    assert app.state.text.lower() == "a"
    app.press("Esc", "Ctrl+Z")
    assert app.state.text == LONG
