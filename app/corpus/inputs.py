"""The paths that a user gives, as named files that can be read more than once."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from implicata.admission import valid_text
from implicata.corpus.errors import InputError


@dataclass(frozen=True, slots=True)
class Input:
    """A file or a folder. Its `name` begins the ids of rows that have none."""

    name: str
    path: Path
    own: frozenset[Path] = frozenset()
    """What the run itself writes, which may lie in the folder."""

    def files(self) -> Iterator[tuple[str, Path]]:
        """In order of name, less hidden files and Office's lock files."""
        if not self.path.is_dir():
            yield self.name, self.path
            return
        for entry in sorted(os.listdir(self.path)):  # noqa: PTH208
            path = self.path / entry
            if entry.startswith((".", "~$")) or path in self.own:
                continue
            if path.is_file() or (path.is_dir() and not path.is_symlink()):
                yield from Input(f"{self.name}/{valid_text(entry)}", path, self.own).files()

    def sha256(self) -> str:
        """Of a file's bytes; for a folder, of the names and hashes of its files."""
        if not self.path.is_dir():
            return file_sha256(self.path)
        whole = hashlib.sha256()
        for name, path in self.files():
            whole.update(f"{file_sha256(path)}  {name}\n".encode())
        return whole.hexdigest()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def gather(paths: Sequence[Path], written: Sequence[Path], scratch: Path) -> list[Input]:
    """Standard input and other pipes are copied into `scratch`."""
    own = frozenset(path.resolve() for path in written)
    uses = Counter(path.absolute().name for path in paths)
    inputs = []
    for number, path in enumerate(paths):
        name = path.absolute().name
        name = valid_text(name if uses[name] == 1 else path.as_posix())
        if str(path) == "-" or (path.exists() and not path.is_file() and not path.is_dir()):
            copy = scratch / f"{number}{''.join(path.suffixes)}"
            with sys.stdin.buffer if name == "-" else path.open("rb") as pipe, copy.open("wb") as f:
                shutil.copyfileobj(pipe, f)
            inputs.append(Input("stdin" if name == "-" else name, copy))
            continue
        if path.resolve() in own:
            raise InputError(f"{path} is both read and written; name another output")
        path.stat()
        inputs.append(Input(name, path.resolve() if path.is_dir() else path, own))
        if not any(inputs[-1].files()):
            raise InputError(f"{path}: the folder has no files; check the path")
    return inputs
