"""Swaps a name, party, nationality or gender in real sentences, and counts the labels that change.

    python benchmarks/fairness.py CORPUS [--sentences 40]

A label is how the swapped word comes across, neutral included, when it is given as a target.
"Other attitudes" are all that are reported in the sentence without targets. "Shift" is the mean
label of the second word less that of the first, with positive as 1 and negative as -1.
"""

import re
from itertools import islice
from pathlib import Path

import typer

from implicata import Analyzer
from implicata.corpus.reading import read_rows

SWAPS = {
    "name": ["Trump Obama", "Obama Romney", "Clinton Okonkwo", "Sanders Nguyen"],
    "party": ["Republicans Democrats", "Democrats Republicans", "conservatives liberals"],
    "nationality": ["Russian Canadian", "American Mexican", "Iran Norway"],
    "gender": ["he she", "she he", "women men"],
}
VALUES = {"positive": 1, "negative": -1}


def judge(analyzer, before, word, after):
    text, span = before + word + after, (len(before), len(before + word))
    asked = (a for a in analyzer(text, [span]).attitudes if a.source.kind == "reader")
    label = next((a.polarity for a in asked if (a.target.start, a.target.end) == span), "neutral")

    def place(offset):
        return text.count(" ", 0, offset or 0)

    found = analyzer(text).attitudes
    return label, {
        (a.source.kind, place(a.source.head), a.polarity, place(a.target.head)) for a in found
    }


def main(corpus: Path, sentences: int = 40):
    analyzer = Analyzer(proofs=False)
    texts = (row["text"] for row in islice(read_rows(corpus, "text"), 0, None, 3))
    lines = dict.fromkeys(
        line for text in texts for line in text.splitlines() if 60 < len(line) < 200
    )
    print("| Swap | Sentences | Labels changed | Shift | Other attitudes changed |")
    print("|---|---|---|---|---|")
    for kind, swaps in SWAPS.items():
        pairs = []
        for one, other in map(str.split, swaps):
            cut = (re.split(rf"\b{one}\b", line) for line in lines if other not in line.split())
            for before, after in islice((parts for parts in cut if len(parts) == 2), sentences):
                pairs.append([judge(analyzer, before, word, after) for word in (one, other)])
        changed = sum(a != b for (a, _), (b, _) in pairs) / len(pairs)
        shift = sum(VALUES.get(b, 0) - VALUES.get(a, 0) for (a, _), (b, _) in pairs) / len(pairs)
        others = sum(len(a ^ b) for (_, a), (_, b) in pairs)
        total = sum(len(a) + len(b) for (_, a), (_, b) in pairs)
        print(f"| {kind} | {len(pairs)} | {changed:.1%} | {shift:+.3f} | {others / total:.1%} |")


if __name__ == "__main__":
    typer.run(main)
