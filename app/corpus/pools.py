"""Where batches run. Results come back in order, and a dead worker loses none."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Protocol

from implicata.corpus.documents import Document
from implicata.corpus.errors import RunError
from implicata.corpus.work import Done, given_up, work

Batch = Sequence[Document]

_AHEAD = 4
"""Batches in flight for each worker: enough that one slow batch leaves nobody idle."""
_WARM_UP = [Document("", "It is a fine day.")]

_job = b""
"""In a local worker, the job that it was started with."""


class Pending(Protocol):
    def result(self) -> Done: ...

    def exception(self) -> BaseException | None: ...


class Pool(Protocol):
    died: type[Exception]
    """What a batch raises when its worker has died."""

    def size(self) -> int: ...

    def submit(self, batch: Batch) -> Pending: ...

    def close(self, finished: bool) -> None: ...


class LocalPool:
    died: type[Exception] = BrokenProcessPool

    def __init__(self, job: bytes, workers: int) -> None:
        self._job, self._workers = job, workers
        self._context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = self._context.Pipe(duplex=False)
        self._executor = self._start()

    def size(self) -> int:
        return self._workers

    def submit(self, batch: Batch) -> Pending:
        with _holding_ctrl_c():
            try:
                return self._executor.submit(_work_here, batch)
            except BrokenProcessPool:
                self._executor.shutdown()
                self._executor = self._start()
                return self._executor.submit(_work_here, batch)

    def close(self, finished: bool) -> None:
        if not finished:
            self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)
        self._lifeline.close()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._workers, self._context, _enlist, (self._job, self._far_end)
        )


def in_order(pool: Pool, batches: Iterable[Batch]) -> Iterator[Done]:
    window: deque[tuple[Batch, Pending]] = deque()
    batches, finished = iter(batches), False
    try:
        while True:
            while len(window) < _AHEAD * pool.size() and (batch := next(batches, None)):
                window.append((batch, pool.submit(batch)))
            if not window:
                finished = True
                return
            batch, pending = window.popleft()
            if isinstance(pending.exception(), pool.died):
                # Whichever batch is at fault must not be running beside the second try.
                lost = [isinstance(other.exception(), pool.died) for _, other in window]
                done = _rescue(pool, batch)
                window = deque(
                    (other, pool.submit(other) if is_lost else earlier)
                    for (other, earlier), is_lost in zip(window, lost, strict=True)
                )
                yield done
            else:
                yield pending.result()
    finally:
        pool.close(finished)


def _rescue(pool: Pool, batch: Batch) -> Done:
    """Tries again. If one text kills every worker that takes it, halving finds which."""
    if isinstance(pool.submit(_WARM_UP).exception(), pool.died):
        raise RunError(
            "the workers die as they start, most likely for want of memory; use fewer, and --resume"
        )
    with suppress(pool.died):
        return pool.submit(batch).result()
    if len(batch) == 1:
        return given_up(batch[0])
    half = len(batch) // 2
    return _rescue(pool, batch[:half]) + _rescue(pool, batch[half:])


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A worker started in this block inherits the hold, and so is deaf even while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _enlist(job: bytes, lifeline: Connection) -> None:
    """Ctrl-C is for the parent to handle. A worker ends with it, even after `kill -9`."""
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    Thread(target=end_with_parent, daemon=True).start()


def _work_here(batch: Batch) -> Done:
    return work(_job, batch)
