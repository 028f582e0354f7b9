"""Output that appears whole or not at all, and whose text stays text in a spreadsheet."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

COMPRESSIONS = (".gz", ".zst", ".xz", ".bz2")
STDOUT = ("-", "/dev/stdout")

_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA = re.compile(rf"[\t\r]|\s*(?![+-]\d+(\.\d+)?\Z){_SIGN}")
_GUARD = re.compile(rf"^'(?={_SIGN})")


@contextmanager
def replacing(path: Path, tag: str | None = None) -> Iterator[Path]:
    """Yields a file beside `path` to write, which replaces `path` if the block succeeds.

    A caller who holds a lock can give a `tag`, and so reuse the draft that a killed run left.
    """
    if is_stream(path):
        yield path
        return
    draft = path.resolve().with_name(f".{tag or os.getpid()}.{path.name}")
    path = path.resolve()
    try:
        try:
            draft.touch(path.stat().st_mode if path.exists() else 0o666)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, must be written and not replaced."""
    return str(path) in STDOUT or (path.exists() and not path.is_file())


def open_bytes(path: Path, mode: Literal["rb", "wb"] = "rb") -> IO[bytes]:
    """Compressed or not, as the extension says. The same content gives the same bytes."""
    from xopen import xopen

    return xopen(str(path), mode, threads=0)


def extension(path: Path) -> str:
    """The extension that names the format: ".csv" for both news.CSV and news.csv.gz."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


@contextmanager
def writing(path: Path) -> Iterator[IO[str]]:
    """A UTF-8 file that appears whole or not at all, compressed if its extension says so."""
    with replacing(path) as draft, _open_text(draft) as file:
        yield file


def _open_text(path: Path) -> IO[str]:
    return io.TextIOWrapper(open_bytes(path, "wb"), "utf-8", newline="")


def spreadsheet_safe(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Undoes `spreadsheet_safe`, for a table of ours that comes back edited."""
    return _GUARD.sub("", cell)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    with replacing(path) as draft:
        dump_csv(draft, header, rows)


def dump_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    with _open_text(path) as file:
        file.write("\N{BYTE ORDER MARK}")
        writer = csv.writer(file, delimiter="\t" if extension(path) == ".tsv" else ",")
        writer.writerow(map(spreadsheet_safe, header))
        writer.writerows(map(spreadsheet_safe, row) for row in rows)
