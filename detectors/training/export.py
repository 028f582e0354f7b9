"""Saves a trained network as an int8 ONNX file, which holds no pickle and needs no PyTorch."""

from __future__ import annotations

import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from tokenizers import Tokenizer
from torch import Tensor, nn

from implicata.detectors.learned.encoder import INPUTS, TOKENIZER_FILE, WEIGHTS_FILE
from implicata.detectors.learned.heads import Head
from implicata.detectors.training.network import Network

_AXES = {
    "ids": {0: "tokens"},
    "pooling": {0: "units", 1: "tokens"},
    "places": {0: "units"},
    "sources": {0: "sources"},
    "alone": {0: "units"},
    "paired": {0: "sources", 1: "units"},
}


class _OneWindow(nn.Module):
    """In use there is no batch, so that a window's scores cannot depend on its neighbours."""

    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network = network
        self.temperature = temperature
        # These heads give amounts, not probabilities.
        amounts = (Head.VALENCE, Head.STRONG)
        self.temperatures = torch.tensor([[1 if head in amounts else temperature] for head in Head])

    def forward(
        self, ids: Tensor, pooling: Tensor, places: Tensor, sources: Tensor
    ) -> tuple[Tensor, Tensor]:
        alone, paired = self.network(ids[None], pooling[None], places[None], sources)
        return (alone[0] / self.temperatures).softmax(-1), (paired[0] / self.temperature).softmax(
            -1
        )


def export(network: Network, tokenizer: Tokenizer, folder: Path, temperature: float = 1.0) -> None:
    """A `temperature` above 1 makes the probabilities less sure."""
    sample = (torch.arange(9), torch.ones(6, 9), torch.arange(6), torch.arange(2))
    network.encoder.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full = str(Path(scratch, "full.onnx"))
        torch.onnx.export(
            _OneWindow(network, temperature).eval(),
            sample,
            full,
            input_names=list(INPUTS),
            output_names=["alone", "paired"],
            dynamic_axes=_AXES,
            opset_version=17,
            dynamo=False,
        )
        optimize_model(full, opt_level=0).save_model_to_file(full)
        quantize_dynamic(
            full,
            folder / WEIGHTS_FILE,
            per_channel=True,
            # Without it, sums overflow on processors that lack VNNI.
            reduce_range=True,
            extra_options={"DefaultTensorType": 1},
        )
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
