"""The READMEs and the manual: each Python example runs by itself, and each link leads somewhere."""

import json
import pickle
import re
import shlex
from pathlib import Path

import pytest

import lstmsim
from lstmsim.window import document_for
from lstmsim_ui.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)
