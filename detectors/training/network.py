"""The encoder and its heads, in PyTorch."""

from __future__ import annotations

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from implicata.detectors.learned.heads import POSITIVE, Head, PairHead

_PAIR_WIDTH = 128
_REACH = 24
"""Two units further apart than this many pieces are simply far apart."""


class Network(nn.Module):
    def __init__(self, encoder: str, frozen_layers: int) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(encoder)
        for module in self.encoder.modules():
            # Drawing dropout masks costs a CPU a sixth of each step.
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        layers = next(m for m in self.encoder.modules() if isinstance(m, nn.ModuleList))
        for frozen in (self.encoder.embeddings, *layers[:frozen_layers]):
            frozen.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.prepare = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.1))
        self.unit = nn.Sequential(nn.Linear(width, width), nn.GELU())
        self.unit_heads = nn.Linear(width, 3 * len(Head))
        self.as_source = nn.Linear(width, 2 * _PAIR_WIDTH)
        self.as_target = nn.Linear(width, 2 * _PAIR_WIDTH)
        self.distance = nn.Embedding(2 * _REACH + 1, _PAIR_WIDTH)
        self.pair_heads = nn.Linear(_PAIR_WIDTH, 3 * len(PairHead))
        nn.init.zeros_(self.distance.weight)

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        places: Tensor,
        sources: Tensor,
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Logits for each unit, and for each of the units `sources` toward each unit."""
        units = self.prepare(pooling @ self.encoder(ids, attention_mask=mask).last_hidden_state)
        alone = self.unit_heads(self.unit(units)).unflatten(-1, (len(Head), 3))

        source, source_gate = self.as_source(units[:, sources])[:, :, None].chunk(2, -1)
        target, target_gate = self.as_target(units)[:, None].chunk(2, -1)
        apart = (places[:, None] - places[:, sources, None]).clamp(-_REACH, _REACH) + _REACH
        both = torch.relu(source + target + source_gate * target_gate + self.distance(apart))
        paired = self.pair_heads(both).unflatten(-1, (len(PairHead), 3))

        # Few pairs are related, so a pair starts from what is known of its two ends.
        held = alone[:, None, :, None, Head.HELD]
        holder = alone[:, sources, Head.HOLDER].log_softmax(-1)[:, :, POSITIVE, None, None, None]
        return alone, paired + held + holder * torch.tensor([0.0, 1.0, 1.0])


def load_tokenizer(encoder: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
