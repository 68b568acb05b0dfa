import pickle

import pytest

import lstmsim
from import_checks import NUMBERS, assert_close, assumed, run, top_states

torch = pytest.importorskip("torch")
nn, X = torch.nn, torch.tensor(NUMBERS)

SAVERS = {
    "zip": torch.save,
    "older": lambda saved, path: torch.save(saved, path, _use_new_zipfile_serialization=False),
    "protocol 4": lambda saved, path: torch.save(saved, path, pickle_protocol=4),
    "pickle": lambda saved, path: path.write_bytes(pickle.dumps(saved)),
    "in a checkpoint": lambda saved, path: torch.save({"net": saved, "epoch": 3}, path),
    "wrapped": lambda saved, path: torch.save(nn.DataParallel(saved), path),
    "in memory": None,
}
HEADS = {
    "settings": lambda: [
        *(nn.Linear(4, 6), nn.LeakyReLU(0.3), nn.Dropout(), nn.Linear(6, 5)),
        *(nn.LayerNorm(5, eps=0.1), nn.GELU("tanh"), nn.Linear(5, 2), nn.Sigmoid()),
    ],
    "nested": lambda: [nn.Tanh(), nn.Sequential(nn.Linear(4, 6)), nn.ELU(0.5), nn.Linear(6, 2)],
    "no activation": lambda: [nn.Linear(4, 6), nn.Dropout(), nn.Linear(6, 2), nn.Softmax(-1)],
}


class Net(nn.Module):
    def __init__(self, *head):
        super().__init__()
        self.rnn, self.head = nn.RNN(3, 4, nonlinearity="relu"), nn.Sequential(*head)
        self.criterion = nn.CrossEntropyLoss(torch.ones(2))
        self.eval()

    def forward(self, x):
        return self.head(self.rnn(x)[0])


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("head", HEADS)
def test_a_whole_module_tells_its_activations(head, saver, tmp_path):
    source = module = Net(*HEADS[head]())
    if save := SAVERS[saver]:
        save(module, source := tmp_path / "net.pt")
    model = lstmsim.load(source)
    assert_close(run(model).outputs(), module(X))
    assert not {"activation", "head-activation"} & set(assumed(model))


def test_an_activation_that_only_forward_places_is_assumed_first():
    layers = {"rnn": nn.GRU(3, 4), "fc1": nn.Linear(4, 6), "fc2": nn.Linear(6, 2)}
    module = nn.ModuleDict(layers | {"act": nn.LeakyReLU(0.2)})
    model = lstmsim.load(module)
    assert_close(run(model).outputs(), module.fc2(module.act(module.fc1(module.rnn(X)[0]))))
    assert assumed(model)["head-activation"] == "leaky_relu"


@pytest.mark.parametrize(
    "layer", [nn.Hardtanh(0, 0.1), nn.PReLU(), nn.BatchNorm1d(6, 1, affine=False)]
)
def test_a_layer_that_the_engine_lacks_is_not_skipped(layer):
    model = lstmsim.load(Net(nn.Linear(4, 6), layer, nn.Linear(6, 2)))
    assert model.network.head is None
    assert any(name.startswith("head.1") for name in model.about.summary.left_out)


@pytest.mark.parametrize("saver", ["zip", "older", "pickle"])
def test_tensors_that_are_views_of_one_storage_keep_their_own_values(saver, tmp_path):
    flat = torch.randn(99)
    tensors = {"weight_ih_l0": flat[5:17].view(3, 4).T, "weight_hh_l0": flat[20:52:2].view(4, 4)}
    SAVERS[saver](tensors, tmp_path / "views.pt")
    module = nn.RNN(3, 4, bias=False)
    module.load_state_dict(tensors)
    assert_close(top_states(lstmsim.load(tmp_path / "views.pt")), module(X)[0])
