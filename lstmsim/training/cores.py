"""A race's updates and measurements in other processes, so that it uses several cores.

Threads would not do: an update is thousands of short NumPy calls, and each hands the GIL over.
A helper keeps nothing but the task, so it changes no result and can come or go at any time.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Any, Protocol, TypeVar

import numpy as np

from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.cancellation import pause
from lstmsim.tasks import Batch, Task

WORTH_SENDING = 3 * 10**7
"""Recurrent weights × tokens in a batch: a few milliseconds. Less is quicker done on the spot."""
POLL_SECONDS = 0.02
_LOST = (EOFError, OSError, RuntimeError, ValueError, pickle.UnpicklingError)

Result = TypeVar("Result", covariant=True)


class Work(Protocol[Result]):
    """A named tuple that says all that a helper needs to know."""

    @property
    def network(self) -> Network: ...

    @property
    def batch(self) -> Batch: ...

    def run(self, task: Task) -> Result: ...


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 2  # if the system does not say: nearly every computer has several


class Cores:
    """A context in which each model of a race gets a helper process, if that pays."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._helpers: list[_Helper] = []
        self._can_start = core_count() > 1

    def __enter__(self) -> "Cores":
        return self

    def __exit__(self, *_: object) -> None:
        for helper in self._helpers:
            helper.close()

    def run(self, jobs: Sequence[Work[Result]]) -> list[Result]:
        """Until the helpers have started, the jobs are done here."""
        task = self._task
        try:
            while self._can_start and len(self._helpers) < len(jobs) and _pays(jobs):
                self._helpers.append(_Helper(task))
        except OSError:
            self._can_start = False
        helpers = [helper for helper in self._helpers if helper.ready and len(jobs) > 1]
        sent = [helper.send(job) for helper, job in zip(helpers, jobs, strict=False)]
        here = [job.run(task) for job in jobs[len(sent) :]]
        while wait(sent, POLL_SECONDS).not_done:
            pause()
        return [
            each.result() or job.run(task) for each, job in zip(sent, jobs, strict=False)
        ] + here


def _pays(jobs: Sequence[Work[object]]) -> bool:
    """Whether the jobs are large enough to send, and small enough to be in memory together."""
    inputs, networks = jobs[0].batch.inputs, [job.network for job in jobs]
    tokens = len(inputs) * inputs.shape[-1]
    weights = max(sum(layer.hidden_weights.size for layer in n.layers) for n in networks)
    units = sum(layer.units for network in networks for layer in network.layers)
    fit = tokens * units * limits.BYTES_PER_UNIT_STEP <= limits.MAX_BYTES
    return bool(len(jobs) > 1 and weights * tokens >= WORTH_SENDING and fit)


class _Helper:
    def __init__(self, task: Task) -> None:
        self.ready = False
        # Unlike multiprocessing, this does not run the user's script again in the new process.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as cores; cores.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._thread = ThreadPoolExecutor(1)
        self._thread.submit(self._exchange, task)

    def send(self, job: Work[Result]) -> Future[Result | None]:
        """The result is None if the process is lost."""
        # A copy without caches, which other threads may be filling while it is sent.
        bare = job._replace(network=job.network.map(np.asarray))  # type: ignore[attr-defined]
        return self._thread.submit(self._exchange, bare)

    def close(self) -> None:
        self._process.kill()
        self._thread.shutdown()
        with suppress(*_LOST), self._process:
            pass  # leaving it closes the pipes and reaps the process

    def _exchange(self, message: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        try:
            _write(message, self._process.stdin)
            answer = pickle.load(self._process.stdout)
        except _LOST:
            self.ready = False
            return None
        self.ready = True
        return answer


def serve() -> None:
    """What a helper process runs. It stops when its input ends: the race's process is gone."""
    if hasattr(os, "nice"):
        os.nice(5)  # the window goes first
    messages = queue.SimpleQueue[Any]()

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    task = messages.get()
    _write("ready", sys.stdout.buffer)
    while True:
        _write(messages.get().run(task), sys.stdout.buffer)


def _write(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()
