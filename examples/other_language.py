"""Train a Dutch detector on a small table, then judge listed names and their pronouns."""

import csv
import tempfile
from itertools import product
from pathlib import Path

import implicata

# A real table has some hundreds of sentences, each with its own label. This one is made up.
WORDS = {
    "positive": ["uitstekend", "eerlijk", "betrouwbaar", "niet slecht"],
    "negative": ["vreselijk", "oneerlijk", "slecht", "niet eerlijk"],
    "neutral": ["aanwezig", "onderweg", "thuis", "in Utrecht"],
}
FRAMES = ["{} is {}.", "Vandaag was {} weer {}.", "Volgens ons blijft {} {}."]

with tempfile.TemporaryDirectory() as scratch:
    labels, names, model = (Path(scratch, name) for name in ("labels.csv", "names.csv", "model"))
    with labels.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["text", "label", "target"])
        for label, words in WORDS.items():
            for word, name, frame in product(words, ["Visser", "Smit", "Mol"], FRAMES):
                table.writerow([frame.format(name, word), label, name])
    names.write_text("entity,alias\nAnna Kok,Kok\nPeter Bos,Bos\n", encoding="utf-8")

    for score in implicata.train_detector(labels, model, language="nl").scores:
        print(f"{score.model}: macro-F1 {score.macro_f1:.2f}")

    analyzer = implicata.Analyzer(model=model, aliases=names)
    analysis = analyzer("Kok bleek betrouwbaar. Bos was in Utrecht. Hij is niet eerlijk.")

entities = {entity.id: entity.name for entity in analysis.entities}
for attitude in analysis.attitudes:
    print(f"\n{entities[attitude.target.entity]}: {attitude.proof}")
