import numpy as np
import pytest

import lstmsim
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.by_hand import Blueprint, with_targets
from lstmsim.support.errors import InputError
from lstmsim.what_if.interventions import Hold, SetWeight, Update, edited, run_changed, with_change
from references import torch_twin

TEXT = "The cats which ate were full ."


@pytest.mark.parametrize("cell", ["rnn", "lstm", "gru"])
def test_three_updates_give_the_weights_and_the_loss_of_pytorchs_sgd(cell):
    torch = pytest.importorskip("torch")
    model = lstmsim.load(f"agreement-{cell}")
    rnn, start = torch_twin(model.precise), model.precise.parameters()
    ours = {n: torch.tensor(w, requires_grad=True) for n, w in start.items() if n[:4] != "rnn."}
    ours |= {f"rnn.{name}": tensor for name, tensor in rnn.named_parameters()}
    ids, optimizer = (
        torch.tensor(model.read(TEXT).inputs[:, 0]),
        torch.optim.SGD(ours.values(), 0.05),
    )

    def loss():
        logits = rnn(ours["embedding.weight"][ids])[0] @ ours["head.weight"].T + ours["head.bias"]
        return torch.nn.functional.cross_entropy(logits[:-1], ids[1:], reduction="sum")

    for _ in range(3):
        optimizer.zero_grad()
        loss().backward()
        # The equations have one bias. Only a GRU's candidate has a second of its own.
        rnn.bias_hh_l0.grad[: 2 * rnn.hidden_size if cell == "gru" else None] = 0
        optimizer.step()
    updated = edited(model, [Update(TEXT, 0.05, times=3)])
    for name, values in updated.network.parameters().items():
        np.testing.assert_allclose(values, ours[name].detach(), atol=1e-10)
    assert BackwardPass(updated.run(TEXT)).loss == pytest.approx(loss().item())


def test_an_update_gives_the_loss_that_was_promised_under_holds_and_edits():
    model, changes = lstmsim.load("agreement-lstm"), (Hold(quantity="forget_gate", value=0.5),)
    edit = SetWeight("candidate", "bias", 2.0, row=1)
    for change in (edit, Update(TEXT, 0.1), Update(TEXT, 0.1), edit, Update(TEXT, 0.02)):
        before = BackwardPass(run_changed(model, model.read(TEXT), changes))
        changes = with_change(changes, change)
        if isinstance(change, Update):
            after = BackwardPass(run_changed(model, model.read(TEXT), changes))
            assert after.loss == pytest.approx(before.after_update(change.rate).loss)
    assert changes[1:] == (edit, Update(TEXT, 0.1, times=2), edit, Update(TEXT, 0.02))


def test_a_sequence_without_a_target_says_so():
    with pytest.raises(InputError, match="no loss"):
        edited(lstmsim.load("agreement-lstm"), [Update("The", 0.1)])


def test_with_no_output_layer_the_typed_targets_are_for_the_hidden_state():
    model = with_targets(Blueprint("rnn").build(), {1: (0.5,)})
    backward = BackwardPass(model.run("3 2"))  # every weight is 0, so h = 0 and tanh′ = 1
    assert backward.losses == {1: 0.25}
    assert backward.updated(0.1).network.layers[0].input_weights == pytest.approx(0.1 * 2 * 0.5 * 2)
