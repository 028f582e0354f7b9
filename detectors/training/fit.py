"""Fine-tunes the encoder and all its heads together, on whatever labels each example has."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from implicata.detectors.learned.heads import NONE, WHOLE, Floats, Head, PairHead, Window
from implicata.detectors.training.network import Network

_BATCH_TOKENS = 640
_HEAD_RATE = 1.5e-3
_WARM_UP = 0.04


@dataclass(slots=True)
class Example:
    """A window with weighted labels: three numbers each, all zero where nothing is known."""

    window: Window
    units: Floats = field(init=False)
    pairs: dict[tuple[int, int, PairHead], Floats] = field(default_factory=dict)
    exhaustive: bool = False
    """Whether two pieces that `pairs` does not list are known to be unrelated."""

    def __post_init__(self) -> None:
        self.units = np.zeros((len(self.window.places), len(Head), 3), np.float32)


def fit(
    network: Network,
    draw: Callable[[int], Sequence[Example]],
    epochs: int,
    rate: float = 1.2e-4,
    checkpoints: Path | None = None,
    report: Callable[[float, float], None] = lambda progress, loss: None,
) -> None:
    """Train on `draw(epoch)` in each epoch, going on from the last one saved in `checkpoints`."""
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    encoder = [p for name, p in trained.items() if name.startswith("encoder.")]
    heads = [p for name, p in trained.items() if not name.startswith("encoder.")]
    optimizer = torch.optim.AdamW([{"params": encoder}, {"params": heads}], fused=True)
    network.train()
    for epoch in range(epochs):
        saved = checkpoints and checkpoints / f"epoch-{epoch + 1}.safetensors"
        if saved and saved.exists():
            network.load_state_dict(load_file(saved), strict=False)
            continue
        torch.manual_seed(epoch)
        batches = list(_batches(draw(epoch), random.Random(epoch)))
        for number, batch in enumerate(batches):
            progress = (epoch + (number + 1) / len(batches)) / epochs
            pace = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            for group, peak in zip(optimizer.param_groups, (rate, _HEAD_RATE), strict=True):
                group["lr"] = peak * pace
            loss = _loss(network, batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            report(progress, loss.item())
        if saved:
            save_file({name: p.detach() for name, p in trained.items()}, saved)
    network.eval()


def _batches(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    """Examples of like length go together, so that little is spent on padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e.window.ids) + chance.random()):
        if batches[-1] and (len(batches[-1]) + 1) * len(example.window.ids) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    yield from batches


def _loss(network: Network, batch: Sequence[Example]) -> Tensor:
    windows = [example.window for example in batch]
    places = _stack([window.places for window in windows])
    count = places.shape[1]
    pairs = torch.zeros(len(batch), count, count, len(PairHead), 3)
    for row, example in zip(pairs, batch, strict=True):
        if example.exhaustive:
            pieces = slice(WHOLE + 1, example.window.asked(0))
            row[pieces, pieces, PairHead.FOUND, NONE] = 1
        for key, label in example.pairs.items():
            row[key] = torch.from_numpy(label)
    sources = pairs.sum((0, 2, 3, 4)).nonzero()[:, 0]
    alone, paired = network(
        _stack([window.ids for window in windows]),
        _stack([window.pooling for window in windows]),
        places,
        sources,
        _stack([np.ones_like(window.ids) for window in windows]),
    )
    units = _stack([example.units for example in batch])
    fit: Tensor = (units * alone.log_softmax(-1)).sum()
    fit += (pairs[:, sources] * paired.log_softmax(-1)).sum()
    return -fit / _BATCH_TOKENS


def _stack(arrays: Sequence[np.ndarray]) -> Tensor:
    """Pads with zeros."""
    stacked = np.zeros((len(arrays), *np.max([a.shape for a in arrays], 0)), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
