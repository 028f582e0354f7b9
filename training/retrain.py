"""Retrains the shipped English model: python training/retrain.py DATA WORDNET SCRATCH

DATA holds `benchmarks/` and `corpora/` as docs/model-card.md lists them, and WORDNET is WordNet
3.0. Parses and a checkpoint for each epoch go to SCRATCH; a second run goes on from them.
"""

from pathlib import Path

import torch
import typer
from mixture import Mixture
from rich.progress import Progress

from implicata.detectors.learned.disguise import Disguise
from implicata.detectors.training.export import export
from implicata.detectors.training.fit import fit
from implicata.detectors.training.network import Network, load_tokenizer

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
FROZEN_LAYERS = 3
EPOCHS = 4
MODEL = Path(__file__).parent.parent / "detectors" / "data" / "english"
