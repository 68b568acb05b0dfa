"""PyTorch models as tutorials write them. Each has the answers that describe its `forward`."""

from dataclasses import dataclass, field

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence

H, WORDS, WINDOW = 6, 11, 5
MEAN, STD = 900.0, 250.0


class Net(nn.Module):
    def __init__(self, code, **parts):
        super().__init__()
        self.code = code
        for name, part in parts.items():
            setattr(self, name, part)

    def forward(self, x):
        return self.code(self, x)


class WithHidden(Net):
    def forward(self, x, hidden):
        return self.code(self, x, hidden)

    def init_hidden(self, batch_size):
        return torch.zeros(2, batch_size, H), torch.zeros(2, batch_size, H)


class WithLengths(Net):
    def forward(self, text, text_lengths):
        return self.code(self, text, text_lengths)


def lstm(inputs, layers=1, **options):
    return nn.LSTM(inputs, H, layers, batch_first=True, **options)


def last(net, x):
    return net.lstm(x)[0][:, -1]


def plain_forecast(net, x):
    return net.fc(last(net, x))


def zero_start(net, x):
    zeros = torch.zeros(2, x.size(0), H)
    return net.fc(net.lstm(x, (zeros, zeros))[0][:, -1, :])


def kept_state(net, x):
    out, net.hidden_cell = net.lstm(x.view(len(x), 1, -1), net.hidden_cell)
    return net.linear(out.view(len(x), -1))[-1]


def relu_twice(net, x):
    final = net.lstm(x)[1][0].view(-1, H)
    return net.fc(net.relu(net.fc_1(net.relu(final))))


def two_cells(net, x):
    one = two = None
    outputs = []
    for value in x.split(1, dim=1):
        one = net.lstm1(value, one)
        two = net.lstm2(one[0], two)
        outputs.append(net.linear(two[0]))
    return torch.cat(outputs, dim=1)


def both_ends(final):
    return torch.cat((final[-2], final[-1]), dim=1)


def packed(net, text, lengths):
    final = net.rnn(pack_padded_sequence(net.embedding(text), lengths))[1][0]
    return net.fc(net.dropout(both_ends(final)))


def sigmoid_at_end(net, x, hidden):
    out, hidden = net.lstm(net.embedding(x), hidden)
    out = net.sig(net.fc(out.contiguous().view(-1, H)))
    return out.view(len(x), -1)[:, -1], hidden


def next_word(net, x, hidden):
    out, hidden = net.lstm(net.embedding(x), hidden)
    return net.fc(out), hidden


def tagger(net, sentence):
    out = net.lstm(net.word_embeddings(sentence).view(len(sentence), 1, -1))[0]
    return functional.log_softmax(net.hidden2tag(out.view(len(sentence), -1)), dim=1)


def attending(net, x):
    out = net.lstm(net.embedding(x))[0]
    return net.fc((net.attention(out).softmax(dim=1) * out).sum(dim=1))


def dot_product(net, x):
    out, (final, _) = net.lstm(net.embedding(x))
    return net.fc((torch.bmm(out, final[-1].unsqueeze(2)).softmax(dim=1) * out).sum(dim=1))


@dataclass
class Tutorial:
    net: Net
    answers: dict | None = field(default_factory=dict)
    """None where no answers describe it."""
    width: int = 0
    """Numbers a step, or 0 for token ids."""
    extras: dict = field(default_factory=dict)
    """What its checkpoint holds besides the weights."""
    shape: str = "batch first"

    def __post_init__(self):
        with torch.no_grad():  # as large as trained weights, so that wrong answers stand out
            for name, tensor in self.net.state_dict().items():
                if "running" in name:
                    tensor.uniform_(0.2, 1)
                elif tensor.is_floating_point():
                    tensor.normal_(0, 0.7)

    def sequence(self):
        rng = np.random.default_rng(1)
        return rng.normal(size=(9, self.width)) if self.width else rng.integers(1, WORDS, 9)

    def output(self, sequence):
        """What `forward` gives for the last step."""
        x = torch.tensor(sequence).float() if self.width else torch.tensor(sequence)
        x = {"batch first": x[None], "time first": x[:, None], "alone": x, "flat": x.view(1, -1)}
        given = [x[self.shape]]
        if isinstance(self.net, WithHidden):
            given.append(self.net.init_hidden(1))
        if isinstance(self.net, WithLengths):
            given.append(torch.tensor([len(sequence)]))
        if hasattr(self.net, "hidden_cell"):
            self.net.hidden_cell = torch.zeros(1, 1, H), torch.zeros(1, 1, H)
        out = self.net.eval()(*given)
        out = (out[0] if isinstance(out, tuple) else out).detach().numpy()
        return out.ravel()[-list(self.net.parameters())[-1].shape[0] :]

    def series(self):
        """The sequence in the units that its user has it in."""
        return self.sequence() * STD + MEAN if self.extras else self.sequence()

    def output_in_use(self):
        """A forecaster's script scales the series, and hands the model its last window."""
        if not self.extras:
            return self.output(self.sequence())
        return self.output(self.sequence()[-WINDOW:]) * STD + MEAN


