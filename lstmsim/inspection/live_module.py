"""Settle what is assumed about a PyTorch module by running its own `forward` on test inputs."""

import copy
import inspect
import random
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import msgspec
import numpy as np

from lstmsim.inspection.cross_check import Options, Pasted, search
from lstmsim.model.answers import without_prediction
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.summary import Note
from lstmsim.support.arrays import Array

_STEPS = 12
_SPREADS = (1.0, 0.4, 2.0)
"""One test input for each. On a single one, a saturated output could match by chance."""
_WRAPPERS = ("DataParallel", "DistributedDataParallel", "OptimizedModule")
_OUTSIDE_FORWARD = ("tokens", "padding", "cut", "units")


def matched(module: Any, reopen: Callable[[Options], Model], options: Options) -> Model:
    """The model with the answers under which it gives what `forward` gives.

    If there are none, it gives no prediction. If `forward` cannot be run, its questions stay open.
    """
    model, forward = reopen(options), _Forward(module)
    summary = model.about.summary
    assert summary
    if not summary.find("head"):
        return model
    stored = (
        [int(n) for n in length.options if n != "any"] if (length := summary.find("length")) else []
    )
    fits = partial(forward.fits, lengths=[max([_STEPS, *(n + 3 for n in stored)]), *stored])
    verdict = Note("forward-matches")
    if not fits(model):
        keep = {*options, *_OUTSIDE_FORWARD, *["length"] * (not stored)}
        if remedies := search(model, fits, reopen, options, keep)[0]:
            model = reopen(remedies[0].options)
        elif not forward.has_run:
            return model
        else:
            model = model if "head" in options else without_prediction(model)
            verdict = Note("forward-differs")
    summary = model.about.summary
    assert summary
    notes = (verdict, *(note for note in summary.notes if note.kind != "own-code"))
    summary = summary.confirmed(but=_OUTSIDE_FORWARD if model.network.head else ())
    return model.with_about(summary=msgspec.structs.replace(summary, notes=notes))


class _Forward:
    def __init__(self, module: Any) -> None:
        while type(module).__name__ in _WRAPPERS:
            module = next(module.children())
        self._module, self._torch = module, sys.modules["torch"]  # its owner has imported it
        self._known: dict[tuple[object, ...], list[Pasted]] = {}
        self.has_run = False

    def fits(self, model: Model, lengths: list[int]) -> bool:
        return all(self._fits_once(model, lengths, seed) for seed in range(len(_SPREADS)))

    def _fits_once(self, model: Model, lengths: list[int], seed: int) -> bool:
        """On the first of the lengths that `forward` accepts."""
        reader, table, rng = model.reader, model.network.embedding, np.random.default_rng(seed)
        for steps in lengths:
            if isinstance(reader, Numbers):
                rows = rng.normal(0, _SPREADS[seed], (steps, reader.width))
                trace = model.run(reader.unscaled(rows))
                seen = trace.padded.inputs[..., 0]
                forms = [seen, reader.unscaled(seen)]  # `forward` may do the scaling itself
            else:
                assert table is not None
                trace = model.run(rng.integers(min(2, len(table) - 1), len(table), steps))
                ids = trace.padded.inputs[:, 0]
                forms = [ids, table[ids]] if model.one_hot else [ids]
            if outputs := [output for form in forms for output in self._outputs(form)]:
                return any(output.matches(trace) for output in outputs)
        return False

    def _outputs(self, sequence: Array) -> list[Pasted]:
        """One for each shape of the sequence that `forward` accepts, with or without a batch."""
        if (key := (sequence.shape, sequence.tobytes())) not in self._known:
            shapes = [sequence[None], sequence[:, None], sequence]
            if sequence.shape[1:] == (1,):
                shapes += [sequence.T, sequence[:, 0]]
            self._known[key] = []
            for shaped in shapes:
                # The user's code may fail in any way on a shape that it was not written for.
                with suppress(Exception), self._undisturbed():
                    self._known[key].append(self._call(shaped, len(sequence)))
                    self.has_run = True
        return self._known[key]

    def _call(self, inputs: Array, steps: int) -> Pasted:
        module, torch = self._module, self._torch
        weight = next(module.parameters())
        given = torch.tensor(inputs.copy(), device=weight.device)
        given = given.to(weight.dtype) if given.is_floating_point() else given
        further = list(inspect.signature(module.forward).parameters.values())[1:]
        needed = (p for p in further if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD)
        output = module(given, *self._arguments([p.name.lower() for p in needed], given, steps))
        while not torch.is_tensor(output):  # such as (logits, hidden)
            output = next(iter(output.values() if isinstance(output, Mapping) else output[:1]))
        values = output.cpu().double().numpy().ravel()
        return Pasted(values, np.zeros(len(values)))

    def _arguments(self, names: list[str], given: Any, steps: int) -> Iterator[Any]:
        """The sequence's length, a mask that hides nothing, or else a state of zeros."""
        torch, states = self._torch, [n for n in names if "len" not in n and "mask" not in n]
        cell = next(
            part
            for part in self._module.modules()
            if isinstance(part, torch.nn.RNNBase | torch.nn.RNNCellBase)
        )
        layers = [cell.num_layers * (1 + cell.bidirectional)] if hasattr(cell, "num_layers") else []
        zeros = next(cell.parameters()).new_zeros(*layers, 1, cell.hidden_size)
        is_pair = isinstance(cell, torch.nn.LSTM | torch.nn.LSTMCell) and len(states) == 1
        for name in names:
            if name in states:
                yield (zeros, zeros) if is_pair else zeros
            else:
                yield (
                    torch.tensor([steps]) if "len" in name else given.new_ones(given.shape[:2]) > 0
                )

    @contextmanager
    def _undisturbed(self) -> Iterator[None]:
        """In evaluation mode. Afterwards the module and every random generator are as before."""
        torch, parts = self._torch, list(self._module.modules())
        attributes = [dict(vars(part)) for part in parts]
        python_state, numpy_state = random.getstate(), np.random.get_state()
        devices = {each.device.index for each in self._module.parameters() if each.is_cuda}
        try:
            for part in parts:
                own = vars(part)
                own |= {k: copy.copy(v) for k, v in own.items() if isinstance(v, list | dict)}
                own |= {k: _zeros(v) for k, v in own.items() if "hidden" in k}  # a kept state
                for tensors in (part._parameters, part._buffers):
                    tensors |= {k: _precise_copy(v) for k, v in tensors.items() if v is not None}
            self._module.eval()
            # cuDNN may compute with fewer digits than the weights have.
            with (
                torch.no_grad(),
                torch.random.fork_rng(devices),
                torch.backends.cudnn.flags(enabled=False),
            ):
                yield
        finally:
            for part, before in zip(parts, attributes, strict=True):
                vars(part).clear()
                vars(part).update(before)
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def _precise_copy(tensor: Any) -> Any:
    """In half precision, rounding would hide the difference between two answers."""
    is_half = tensor.is_floating_point() and tensor.element_size() < 4
    return tensor.detach().float() if is_half else tensor.detach().clone()


def _zeros(state: Any) -> Any:
    """A state's tensors as zeros, for a batch of one. Anything else stays as it is."""
    if type(state) in (tuple, list):
        return type(state)(map(_zeros, state))
    if not hasattr(state, "new_zeros"):
        return state
    return state.new_zeros((len(state), 1, state.shape[2]) if state.ndim == 3 else state.shape)
