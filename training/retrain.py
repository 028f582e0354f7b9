"""Retrains the shipped English model: python training/retrain.py DATA WORDNET SCRATCH

DATA holds `benchmarks/` and `corpora/` as docs/model-card.md lists them, and WORDNET is WordNet
3.0. Parses and a checkpoint for each epoch go to SCRATCH; a second run goes on from them.
"""

from pathlib import Path

import torch
import typer
from calibrate import calibrate
from mixture import Mixture
from ordinary_words import write_ordinary_words
from rich.progress import Progress

from implicata.detectors.learned.detector import ENGLISH
from implicata.detectors.learned.disguise import Disguise
from implicata.detectors.training.export import export
from implicata.detectors.training.fit import fit
from implicata.detectors.training.network import Network, load_tokenizer
from implicata.lexicons.induction.examples import sense_examples

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
FROZEN_LAYERS = 3
EPOCHS = 4
TEMPERATURE = 1.5
"""Of 1 to 1.5, this gave the held-out sentences' attitudes the lowest log loss."""


def retrain(data: Path, wordnet: Path, scratch: Path):
    scratch.mkdir(parents=True, exist_ok=True)
    write_ordinary_words(data, wordnet, ENGLISH / "ordinary-words.txt")
    tokenizer = load_tokenizer(ENCODER)
    mixture = Mixture(data, scratch, tokenizer, Disguise.load(ENGLISH), sense_examples(wordnet))
    torch.manual_seed(0)
    network = Network(ENCODER, FROZEN_LAYERS)
    with Progress() as progress:
        task = progress.add_task("Training", total=1)

        def report(done, loss):
            progress.update(task, completed=done, description=f"Training, loss {loss:.2f}")

        fit(network, mixture, EPOCHS, checkpoints=scratch, report=report)
    export(network, tokenizer, ENGLISH, TEMPERATURE)
    calibrate(data)


if __name__ == "__main__":
    typer.run(retrain)
