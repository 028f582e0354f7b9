"""An analyst's job: how people were portrayed, by whom and when, and who attacks whom.

With no arguments it studies council.csv, which is invented. For a corpus of your own:

    python examples/portrayal_study.py news.csv -e "Ada Okafor" -e "Tom Brandt" --by outlet -o study

Correct the alias table that it drafts, and run it again with --aliases. The analysis is kept.
"""

import argparse
import csv
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def implicata(*words: object) -> None:
    arguments = [str(word) for word in words]
    print(f"\n$ implicata {shlex.join(arguments)}", flush=True)
    if subprocess.run([sys.executable, "-m", "implicata", *arguments]).returncode:
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", nargs="?", help="a table with the columns text and date")
    parser.add_argument("-e", "--entity", action="append", help="by default the most named people")
    parser.add_argument("-o", "--output", type=Path, default="study", help="a folder")
    parser.add_argument("--by", default="leaning")
    parser.add_argument("--aliases")
    parser.add_argument("--results", help="results that are already there")
    parser.add_argument("--workers", default=1)
    given = parser.parse_args()
    if not given.corpus and not given.results:
        given.corpus = HERE / "council.csv"
        given.aliases = given.aliases or HERE / "council-aliases.csv"
    folder = given.output
    folder.mkdir(parents=True, exist_ok=True)

    # The slow step, done once. With --resume, a second run finds it finished.
    results = given.results or folder / "results.jsonl"
    if not given.results:
        implicata("analyze", given.corpus, "-o", results, "--workers", given.workers, "--resume")
    data = [results, *(["--aliases", given.aliases] if given.aliases else [])]

    # Who was found? Read the forms: they show what each number will rest on.
    people, draft = folder / "people.csv", folder / "aliases-draft.csv"
    drafting = [] if draft.exists() else ["--draft", draft]
    implicata("entities", *data, "--type", "person", "--top", 12, "-o", people, *drafting)
    with people.open(encoding="utf-8-sig", newline="") as file:
        names = given.entity or [row["entity"] for row in csv.DictReader(file)][:3]
    who = [word for name in names for word in ("-e", name)]

    cells = ["--period", "quarter", "--by", given.by]
    files = ["-o", folder / "trend.csv", "--chart", folder / "trend.svg"]
    implicata("trend", *data, *who, *cells, *files)
    files = ["-o", folder / "network.csv", "-o", folder / "network.graphml"]
    implicata("network", *data, "--type", "person", "--top", 12, *files)

    # To defend a number, read a random sample of what it counts.
    implicata("show", *data, "-e", names[0], "--sample", 3)
    implicata("report", *data, *who, *cells, "-o", folder / "report.html")


if __name__ == "__main__":
    main()