def tutorials():
    torch.manual_seed(0)
    linear, table = nn.Linear, lambda width=4: nn.Embedding(WORDS, width)
    stale = torch.randn(1, 1, H), torch.randn(1, 1, H)
    window = {"length": str(WINDOW), "output": "next-value"}
    return {
        "forecast with a checkpoint": Tutorial(
            Net(plain_forecast, lstm=lstm(1), fc=linear(H, 1)),
            window | {"scaling": "mean+std"},
            1,
            {"seq_len": WINDOW, "mean": MEAN, "std": STD},
        ),
        "forecast with a config": Tutorial(
            Net(zero_start, lstm=lstm(1, 2), fc=linear(H, 1)),
            window | {"scaling": "train_min+train_max"},
            1,
            {"config": {"look_back": WINDOW}, "train_min": MEAN, "train_max": MEAN + STD},
        ),
        "forecast of one column": Tutorial(
            Net(plain_forecast, lstm=lstm(3), fc=linear(H, 1)),
            {"length": str(WINDOW), "scaling": "x_mean+x_std", "units": "3"},
            3,
            {
                "window_size": WINDOW,
                "x_mean": torch.full((3,), MEAN),
                "x_std": torch.full((3,), STD),
            },
        ),
        "forecast with a kept state": Tutorial(
            Net(kept_state, lstm=nn.LSTM(1, H), linear=linear(H, 1), hidden_cell=stale),
            {},
            1,
            shape="alone",
        ),
        "forecast at every step": Tutorial(
            Net(lambda net, x: net.linear(net.lstm(x)[0]), lstm=lstm(1), linear=linear(H, 1)), {}, 1
        ),
        "forecast with two ReLUs": Tutorial(
            Net(relu_twice, lstm=lstm(3), fc_1=linear(H, 8), fc=linear(8, 1), relu=nn.ReLU()),
            {"head-input": "relu"},
            3,
        ),
        "forecast from cells": Tutorial(
            Net(two_cells, lstm1=nn.LSTMCell(1, H), lstm2=nn.LSTMCell(H, H), linear=linear(H, 1)),
            {},
            1,
            shape="flat",
        ),
        "GRU with a ReLU before its head": Tutorial(
            Net(
                lambda net, x: net.fc(net.gru(x)[0][:, -1].relu()),
                gru=nn.GRU(2, H, 2, batch_first=True, dropout=0.2),
                fc=linear(H, 1),
            ),
            {"head-input": "relu"},
            2,
        ),
        "two dense layers with nothing between": Tutorial(
            Net(
                lambda net, x: net.fc2(net.fc1(last(net, x))),
                lstm=lstm(2),
                fc1=linear(H, 4),
                fc2=linear(4, 1),
            ),
            {"head-activation": "none"},
            2,
        ),
        "rows of an image": Tutorial(Net(zero_start, lstm=lstm(4, 2), fc=linear(H, 10)), {}, 4),
        "plain RNN with ReLU": Tutorial(
            Net(
                lambda net, x: net.fc(net.rnn(x)[0][:, -1]),
                rnn=nn.RNN(3, H, nonlinearity="relu", batch_first=True),
                fc=linear(H, 4),
            ),
            {"activation": "relu"},
            3,
        ),
        "batch norm before a Sequential": Tutorial(
            Net(
                lambda net, x: net.fc(net.bn(last(net, x))),
                lstm=lstm(3),
                bn=nn.BatchNorm1d(H),
                fc=nn.Sequential(linear(H, H), nn.ReLU(), nn.Dropout(), linear(H, 4)),
            ),
            {},
            3,
        ),
        "batch norm after the activation": Tutorial(
            Net(
                lambda net, x: net.fc2(net.bn(net.fc1(last(net, x)).relu())),
                lstm=lstm(3),
                fc1=linear(H, 8),
                bn=nn.BatchNorm1d(8),
                fc2=linear(8, 4),
            ),
            {"norm-order": "activation-first"},
            3,
        ),
        "sigmoid on numbers": Tutorial(
            Net(lambda net, x: plain_forecast(net, x).sigmoid(), lstm=lstm(3), fc=linear(H, 1)),
            {"output": "probabilities"},
            3,
        ),
        "h_n[-1]": Tutorial(
            Net(
                lambda net, x: net.fc(net.lstm(net.embedding(x))[1][0][-1]),
                embedding=table(),
                lstm=lstm(4, 2),
                fc=linear(H, 3),
            )
        ),
        "both directions, packed": Tutorial(
            WithLengths(
                packed,
                embedding=table(),
                rnn=nn.LSTM(4, H, 2, bidirectional=True),
                dropout=nn.Dropout(),
                fc=linear(2 * H, 3),
            ),
            {"head-reads": "final-states"},
            shape="time first",
        ),
        "both directions, last step": Tutorial(
            Net(
                lambda net, x: plain_forecast(net, net.embedding(x)),
                embedding=table(),
                lstm=lstm(4, bidirectional=True),
                fc=linear(2 * H, 1),
            ),
            {"head-reads": "each-step"},
        ),
        "mean over time": Tutorial(
            Net(
                lambda net, x: net.fc(net.lstm(net.embedding(x))[0].mean(dim=1)),
                embedding=table(),
                lstm=lstm(4),
                fc=linear(H, 2),
            ),
            {"head-reads": "mean"},
        ),
        "maximum, then tanh between": Tutorial(
            Net(
                lambda net, x: net.fc2(net.fc1(net.lstm(net.emb(x))[0].amax(dim=1)).tanh()),
                emb=table(),
                lstm=lstm(4, bidirectional=True),
                fc1=linear(2 * H, 5),
                fc2=linear(5, 2),
            ),
            {"head-reads": "max", "head-activation": "tanh"},
        ),
        "sentiment with a hidden state": Tutorial(
            WithHidden(
                sigmoid_at_end,
                embedding=table(),
                lstm=lstm(4, 2),
                fc=linear(H, 1),
                sig=nn.Sigmoid(),
            ),
            {"output": "probabilities"},
        ),
        "tagger with log_softmax": Tutorial(
            Net(tagger, word_embeddings=table(H), lstm=nn.LSTM(H, H), hidden2tag=linear(H, 3)),
            {"output": "classes"},
            shape="alone",
        ),
        "next word": Tutorial(
            WithHidden(next_word, embedding=table(), lstm=lstm(4, 2), fc=linear(H, WORDS))
        ),
        "all of one width": Tutorial(
            Net(
                lambda net, x: net.out(net.dense(last(net, net.embedding(x))).relu()),
                embedding=table(H),
                lstm=lstm(H),
                dense=linear(H, H),
                out=linear(H, 2),
            )
        ),
        "attention with a layer": Tutorial(
            Net(
                attending, embedding=table(), lstm=lstm(4), attention=linear(H, 1), fc=linear(H, 2)
            ),
            None,
        ),
        "attention without weights": Tutorial(
            Net(dot_product, embedding=table(), lstm=lstm(4), fc=linear(H, 2)), None
        ),
        "last step plus the input": Tutorial(
            Net(lambda net, x: plain_forecast(net, x) + x[:, -1], lstm=lstm(1), fc=linear(H, 1)),
            None,
            1,
        ),
    }


def agrees(prediction, output):
    """Whether a prediction is the output, or the probabilities that the output stands for."""
    ours = np.array(list(prediction.values()) if isinstance(prediction, dict) else prediction)
    forms = [output]
    if isinstance(prediction, dict):
        forms.append(torch.tensor(output).softmax(0).numpy())
    return any(np.allclose(ours, form, rtol=1e-4, atol=1e-4) for form in forms)
