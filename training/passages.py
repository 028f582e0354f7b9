"""Labelled sentences joined again into their passages, for the whole pipeline to read."""

from itertools import groupby

from corpora import corpus, held_out, labelled


def passages(data, name, keep=held_out):
    """Yields (text, rows). Each row gains `at`, where its sentence starts in the text."""
    rows = [row for row in labelled(data, name) if keep(row)]
    for _, group in groupby(rows, lambda row: row.get("id", row["text"])):
        run = list(group)
        first = run[0].get("start", 0)
        for row in run:
            row["at"] = row.get("start", 0) - first
        # What stands between two labelled sentences was not labelled, unless it is white space.
        whole = corpus(data, run[0]["corpus"])[run[0]["id"]]["text"] if "id" in run[0] else ""
        text = ""
        for row in run:
            gap = whole[first + len(text) : first + row["at"]]
            text += "".join(c if c.isspace() else " " for c in gap) + row["text"]
        yield text, run
