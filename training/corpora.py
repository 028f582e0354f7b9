"""Reads the training data: our labels, and the texts that their offsets point into."""

import csv
import gzip
import json
import zlib
from functools import cache
from pathlib import Path

LABELS = Path(__file__).parent / "labels"


def read_jsonl(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def corpus(data, name):
    """The rows of a corpus or a public training set, by id."""
    if name.startswith("wikinews"):
        with (data / "corpora" / f"{name}.csv").open(encoding="utf-8", newline="") as lines:
            return {row["url"]: row for row in csv.DictReader(lines)}
    file = "corpora/us-politics.jsonl.gz" if name == "us-politics" else f"benchmarks/{name}.jsonl"
    return {row["id"]: row for row in read_jsonl(data / file)}


def labelled(data, name):
    """The rows of one file of labels, each with its `text`."""
    rows = read_jsonl(LABELS / f"{name}.jsonl")
    for row in rows:
        if "text" not in row:
            whole = corpus(data, row["corpus"])[row["id"]][row.get("field", "text")]
            row["text"] = whole[row["start"] : row["end"]]
    return rows


def held_out(row):
    """One article or written sentence in eight is kept from the encoder, for calibration."""
    return zlib.crc32(row.get("id", row["text"]).encode()) % 8 == 0
