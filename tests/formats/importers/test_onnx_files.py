import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper

import lstmsim
from import_checks import IDS, NUMBERS, STEPS, assert_close, notes, run, top_states
from lstmsim import InputError

pytestmark = pytest.mark.filterwarnings("ignore")
GATES = {"LSTM": 4, "GRU": 3, "RNN": 1}


def save(path, nodes, tensors, given=()):
    def value(name, shape=None):
        return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    inputs = [value("X", ["steps", 1, 3]), *(value(name, [1, 1, 4]) for name in given)]
    stored = [numpy_helper.from_array(array, name) for name, array in tensors.items()]
    graph = helper.make_graph(nodes, "test", inputs, [value(nodes[-1].output[0])], stored)
    opsets = [helper.make_opsetid("", 17)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)
    return path


def weights(operator="LSTM", ways=1, **more):
    rng, rows = np.random.default_rng(0), 4 * GATES[operator]
    shapes = {"W": (ways, rows, 3), "R": (ways, rows, 4), "B": (ways, 2 * rows)} | more
    return {name: rng.normal(0, 0.7, shape).astype(np.float32) for name, shape in shapes.items()}


def recurrent(operator="LSTM", inputs=("X", "W", "R", "B"), **attributes):
    return helper.make_node(operator, inputs, ["Y"], "cell", hidden_size=4, **attributes)


def runtime(path, given):
    session = onnxruntime.InferenceSession(path)
    return session.run(None, {session.get_inputs()[0].name: given})[0]


def hard(alpha):
    return {"activation_alpha": [alpha], "activation_beta": [0.5]}


@pytest.mark.parametrize(
    ("operator", "attributes"),
    [
        *(
            (op, {"direction": way})
            for op in GATES
            for way in ("forward", "reverse", "bidirectional")
        ),
        ("GRU", {"linear_before_reset": 1}),
        ("GRU", {"activations": ["HardSigmoid", "Tanh"], **hard(0.2)}),
        ("LSTM", {"activations": ["HardSigmoid", "Relu", "Relu"], **hard(1 / 6)}),
        ("RNN", {"activations": ["Relu", "Tanh"], "direction": "bidirectional"}),
        ("LSTM", {"inputs": ("X", "W", "R")}),
    ],
)
def test_a_node_gives_the_states_of_onnxruntime(operator, attributes, tmp_path):
    tensors = weights(operator, 1 + (attributes.get("direction") == "bidirectional"))
    path = save(tmp_path / "node.onnx", [recurrent(operator, **attributes)], tensors)
    assert_close(top_states(lstmsim.load(path)), runtime(path, NUMBERS[:, None]).reshape(STEPS, -1))


def test_a_sequence_that_the_graph_reverses_is_read_right_to_left(tmp_path):
    bounds = {"start": np.array([-1]), "end": np.array([-99]), "axis": np.array([0])}
    nodes = [
        helper.make_node("Slice", ["X", *bounds, "start"], ["turned"]),
        recurrent(inputs=("turned", "W", "R", "B")),
    ]
    path = save(tmp_path / "turned.onnx", nodes, weights() | bounds)
    assert_close(top_states(lstmsim.load(path)), runtime(path, NUMBERS[:, None])[::-1, 0, 0])


@pytest.mark.parametrize(
    ("node", "more", "named"),
    [
        (recurrent(inputs=("X", "W", "R", "B", "", "", "", "P")), {"P": (1, 8)}, "shapes"),
        (recurrent(inputs=("X", "W", "R", "B", "", "", "c")), {"c": (1, 2, 4)}, "initial_c"),
        (helper.make_node("DynamicQuantizeLSTM", ["X"], ["Y"], "cell"), {}, "quantised"),
        (recurrent(clip=3.0), {}, "clip"),
        (recurrent(activations=["Sigmoid", "Softsign", "Softsign"]), {}, "Softsign"),
        (recurrent(activations=["Sigmoid", "Tanh", "Relu"]), {}, "activations"),
        (recurrent(activations=["HardSigmoid", "Tanh", "Tanh"], **hard(0.3)), {}, "HardSigmoid"),
        (helper.make_node("Loop", ["X"], ["Y"], "cell"), {}, "Loop"),
    ],
)
def test_what_cannot_be_run_faithfully_is_refused_by_name(node, more, named, tmp_path):
    with pytest.raises(InputError, match=named) as refusal:
        lstmsim.load(save(tmp_path / "odd.onnx", [node], weights(**more)))
    assert "“cell”" in str(refusal.value)


def test_a_stored_starting_state_is_used(tmp_path):
    node = recurrent(inputs=("X", "W", "R", "B", "", "h", "c"), direction="bidirectional")
    path = save(tmp_path / "m.onnx", [node], weights(ways=2, h=(2, 1, 4), c=(2, 1, 4)))
    assert_close(top_states(lstmsim.load(path)), runtime(path, NUMBERS[:, None]).reshape(STEPS, -1))


def test_a_state_that_the_caller_feeds_is_said_to_start_from_zero(tmp_path):
    node = recurrent(inputs=("X", "W", "R", "B", "", "h"))
    assert notes(lstmsim.load(save(tmp_path / "m.onnx", [node], weights(), ["h"]))) == {
        "zero-start"
    }


