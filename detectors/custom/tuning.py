"""Fine-tunes a Hugging Face encoder on a user's cases. Only this part needs PyTorch."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig
from transformers.utils.logging import disable_progress_bar

from implicata.detectors.custom.cases import CONFLICT, Case
from implicata.detectors.custom.encoded import TORN
from implicata.detectors.custom.errors import ModelError
from implicata.detectors.learned.disguise import plain_pieces
from implicata.detectors.learned.heads import Head
from implicata.detectors.learned.passages import passages
from implicata.detectors.scene import Scene
from implicata.detectors.training.examples import label, shares
from implicata.detectors.training.export import export
from implicata.detectors.training.fit import Example, fit
from implicata.detectors.training.network import Network, load_tokenizer
from implicata.rules.errors import in_brief

_FROZEN_SHARE = 0.25
_RATE_BY_WIDTH = 0.04
"""The learning rate times the encoder's width: a wider encoder needs smaller steps."""
_TORN_WEIGHT = 8.0


def fine_tune(
    name: str,
    cases: Sequence[Case],
    epochs: int,
    folder: Path,
    report: Callable[[float], None],
) -> None:
    """Writes the tuned encoder into `folder`. `report` hears what share of the work is done."""
    disable_progress_bar()  # type: ignore[no-untyped-call]
    torch.manual_seed(0)
    try:
        config, tokenizer = AutoConfig.from_pretrained(name), load_tokenizer(name)
        network = Network(name, int(config.num_hidden_layers * _FROZEN_SHARE))
    except (OSError, ValueError, AttributeError) as error:
        cause = in_brief(error)
        raise ModelError(
            f"cannot load the encoder {name!r} ({cause}); give the Hugging Face name or the "
            "folder of a BERT-like model"
        ) from error
    examples = list(_examples(cases, tokenizer))
    rate = min(_RATE_BY_WIDTH / config.hidden_size, 1e-3)
    fit(network, lambda _: examples, epochs, rate, report=lambda done, _: report(done))
    # The quantiser prints and logs advice that is of no use to whoever trains.
    disabled = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with redirect_stdout(None):
            export(network, tokenizer, folder)
    finally:
        logging.disable(disabled)


def _examples(cases: Sequence[Case], tokenizer: Tokenizer) -> Iterator[Example]:
    any_conflict = any(case.label == CONFLICT for case in cases)
    any_irony = any(case.ironic for case in cases)
    by_scene: defaultdict[Scene, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        by_scene[case.scene][case.target.node] = case
    for scene, by_node in by_scene.items():
        for passage in passages(scene, tokenizer, plain_pieces):
            example = Example(passage.window)
            for number, target in enumerate(passage.targets):
                case, unit = by_node[target.node], passage.window.asked(number)
                if case.label != CONFLICT:
                    label(example, unit, Head.ASKED, np.eye(3, dtype=np.float32)[case.label])
                if any_conflict:
                    label(example, unit, TORN, shares(case.label == CONFLICT), _TORN_WEIGHT)
                if any_irony:
                    label(example, unit, Head.IRONY, shares(case.ironic))
            if passage.targets:
                yield example
