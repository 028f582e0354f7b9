"""Hostile texts through the default pipeline, each in a process with capped memory and CPU time.

    python benchmarks/stress.py [--scale 1] [CASE...]

Each case runs at a quarter of its size and at its full size. It is faulty if it ends in anything
but a result or a refusal, or if its time or its output grows much faster than it does. Linux.
"""

from __future__ import annotations

import argparse
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Callable
from itertools import product
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import msgspec

from implicata import Analyzer
from implicata.admission import MAX_CHARACTERS, MAX_TARGETS

CPU_SECONDS = 60
GIGABYTES = 3
GROWTH = 8
"""Four times the input may cost this much more. Linear is 4, and quadratic 16."""

OPINION = "Sadly, Ada Okafor attacked the plan. "


def names(count: int) -> list[str]:
    given = ("Ada", "Tom", "Ines", "Omar", "Mary", "Ivan", "Rosa", "Paul")
    parts = product(given, "BDFGHKLMNPRSTVWZ", ("ar", "el", "in", "ol"), ("ton", "sky", "berg"))
    pool = ["{} {}{}{}".format(*name) for name in parts]
    return random.Random(0).choices(pool, k=count)


def targeted(text: str, spans: Any) -> dict[str, Any]:
    return {"text": text, "targets": list(spans)}


def each_word(text: str, word: str) -> dict[str, Any]:
    starts = (i for i in range(len(text)) if text.startswith(word, i))
    return targeted(text, ((start, start + len(word)) for start in starts))


def two_people(count: int) -> dict[str, Any]:
    """Each of their mentions is a target, but for the two between which the attitude arises."""
    meeting = "Okafor met Brandt. "
    spans = ((len(meeting) * (i // 2) + 11 * (i % 2)) for i in range(count))
    text = meeting * (count // 2) + "Okafor praised Brandt."
    return targeted(text, ((start, start + 6) for start in spans))


CASES: dict[str, tuple[int, Callable[[int], Any]]] = {
    "endless-sentence": (400, lambda n: "the mayor attacked the cruel plan and " * n),
    "endless-word": (200_000, lambda n: "a" * n),
    "endless-name": (2_000, lambda n: "Critics praised " + " ".join(names(n // 2))),
    "coordinated-names": (500, lambda n: f"Critics praised {', '.join(names(n))}."),
    "names-on-both-sides": (
        500,
        lambda n: f"{', '.join(names(n))} praised {', '.join(names(n)[::-1])}.",
    ),
    "nested-reports": (200, lambda n: " said that ".join(names(n)) + " hates the cruel plan."),
    "nested-opinions": (200, lambda n: " is glad that ".join(names(n)) + " ruined the park."),
    "nested-quotations": (200, lambda n: "Ada said \"Tom said '" * n + "I hate it" + "'\"" * n),
    "reversers": (500, lambda n: "Sadly, Ada " + "failed to stop " * n + "the war."),
    "negations": (2_000, lambda n: "The plan is " + "not " * n + "good."),
    "possessives": (1_000, lambda n: "I hate Ada's " + "friend's " * n + "plan."),
    "repeated-sentence": (400, lambda n: OPINION * n),
    "emoji": (5_000, lambda n: "😀" * n + OPINION),
    "spaced-emoji": (5_000, lambda n: "👩‍👩‍👧 " * (n // 3) + OPINION),
    "combining-accents": (20_000, lambda n: "e" + "\u0301" * n + " " + OPINION),
    "punctuation": (5_000, lambda n: "(" * n + OPINION + "!" * n),
    "dotted": (1_000, lambda n: "a." * n + " http://" + "a-b:" * n),
    "white-space": (200_000, lambda n: OPINION + " " * n + OPINION + " \n" * n),
    "nul-bytes": (5_000, lambda n: "\0" * n + OPINION + "\0 " * (n // 5)),
    "surrogates": (5_000, lambda n: "\ud83d" * n + OPINION),
    "binary": (20_000, lambda n: random.Random(0).randbytes(n).decode("latin-1")),
    "blank-with-targets": (MAX_TARGETS, lambda n: each_word(" " * n, " ")),
    "overlapping-targets": (
        MAX_TARGETS,
        lambda n: targeted(OPINION * 100, ((i, i + 1_500) for i in range(n))),
    ),
    "crowded-targets": (
        MAX_TARGETS,
        lambda n: targeted(OPINION * 2, ((i % 45, 46 + i // 45 % 28) for i in range(n))),
    ),
    "targets-in-one-sentence": (MAX_TARGETS, lambda n: each_word("Ada hates " * (n // 2), "Ada")),
    "targets-of-two-people": (MAX_TARGETS, two_people),
    "too-long": (8 * MAX_CHARACTERS, lambda n: "a" * n),
    "too-many-targets": (400 * MAX_TARGETS, lambda n: targeted(OPINION, [(0, 5)] * n)),
    "too-long-targets": (
        MAX_TARGETS,
        lambda n: targeted(OPINION * 20_000, ((i, 700_000) for i in range(n))),
    ),
}


class Cost(NamedTuple):
    status: str
    seconds: float = 0.0
    megabytes: float = 0.0
    output: int = 0


def capped(analyzer: Analyzer, row: Any, sender: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (GIGABYTES << 30, GIGABYTES << 30))
    started = time.process_time()
    (analysis,) = analyzer.pipe([row])
    output = len(msgspec.json.encode(analysis))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    status = analysis.reason if analysis.status == "failed" else analysis.status
    sender.send(Cost(str(status), time.process_time() - started, peak, output))


def measure(analyzer: Analyzer, row: Any) -> Cost:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=capped, args=(analyzer, row, sender))
    child.start()
    child.join()
    return receiver.recv() if receiver.poll() else Cost(f"killed ({child.exitcode})")


def fault(small: Cost, large: Cost) -> str:
    if large.status not in ("ok", "refused"):
        return "no result"
    if large.seconds > max(1, GROWTH * small.seconds):
        return "time is not linear"
    return "output is not linear" if large.output > max(1e6, GROWTH * small.output) else ""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    given = parser.parse_args()
    analyzer = Analyzer()
    analyzer(OPINION)
    print(f"{'case':24}{'size':>10}{'quarter s':>11}{'full s':>8}{'peak MB':>9}{'out MB':>8}")
    faults = 0
    for name in given.cases or CASES:
        size, make = CASES[name]
        size = int(size * given.scale)
        small, large = measure(analyzer, make(size // 4)), measure(analyzer, make(size))
        faults += bool(found := fault(small, large))
        print(
            f"{name:24}{size:10,}{small.seconds:11.2f}{large.seconds:8.2f}{large.megabytes:9.0f}"
            f"{large.output / 1e6:8.2f}  {large.status}  {found.upper()}",
            flush=True,
        )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