def test_weights_beside_the_model_are_read_and_those_elsewhere_are_not(tmp_path):
    (tmp_path / "model").mkdir()
    path = save(tmp_path / "model" / "m.onnx", [recurrent()], weights())
    expected = runtime(path, NUMBERS[:, None])[:, 0, 0]
    onnx.save(onnx.load(path), path, save_as_external_data=True, location="w", size_threshold=0)
    assert_close(top_states(lstmsim.load(path)), expected)

    (tmp_path / "model" / "w").rename(tmp_path / "w")
    with pytest.raises(InputError, match="in w, which is not beside it"):
        lstmsim.load(path)
    model = onnx.load(path, load_external_data=False)
    model.graph.initializer[0].external_data[0].value = "../w"
    path.write_bytes(model.SerializeToString())
    with pytest.raises(InputError, match="“W” point to a file that is not the model's own"):
        lstmsim.load(path)


def test_huge_weights_that_the_graph_would_compute_are_refused(tmp_path):
    nodes = [helper.make_node("ConstantOfShape", ["size"], ["W"]), recurrent()]
    tensors = {"size": np.array([1, 16, 10**10]), "R": weights()["R"], "B": weights()["B"]}
    with pytest.raises(InputError, match="passes the limit"):
        lstmsim.load(save(tmp_path / "huge.onnx", nodes, tensors))


def exported(path, kind, finish, between=lambda states: states, **options):
    """A model as PyTorch's exporter writes it, with an open batch size and length."""
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)

    class Tagger(torch.nn.Module):
        def __init__(self):
            super().__init__()
            layer = getattr(torch.nn, kind)
            self.embed = torch.nn.Embedding(9, 3)
            self.lower = layer(3, 4, 2, batch_first=True, bidirectional=True)
            self.upper = layer(8, 5, batch_first=True, bidirectional=True)
            self.out = torch.nn.Linear(10, 2)

        def forward(self, ids):
            return finish(self.out, *self.upper(between(self.lower(self.embed(ids))[0])))

    options |= {"input_names": ["ids"], "dynamic_axes": {"ids": [0, 1]}, "dynamo": False}
    torch.onnx.export(Tagger().eval(), (torch.tensor(IDS[None]),), path, **options)
    return lstmsim.load(path)


@pytest.mark.parametrize("folded", [True, False])
@pytest.mark.parametrize(
    ("kind", "finish"),
    [
        ("LSTM", lambda out, states, _: out(states).softmax(-1)),
        ("RNN", lambda out, states, _: out(states[:, -1]).sigmoid()),
        ("GRU", lambda out, _, final: out(final.transpose(0, 1).flatten(1))),
    ],
)
def test_what_pytorch_exports_gives_the_outputs_of_onnxruntime(kind, finish, folded, tmp_path):
    model = exported(path := tmp_path / "m.onnx", kind, finish, do_constant_folding=folded)
    outputs, expected = run(model, IDS).outputs(), runtime(path, IDS[None])[0]
    assert_close(outputs if expected.ndim == 2 else outputs[-1], expected)
    assert model.about.summary.left_out == ()


@pytest.mark.parametrize(
    "finish",
    [
        lambda out, states, _: out(states.sum(1)),
        lambda out, states, _: out(states.mean(0)),
        lambda out, states, _: out(states[:, 1:].mean(1)),
        lambda out, states, _: out(states) * out(states),
        lambda out, states, _: out(states[:, 0]),
        lambda out, states, _: out(states.flip(-1)),
        lambda out, states, _: out(states).softmax(1),
        lambda out, states, _: out(states).flip(-1),
        lambda out, states, _: out(states)[..., :1],
    ],
)
def test_an_output_that_is_no_chain_on_the_states_is_left_out(finish, tmp_path):
    model = exported(tmp_path / "m.onnx", "GRU", finish)
    assert (len(model.network.levels), model.network.head) == (3, None)


@pytest.mark.parametrize("between", [lambda x: x.relu().flip(1), lambda x: x.flip(-1)])
def test_nodes_are_not_stacked_across_something_that_changes_the_states(between, tmp_path):
    model = exported(tmp_path / "m.onnx", "GRU", lambda out, states, _: out(states), between)
    assert (len(model.network.levels), model.network.head) == (2, None)
    assert "/upper/GRU (GRU)" in model.about.summary.left_out


@pytest.mark.parametrize("attributes", [{}, {"activations": ["HardSigmoid", "Tanh", "Tanh"] * 2}])
@pytest.mark.parametrize(
    ("peepholes", "input_forget", "cell"),
    [(1, 0, "peephole"), (0, 1, "coupled"), (1, 1, "peephole"), (0, 0, "lstm")],
)
def test_peepholes_and_coupled_gates_give_the_states_of_onnxruntime(
    peepholes, input_forget, cell, attributes, tmp_path
):
    tensors, inputs = weights(ways=2, P=(2, 12)), ("X", "W", "R", "B", "", "", "", "P")
    tensors["P"] *= peepholes
    slopes = {"activation_alpha": [0.2] * 2, "activation_beta": [0.5] * 2} if attributes else {}
    node = recurrent(
        inputs=inputs, direction="bidirectional", input_forget=input_forget, **attributes, **slopes
    )
    model = lstmsim.load(path := save(tmp_path / "node.onnx", [node], tensors))
    assert [layer.name for layer in model.network.layers] == [cell] * 2
    assert_close(top_states(model), runtime(path, NUMBERS[:, None]).reshape(STEPS, -1))


def test_a_length_is_not_fixed_where_the_graph_is_told_each_sequences_own(tmp_path):
    path = save(tmp_path / "node.onnx", [recurrent()], weights())
    model = onnx.load(path)
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_value = 4
    onnx.save(model, path)
    assert len(run(lstmsim.load(path))) == 4

    model.graph.node[0].input.append("lengths")
    model.graph.input.append(helper.make_tensor_value_info("lengths", onnx.TensorProto.INT32, [1]))
    onnx.save(model, path)
    assert len(run(lstmsim.load(path))) == STEPS
