"""Output that appears whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file beside `path` to write, which replaces `path` if the block succeeds."""
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must be written and not replaced.
        yield path
        return
    path = path.resolve()
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        try:
            draft.touch(path.stat().st_mode if path.exists() else 0o666)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
