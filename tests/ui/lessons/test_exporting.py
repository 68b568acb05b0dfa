"""A lesson as a web page and as slides."""

import base64
import os
import re
import shutil
import subprocess
import sys

import pytest

BROWSER_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=390,800 --dump-dom"
)
PRESS_KEYS = """<script>
for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"])
  dispatchEvent(new KeyboardEvent("keydown", {key}));
addEventListener("load", () => document.body.dataset.report = [
  [...document.images].every(image => image.naturalWidth > 0),
  document.documentElement.scrollWidth <= innerWidth,
]);
</script>"""


def export(*arguments):
    command = [sys.executable, "-m", "lstmsim_ui", "export", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_file_menu_writes_a_page_that_works_in_a_browser(app, week, tmp_path):
    app.open(week)
    app.window.named_actions["export_lesson"].trigger()
    app.name_file(path := tmp_path / "week.html")
    app.qtbot.waitUntil(path.exists, timeout=60_000)
    page = path.read_text("utf-8")
    sections = re.findall(r"<section>.*?</section>", page, re.S)
    assert len(sections) == 8 and "0.92" not in sections[0] and "<b>0.92</b>" in sections[1]
    assert set(re.findall(r'<img [^>]*src="(\w+):', page)) == {"data"} and "href" not in page
    assert "(B) Shut" in sections[4] and "<p>• The gate" in sections[7]
    asked, told = (re.search(r'class="scene"[^>]*base64,([^"]+)', s)[1] for s in sections[:2])
    assert b">0.92<" in base64.b64decode(told) and b">0.92<" not in base64.b64decode(asked)
    if not (browser := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    path.write_text(page + PRESS_KEYS, "utf-8")
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *BROWSER_FLAGS.split(), *as_root, f"--user-data-dir={tmp_path / 'browser'}"]
    dom = subprocess.check_output([*command, path.as_uri()], encoding="utf-8", timeout=100)
    assert "<title>Week &lt;b&gt;3&lt;/b&gt; &amp; more</title>" in dom
    assert 'data-report="true,true"' in dom and "2 / 8" in dom
    (shown,) = re.findall(r"<section>.*?</section>", dom, re.S)
    assert "&lt;/script&gt;&lt;img src=x" in shown


def test_slides_have_a_page_for_each_question_and_each_scene(week, tmp_path):
    false = week.read_text("utf-8").replace('notes = "Say this."', 'claims = ["output_gate < 0"]')
    week.write_text(false, "utf-8")
    done = export(week, "-o", path := tmp_path / "week.pdf")
    assert done.returncode == 0 and "scene 1 does not hold" in done.stderr
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 8


def test_a_number_that_no_lesson_has_is_refused(tmp_path):
    assert "lesson's number" in export(99, "-o", tmp_path / "x.html").stderr
