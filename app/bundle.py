"""The rules, lexicons, weights and model that options name, in a form that can travel."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any

from msgspec import structs

from implicata.analyzer import Analyzer
from implicata.options import Options

Files = dict[str, dict[str, bytes]]
"""For each path as the options give it, its files by name. A lone file has the name ""."""


def pack(options: Options, packed: Files | None = None) -> Files:
    """What is already `packed` is not read again."""
    single = filter(None, (options.weights, options.model, options.aliases))
    paths = [*options.rules, *options.lexicon, *single]
    return {path: (packed or {}).get(path) or _read(Path(path)) for path in paths}


def sha256(files: dict[str, bytes]) -> str:
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return digests.get("") or hashlib.sha256(repr(digests).encode()).hexdigest()


def unpack(options: Options, files: Files) -> Analyzer:
    """An Analyzer on the packed files. Those that are still in place are read from there."""
    scratch: Path | None = None
    moved = {}
    for number, (path, contents) in enumerate(files.items()):
        if not Path(path).exists() or _read(Path(path)) != contents:
            scratch = scratch or Path(tempfile.mkdtemp(prefix="implicata-"))
            moved[path] = str(_write(scratch / str(number) / Path(path).name, contents))
    values: dict[str, Any] = structs.asdict(options)
    for name in ("rules", "lexicon"):
        values[name] = [moved.get(path, path) for path in values[name]]
    for name in ("weights", "model", "aliases"):
        values[name] = moved.get(values[name], values[name])
    analyzer = Analyzer(**values)
    if scratch:
        weakref.finalize(analyzer, shutil.rmtree, scratch, ignore_errors=True)
    return analyzer


def _read(path: Path) -> dict[str, bytes]:
    if not path.is_dir():
        return {"": path.read_bytes()}
    return {file.name: file.read_bytes() for file in sorted(path.iterdir()) if file.is_file()}


def _write(path: Path, contents: dict[str, bytes]) -> Path:
    for name, content in contents.items():
        file = path / Path(name).name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return path
