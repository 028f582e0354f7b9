"""Two workers against two separate runs side by side, and peak memory against corpus size.

    python benchmarks/scaling.py CORPUS [--rows 600] [--sizes 300 3000] [-- OPTIONS OF ANALYZE]

Throughput is by the wall clock, start-up included, so it needs two idle cores. Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from implicata.corpus.reading import read_rows

_MAXRSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


def sample(corpus: Path, path: Path, start: int, stop: int, step: int = 1) -> tuple[Path, int]:
    """Writes some of the corpus's rows, and counts them."""
    count = 0
    with path.open("w") as file:
        for row in islice(read_rows(corpus, "text"), start, stop, step):
            print(json.dumps({"text": row.get("text")}), file=file)
            count += 1
    return path, count


def side_by_side(inputs: list[Path], options: list[str]) -> tuple[float, float]:
    """Seconds until the last run ends, and the peak megabytes of the largest process."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "implicata", "analyze", *options]
    runs = [subprocess.Popen([*command, path, "-o", f"{path}.out.jsonl"]) for path in inputs]
    for run in runs:
        _, status, usage = os.wait4(run.pid, 0)
        run.returncode = os.waitstatus_to_exitcode(status)
        peak = max(peak, usage.ru_maxrss)
    if any(run.returncode for run in runs):
        sys.exit("a run failed")
    return time.perf_counter() - started, peak / _MAXRSS_PER_MB


def compare_workers(corpus: Path, rows: int, folder: Path, options: list[str]) -> None:
    halves = [sample(corpus, folder / f"half{i}.jsonl", i, rows, 2)[0] for i in (0, 1)]
    whole, count = sample(corpus, folder / "whole.jsonl", 0, rows)
    separate, _ = side_by_side(halves, options)
    pooled, _ = side_by_side([whole], [*options, "--workers", "2"])
    print(f"Two separate runs  {count / separate:8.2f} rows/s on {count:,} rows")
    print(f"Two workers        {count / pooled:8.2f} rows/s, {separate / pooled:.0%} of that")


def main() -> None:
    words = sys.argv[1:]
    cut = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rows", type=int, default=600, help="for throughput; 0 leaves it out")
    parser.add_argument("--sizes", type=int, nargs="*", default=[300, 3000], help="for memory")
    given, options = parser.parse_args(words[:cut]), words[cut + 1 :]
    with tempfile.TemporaryDirectory() as scratch:
        if given.rows:
            compare_workers(given.corpus, given.rows, Path(scratch), options)
        for size in given.sizes:
            path, count = sample(given.corpus, Path(scratch, "sized.jsonl"), 0, size)
            seconds, megabytes = side_by_side([path], options)
            print(f"{count:7,} rows  peak {megabytes:5.0f} MB  {seconds:6.0f} s")


if __name__ == "__main__":
    main()
