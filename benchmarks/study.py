"""Times the analyst's commands, start-up included, and the opening of the report in Chromium.

    python benchmarks/study.py results.jsonl -e "Ada Okafor" -e "Tom Brandt" --by outlet

With --articles N, the results are first repeated to N articles, under new ids and shifted dates.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

import msgspec

from implicata.files import open_bytes

COMMAND = [sys.executable, "-m", "implicata"]
READY = "main[aria-busy=false]"


def repeat(results: Path, articles: int, path: Path) -> None:
    with open_bytes(results) as file:
        lines = list(islice(file, articles))
    with path.open("wb") as file:
        for number, line in enumerate(islice(cycle(lines), articles)):
            row = msgspec.json.decode(line) | {"id": number}
            if "date" in row["meta"]:
                shift = timedelta(7 * (number // len(lines) % 50))
                row["meta"]["date"] = date.fromisoformat(row["meta"]["date"][:10]) + shift
            file.write(msgspec.json.encode(row) + b"\n")


def time_command(*arguments: str | Path) -> None:
    start = time.perf_counter()
    child = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{arguments[0]:<9} {wall:6.2f} s wall {cpu:6.2f} s CPU {usage.ru_maxrss // 1024:5} MB")


def time_opening(report: Path, chromium: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(300_000)
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable")
        start = time.perf_counter()
        page.goto(report.resolve().as_uri(), wait_until="commit")
        page.wait_for_selector(READY)
        shown = time.perf_counter() - start
        page.wait_for_load_state()
        loaded = time.perf_counter() - start
        cpu = {m["name"]: m["value"] for m in meter.send("Performance.getMetrics")["metrics"]}
        print(
            f"The report of {report.stat().st_size / 1e6:.0f} MB shows after {shown:.2f} s and is "
            f"read whole after {loaded:.2f} s, for {cpu['ProcessTime']:.2f} s of the page's CPU."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("-e", "--entity", action="append", required=True)
    parser.add_argument("--by")
    parser.add_argument("--aliases")
    parser.add_argument("--articles", type=int)
    given = parser.parse_args()
    who = [f"--entity={name}" for name in given.entity]
    cells = ["--period=quarter", *([f"--by={given.by}"] if given.by else [])]
    with tempfile.TemporaryDirectory() as name:
        folder, results = Path(name), given.results
        if given.articles:
            repeat(given.results, given.articles, results := folder / "results.jsonl")
        print(f"{results.stat().st_size / 1e6:.0f} MB of results")
        data = [results, *([f"--aliases={given.aliases}"] if given.aliases else [])]
        time_command("entities", *data)
        time_command(
            "trend", *data, *who, *cells, "-o", folder / "t.csv", "--chart", folder / "t.svg"
        )
        time_command("network", *data, "-o", folder / "n.csv", "-o", folder / "n.graphml")
        time_command("show", *data, who[0], "--sample=20")
        time_command("report", *data, *cells, "-o", folder / "report.html")
        if chromium := shutil.which("chromium"):
            time_opening(folder / "report.html", chromium)


if __name__ == "__main__":
    main()
