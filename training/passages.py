"""Labelled sentences joined again into their passages, as gold rows for the whole pipeline."""

from itertools import groupby

from corpora import corpus, held_out, labelled

from implicata.evaluation.gold import Gold, GoldRow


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


def gold_row(text, rows):
    """A speaker who is not named in the sentence may be anyone outside it."""
    gold = []
    for row in rows:
        at, end = row["at"], row["at"] + len(row["text"])
        for source, sign, target in row.get("attitudes", ()):
            if source == "speaker":
                source = [(0, at), (end, len(text))]
            elif isinstance(source, int):
                source = [(at + source, at + source + 1)]
            label = "positive" if sign > 0 else "negative"
            gold.append(Gold(source, (at + target, at + target + 1), label))
    return GoldRow(text, gold, task="pairs")
