"""The meaning model: a DeBERTa cross-encoder that reads source sentences and their rewrite together.

Run it to write its tokenizer.
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from layer import Layer

BASE = "cross-encoder/nli-deberta-v3-xsmall"
# The vocabulary is in order of frequency. Its rarer half is dropped, and those words are spelt in smaller pieces.
VOCABULARY = 64000
MARKS = 14

# Pieces further apart than this all look equally far.
REACH = 127
# The order of `Verdict` in src/core/meaning/pair.ts.
WRONG, LOSS, MEANING, CONTRADICTS = range(4)


def write_tokenizer(path: Path) -> None:
    tokenizer = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text())
    tokenizer["model"]["vocab"] = [
        [piece, round(score, 3)] for piece, score in tokenizer["model"]["vocab"][:VOCABULARY]
    ]
    tokenizer |= {"added_tokens": [], "normalizer": {"type": "NFKC"}, "post_processor": None}
    path.write_text(json.dumps(tokenizer))


class MeaningModel(nn.Module):
    distances: Tensor

    def __init__(self) -> None:
        super().__init__()
        nli = AutoModelForSequenceClassification.from_pretrained(BASE)
        encoder, width = nli.deberta.encoder, nli.config.hidden_size
        self.pieces = nn.Embedding.from_pretrained(
            nli.deberta.embeddings.word_embeddings.weight.data[:VOCABULARY].clone()
        )
        self.norm = nli.deberta.embeddings.LayerNorm
        centre = nli.config.position_buckets
        self.register_buffer("distances", encoder.get_rel_embedding().data[None, centre - REACH : centre + REACH + 1])
        self.layers = nn.ModuleList(Layer(layer, nli.config.num_attention_heads, "_proj") for layer in encoder.layer)
        self.pool = nli.pooler.dense
        self.head_marks = nn.Embedding.from_pretrained(torch.zeros(MARKS, width), freeze=False)
        self.head_faults = nn.Linear(width, 1)
        self.head_faults.bias.data.fill_(-3)
        self.head_verdict = nn.Linear(2 * width + 1, 4)
        contradiction, entailment, neutral = nli.classifier.weight.data
        doubt = (contradiction + neutral) / 2 - entailment
        self.head_verdict.weight.data.zero_()
        self.head_verdict.weight.data[:, :width] = 0.3 * torch.stack(
            [doubt, 0 * doubt, -doubt / 2, contradiction - neutral]
        )

    def forward(self, ids: Tensor, marks: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The verdict's logits, and each piece's logit of being at fault. `mask` is very negative at padding."""
        x = self.norm(self.pieces(ids)) + self.head_marks(marks)
        places = torch.arange(ids.shape[1])
        apart = (places[:, None] - places[None, :]).clamp(-REACH, REACH) + REACH
        distances = self.distances
        if self.training:
            unused = max(0, REACH + 1 - ids.shape[1])
            distances, apart = distances[:, unused : distances.shape[1] - unused], apart - unused
        for layer in self.layers:
            assert isinstance(layer, Layer)
            (q, k, v), (far_q, far_k, _) = layer.project(x), layer.project(distances)
            index = apart.expand(*q.shape[:2], -1, -1)
            to_place = (q @ far_k.transpose(-1, -2)).gather(-1, index)
            from_place = (k @ far_q.transpose(-1, -2)).gather(-1, index.transpose(-1, -2)).transpose(-1, -2)
            scores = (q @ k.transpose(-1, -2) + to_place + from_place) * (3 * q.shape[-1]) ** -0.5
            x = layer.attend(x, scores, v, mask)
        with torch.autocast("cpu", enabled=False):
            faults = self.head_faults(x)[..., 0]
            in_output, in_source = marks >= 9, ((marks >= 6) & (marks < 9)).float()[..., None]
            worst = torch.where(in_output, faults, -20.0).logsumexp(1, keepdim=True)
            source = (x * in_source).sum(1) / in_source.sum(1).clamp(min=1)
            return self.head_verdict(torch.cat([nn.functional.gelu(self.pool(x[:, 0])), source, 5 * worst], -1)), faults


if __name__ == "__main__":
    write_tokenizer(Path(sys.argv[1]))
