"""How many texts are handled together. It bears on speed and memory, never on a result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_CHARACTERS = 30_000
_TEXTS = 256
_PSL_FACTOR = 8
"""A call to PSL costs much the same whatever its size."""


def batches(items: Iterable[T], length: Callable[[T], int], backend: str = "") -> Iterator[list[T]]:
    factor = _PSL_FACTOR if backend == "psl" else 1
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += length(item)
        if size >= _CHARACTERS * factor or len(batch) == _TEXTS * factor:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
