"""Backpropagation in other processes, so that a race uses several cores.

Threads would not do: an update is thousands of short NumPy calls, and each hands the GIL over.
A helper keeps nothing between updates, so it changes no result and can come or go at any time.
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
from types import TracebackType
from typing import IO

from lstmsim.support.cancellation import pause
from lstmsim.training.batch_loss import BatchLoss
from lstmsim.training.loop import Backpropagation

WORTH_SENDING = 10**8
"""Weights × tokens in a batch, some 10 ms of work. A smaller update is quicker done on the spot."""
POLL_SECONDS = 0.02
_LOST = (EOFError, OSError, ValueError, pickle.UnpicklingError)

Result = tuple[BatchLoss, float]


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Cores:
    """A context in which each model of a race gets a helper process, if that pays."""

    def __init__(self) -> None:
        self._helpers: list[_Helper] = []
        self._can_start = core_count() > 1

    def __enter__(self) -> "Cores":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        for helper in self._helpers:
            helper.close()

    @property
    def ready(self) -> int:
        """How many helpers can take work. Until they have started, it is done here."""
        return sum(helper.ready for helper in self._helpers)

    def run(self, jobs: Sequence[Backpropagation]) -> list[Result]:
        if len(jobs) < 2 or max(map(_size, jobs)) < WORTH_SENDING:
            return [job.run() for job in jobs]
        try:
            while self._can_start and len(self._helpers) < len(jobs):
                self._helpers.append(_Helper())
        except OSError:
            self._can_start = False
        helpers = [helper for helper in self._helpers if helper.ready]
        sent = [helper.send(job) for helper, job in zip(helpers, jobs, strict=False)]
        here = [job.run() for job in jobs[len(sent) :]]
        while wait(sent, POLL_SECONDS).not_done:
            pause()
        return [each.result() or job.run() for each, job in zip(sent, jobs, strict=False)] + here


def _size(job: Backpropagation) -> int:
    inputs = job.batch.inputs
    return job.network.parameter_count() * len(inputs) * int(inputs.shape[-1])


class _Helper:
    def __init__(self) -> None:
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
        self._thread.submit(self._exchange, None)

    def send(self, job: Backpropagation) -> Future[Result | None]:
        """The result is None if the process is lost."""
        return self._thread.submit(self._exchange, job)

    def close(self) -> None:
        self._process.kill()
        self._thread.shutdown()
        with suppress(*_LOST), self._process:
            pass  # leaving it closes the pipes and reaps the process

    def _exchange(self, job: Backpropagation | None) -> Result | None:
        assert self._process.stdin
        assert self._process.stdout
        try:
            _write(job, self._process.stdin)
            result: Result | None = pickle.load(self._process.stdout)
        except _LOST:
            self.ready = False
            return None
        self.ready = True
        return result


def serve() -> None:
    """A helper's life. When its input ends the race's process is gone, and it stops at once."""
    jobs = queue.SimpleQueue[Backpropagation | None]()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        job = jobs.get()
        _write(job and job.run(), sys.stdout.buffer)


def _write(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
