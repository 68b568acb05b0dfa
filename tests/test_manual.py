"""The READMEs and the manual: the examples run, the links lead somewhere, and the pages fit."""

import json
import pickle
import re
import shlex
from pathlib import Path

import pytest

import lstmsim
from lstmsim.window import document_for
from lstmsim_ui.cli.main import main

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
MANUAL = sorted(DOCS.rglob("*.md"))
PAGES = [*sorted(ROOT.glob("README*.md")), *MANUAL]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE), 1
    )
]
TOKENS = ["<pad>", "the", "cats", "were", "full"]


def own_torch_model(layer):
    torch = pytest.importorskip("torch")

    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.embedding = torch.nn.Embedding(len(TOKENS), 3)
            self.rnn = getattr(torch.nn, layer)(3, 4, batch_first=True)
            self.head = torch.nn.Linear(4, len(TOKENS))

        def forward(self, ids):
            return self.head(self.rnn(self.embedding(ids))[0])

    return {"model": Net(), "tokens": TOKENS, "example_input": torch.tensor([[1, 2, 3]])}


def own_keras_classifier():
    keras = pytest.importorskip("keras")
    layers = keras.layers.Embedding(len(TOKENS), 3), keras.layers.LSTM(4)
    model = keras.Sequential([keras.Input((None,)), *layers, keras.layers.Dense(1, "sigmoid")])
    tokenizer = pytest.importorskip("keras.src.legacy.preprocessing.text").Tokenizer()
    tokenizer.fit_on_texts(TOKENS[1:])
    return {"model": model, "tokenizer": tokenizer}


def own_keras_forecaster():
    keras, joblib = pytest.importorskip("keras"), pytest.importorskip("joblib")
    model = keras.Sequential([keras.Input((None, 1)), keras.layers.LSTM(4), keras.layers.Dense(1)])
    scaler = pytest.importorskip("sklearn.preprocessing").MinMaxScaler().fit([[10], [20]])
    return {"model": model, "scaler": scaler, "joblib": joblib}


def readers_variables(code):
    """An example that uses `model` without making one is about the reader's own."""
    if re.search(r"\bmodel = ", code) or not re.search(r"(?<![-.])\bmodel\b", code):
        return {}
    if "keras" in code:
        return own_keras_forecaster() if "scaler" in code else own_keras_classifier()
    return own_torch_model("RNN" if "relu" in code else "LSTM")


def test_the_examples_are_found():
    assert len(EXAMPLES) >= 5


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_the_model_that_it_saves_opens(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lstmsim, "show", document_for)  # all but the window, which is tested apart
    for package in re.findall(r"^(?:import|from) (torch|keras|sklearn|joblib)\b", code, re.M):
        pytest.importorskip(package)
    if "torch.onnx.export" in code:
        pytest.importorskip("onnxscript")
    exec(code, {"lstmsim": lstmsim, "json": json, "pickle": pickle, **readers_variables(code)})
    for options in re.findall(r"^# lstmsim (--model .*)", code, re.MULTILINE):
        assert main(["inspect", *shlex.split(options)]) == 0


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    found = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_a_page_is_listed_and_uses_only_what_the_help_window_shows(page):
    contents = page.with_name("README.md")
    assert page == contents or (page, "") in links_of(contents)
    for target, _ in links_of(page):
        assert target.is_relative_to(DOCS) and target.suffix in (".md", ".png")
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    assert not re.search(r"</?[a-z]+[ />]", prose)
    for paragraph in prose.split("\n\n"):
        assert "![" not in paragraph or re.fullmatch(r"!\[[^]]+\]\(\S+\)", paragraph.strip())


def test_every_picture_is_shown_and_is_drawn_by_the_script():
    pictures = {*DOCS.glob("pictures/*.png")}
    assert len(pictures) >= 15
    assert pictures <= {target for page in PAGES for target, _ in links_of(page)}
    drawn = re.findall(r"^def (\w+)\(app\)", (DOCS / "pictures" / "make").read_text("utf-8"), re.M)
    assert {path.stem.removesuffix("-zh").replace("-", "_") for path in pictures} == {*drawn}


def test_the_pages_for_users_have_at_most_15000_words():
    assert sum(len(page.read_text("utf-8").split()) for page in DOCS.glob("*.md")) <= 15_000
