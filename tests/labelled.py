"""Small labelled tables, made from patterns, for training detectors."""

import csv
from itertools import product

NAMES = ("Visser", "Bakker", "De Wit", "Smit")
DUTCH = {
    "positive": ("uitstekend", "eerlijk", "geweldig", "betrouwbaar", "niet slecht"),
    "negative": ("vreselijk", "oneerlijk", "slecht", "waardeloos", "niet geweldig"),
    "neutral": ("aanwezig", "onderweg", "thuis", "in Utrecht", "op kantoor"),
}
TORN = ("omstreden", "controversieel", "zeer omstreden", "nogal controversieel")
NEPALI = {
    "positive": ("राम्रो", "उत्कृष्ट", "इमानदार"),
    "negative": ("खराब", "भ्रष्ट", "बेकार"),
    "neutral": ("आज", "हिजो", "बिहान"),
}


def dutch(words=DUTCH):
    frames = ("{} is {}.", "Vandaag was {} weer {}.", "Volgens ons blijft {} {}.")
    return [
        (frame.format(name, word), label, name)
        for label in words
        for word, name, frame in product(words[label], NAMES, frames)
    ]


def nepali():
    return [
        (f"{name}ले {word} {deed} गरे।", label)
        for label in NEPALI
        for word, name, deed in product(NEPALI[label], ("राम", "सीता", "हरि"), ("काम", "भाषण"))
    ]


def write(path, rows, header=("text", "label", "target"), **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([header[: len(rows[0])], *rows])
    return path


def stances(analysis):
    return [(a.source.kind, a.polarity, a.target.text) for a in analysis.attitudes]


def asking(analyzer, text, *words):
    return analyzer(text, [(text.index(word), text.index(word) + len(word)) for word in words])
