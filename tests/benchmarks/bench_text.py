"""The time to a good model of a text: 500 updates of the defaults, against 1,000 of PyTorch's Adam.

Give it a novel: `python bench_text.py novel.txt`.
"""

import sys
import time

import torch
from msgspec.structs import replace
from threadpoolctl import threadpool_limits
from timing import report

from lstmsim.tasks.own_data import OwnData
from lstmsim.training.loop import Learner, evaluate, train
from lstmsim.training.race_settings import usual_design

DESIGN = usual_design("lstm", "characters")


def ours(task):
    learner = Learner(task, DESIGN, replace(task.recipe, updates=500))
    list(train(learner))
    return learner.network


def pytorch(task):
    """From the same first weights and on the same batches, at a rate that suits Adam."""
    recipe = replace(task.recipe, updates=1000, learning_rate=0.01)
    network, size = task.untrained(DESIGN, recipe).network, len(task.reader.tokens)
    model = torch.nn.Module()
    model.embedding = torch.nn.Embedding(size, task.embedding_width)
    model.rnn = torch.nn.LSTM(task.embedding_width, DESIGN.units)
    model.head = torch.nn.Linear(DESIGN.units, size)
    model.load_state_dict({name: torch.tensor(w) for name, w in network.parameters().items()})
    optimizer, state = torch.optim.Adam(model.parameters()), None
    torch.set_flush_denormal(True)  # or vanished gradients would slow PyTorch down
    for update in range(recipe.updates):
        batch = task.batch_at(recipe, update)
        inputs, targets = torch.tensor(batch.inputs).long(), torch.tensor(batch.targets).long()
        hidden, end = model.rnn(model.embedding(inputs), state if batch.continues else None)
        state = tuple(each.detach() for each in end)
        optimizer.zero_grad()
        logits = model.head(hidden).flatten(0, 1)
        torch.nn.functional.cross_entropy(logits, targets.flatten()).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), recipe.clip)
        optimizer.param_groups[0]["lr"] = recipe.rate_at(update)
        optimizer.step()
    torch.set_flush_denormal(False)
    return network.with_parameters({name: w.numpy() for name, w in model.state_dict().items()})


if __name__ == "__main__":
    task, times, bits = OwnData(sys.argv[1]).task(), [], []
    torch.set_num_threads(1)
    for run in ours, pytorch:
        with threadpool_limits(1):
            start, network = time.process_time(), run(task)
            times.append(time.process_time() - start)
        bits.append(evaluate(network, task, task.validation(task.recipe.gap)).bits)
    print(f"Validation loss: {bits[0]:.3f} bits against {bits[1]:.3f}")
    is_quick = report("A good model of a text", *times, at_most=0.9)
    sys.exit(not (is_quick and bits[0] <= bits[1]))
