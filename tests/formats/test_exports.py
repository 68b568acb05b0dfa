import csv

import numpy as np
import pytest

from lstmsim import InputError, Model, load
from lstmsim.design import Design
from lstmsim.formats.csv_export import write_csv
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.model.about import About
from lstmsim.model.readers import Numbers
from lstmsim.nn.activations import ACTIVATIONS
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.nn.stack import Network
from lstmsim.what_if.interventions import SetWeight, edited
from references import random_network


def exported_cells(tmp_path, *cells):
    write_csv(tmp_path / "a.csv", [cells])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        return next(csv.reader(file, quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("token", ["=1+1", "+A1", "-2+3", "@SUM(1)", "\t=1", " =1", "＝1"])
def test_a_token_that_a_spreadsheet_would_run_stays_text(tmp_path, token):
    assert exported_cells(tmp_path, token) == ["'" + token]


def test_other_text_and_numbers_come_back_exactly(tmp_path):
    cells = ["猫", 'a "b", c\n', "-1.5", -1 / 3, np.float64(-1e-300), np.int64(7)]
    assert exported_cells(tmp_path, *cells, -np.inf, np.nan, None) == [*cells, "", "", ""]
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def numeric(network):
    return Model(network, Numbers(3))


ROWS = "[1, 2, 3] [0, -1, 0.5] [4, 1, 1]"
UNEVEN = Network(random_network("gru", 1, True).levels + random_network("lstm", inputs=8).levels)
SCALED = Model(
    Design("gru").build(0, 3, outputs=1),
    Numbers(3, (5.0, 1.0, 0.0), (2.0, 3.0, 4.0)),
    About(goal="next-value"),
)


@pytest.mark.parametrize(
    "model",
    [
        numeric(random_network("lstm", 2, both_directions=True)),
        numeric(random_network("rnn", activation="relu")),
        numeric(UNEVEN),
        SCALED,
        numeric(
            Network(
                UNEVEN.levels[:1], head=Head(np.eye(8), np.ones(8), "softmax", (FinalStates(4),))
            )
        ),
        *(numeric(Design().build(0, 3, outputs=2, output=name)) for name in ACTIVATIONS),
        edited(load("agreement-lstm"), [SetWeight("forget_gate", "bias", -2, 3)]),
    ],
)
def test_pytorch_loads_an_export_and_gives_the_same_outputs(model, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    exec(export_for_pytorch(model, tmp_path / "it's.safetensors"), names := {})
    if isinstance(model.reader, Numbers):
        trace = model.run(ROWS)
        inputs = torch.tensor([[[1, 2, 3]], [[0, -1, 0.5]], [[4, 1, 1]]]).double()
    else:
        trace = model.run("The cats, which ate, were full.")
        inputs = torch.tensor(trace.sequence.inputs)
    ours = trace.outputs() if model.network.head else trace.run.top[..., 0]
    ours = ours[~np.isnan(ours[:, 0])]
    np.testing.assert_allclose(names["model"](inputs)[:, 0].detach(), ours, rtol=0, atol=1e-10)


def test_an_export_opens_in_lstmsim_again(tmp_path):
    export_for_pytorch(SCALED, tmp_path / "a.safetensors")
    assert load(tmp_path / "a.safetensors").run(ROWS).to_json() == SCALED.run(ROWS).to_json()


@pytest.mark.parametrize(
    ("network", "feature"),
    [
        (random_network("simplified"), "Simplified cell"),
        (random_network("gru", reset_after=False), "reset gate before"),
        (random_network("lstm", gate_activation="hard_sigmoid"), "hard_sigmoid gates"),
        (random_network("lstm", activation="relu"), "relu activation"),
        (Network((random_network("rnn", 1, True).layers[1:],)), "right to left"),
    ],
)
def test_what_pytorch_cannot_run_is_refused_by_name(network, feature, tmp_path):
    with pytest.raises(InputError, match=f"layer 1.*{feature}"):
        export_for_pytorch(numeric(network), tmp_path / "a.safetensors")
    assert not list(tmp_path.iterdir())
