"""Batches on a Dask cluster. Its workers need the package, but none of the user's files."""

from __future__ import annotations

import os
import sys
from typing import Any

import msgspec

from implicata.corpus.documents import Document
from implicata.corpus.errors import RunError
from implicata.corpus.pools import Batch, Pending
from implicata.corpus.record import versions
from implicata.corpus.work import Done, work


class Cluster:
    def __init__(self, job: bytes, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise RunError("--cluster needs Dask; install the `cluster` extra") from None
        self._versions = versions()
        self.died: type[Exception] = distributed.KilledWorker
        connect: Any = distributed.Client
        try:
            self._client = connect(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise RunError(
                f"no Dask scheduler answers at {address} ({error}); start `dask scheduler`"
            ) from None
        if not self._client.nthreads():
            print(f"Waiting for workers: run `dask worker {address}`.", file=sys.stderr)
        # As a task, unlike scattered data, the job outlives the worker that holds it.
        self._shared_job = self._client.submit(bytes, job, pure=False)

    def size(self) -> int:
        return max(1, len(self._client.nthreads()))

    def submit(self, batch: Batch) -> Pending:
        # Packed, so that Dask does not search the user's fields for tasks.
        packed = msgspec.json.encode(batch)
        pending: Pending = self._client.submit(
            _work_there, self._shared_job, packed, self._versions, pure=False
        )
        return pending

    def close(self, finished: bool) -> None:
        self._client.close()


def _work_there(job: bytes, batch: bytes, expected: dict[str, str]) -> Done:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    for name, version in versions().items():
        if version != expected.get(name):
            raise RunError(
                f"a worker has {name} {version} and this machine {expected.get(name)}; "
                "install the same version on both"
            )
    return work(job, msgspec.json.decode(batch, type=list[Document]))
