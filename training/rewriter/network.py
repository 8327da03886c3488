"""The built-in rewriter: flan-t5-small with five control tokens, which scores only the pieces that it may write.

Run it to write its tokenizer. Usage: network.py TOKENIZER_JSON DATA_FOLDER
"""

import json
import sys
from collections import Counter
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F
from transformers.models.t5.modeling_t5 import T5Attention

BASE = "google/flan-t5-small"
LAYERS, HEADS, HEAD_WIDTH, WIDTH = 8, 6, 64, 512
# T5's vocabulary also serves three other languages. The pieces that English text uses most are kept.
VOCABULARY = 19000
# The order that src/core/controlled/spelling.ts relies on.
FRONT = ["<pad>", "</s>", "<unk>", *(f"<extra_id_{i}>" for i in range(20)), *".,:;?!"]
# The pieces whose embeddings the five control tokens start from.
CONTROLS = ["▁words", "▁length", "▁similar", "▁rare", "▁depth"]
# New embeddings must move as far as T5's own, which are large.
CONTROL_SCALE = 100.0
REACH = 128


def base_tokenizer() -> dict:
    return json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text())


def write_tokenizer(data: Path, path: Path) -> None:
    tokenizer = base_tokenizer()
    encoder, uses = Tokenizer.from_str(json.dumps(tokenizer)), Counter[str]()
    for name in ("levels/clear", "levels/cefr-texts", "simplify/plaba", "simplify/cochrane", "simplify/asset"):
        for line in (data / f"{name}.train.jsonl").open():
            uses.update(set(encoder.encode(json.loads(line)["text"]).tokens))
    scores = dict(tokenizer["model"]["vocab"])
    letters = [piece for piece in scores if len(piece) == 1]
    kept = list(dict.fromkeys([*FRONT, *CONTROLS, *letters, *(p for p, _ in uses.most_common() if p in scores)]))
    tokenizer["model"]["vocab"] = [[piece, round(scores[piece], 3)] for piece in kept[:VOCABULARY]]
    tokenizer |= {"added_tokens": [], "normalizer": {"type": "NFKC"}, "post_processor": None}
    path.write_text(json.dumps(tokenizer))


def linear(*weights: Tensor) -> nn.Linear:
    """Several products of one input, as one."""
    weight = torch.cat(weights)
    layer = nn.Linear(weight.shape[1], weight.shape[0], bias=False)
    layer.weight.data = weight
    return layer


class Norm(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight)

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.rsqrt((x * x).mean(-1, keepdim=True) + 1e-6) * self.weight


def by_head(x: Tensor) -> Tensor:
    return x.unflatten(-1, (-1, HEAD_WIDTH)).transpose(1, 2)


def attend(q: Tensor, k: Tensor, v: Tensor, bias: Tensor) -> Tensor:
    weights = ((q @ k.transpose(-1, -2)).float() + bias).softmax(-1)
    return (weights.to(v.dtype) @ v).transpose(1, 2).flatten(2)


class Block(nn.Module):
    """One layer of the encoder or the decoder."""

    def __init__(self, weights: dict[str, Tensor], stack: str, index: int) -> None:
        super().__init__()

        def of(part: int, *names: str) -> list[Tensor]:
            return [weights[f"{stack}.block.{index}.layer.{part}.{name}.weight"] for name in names]

        last = 2 if stack == "decoder" else 1
        self.norms = nn.ModuleList(Norm(*of(part, "layer_norm")) for part in range(last + 1))
        self.qkv = linear(*of(0, "SelfAttention.q", "SelfAttention.k", "SelfAttention.v"))
        self.out = linear(*of(0, "SelfAttention.o"))
        self.up = linear(*of(last, "DenseReluDense.wi_0", "DenseReluDense.wi_1"))
        self.down = linear(*of(last, "DenseReluDense.wo"))
        if stack == "decoder":
            self.source_q = linear(*of(1, "EncDecAttention.q"))
            self.source_kv = linear(*of(1, "EncDecAttention.k", "EncDecAttention.v"))
            self.source_out = linear(*of(1, "EncDecAttention.o"))

    def project(self, x: Tensor) -> tuple[Tensor, ...]:
        return by_head(self.qkv(self.norms[0](x))).split(HEADS, 1)

    def remember(self, encoded: Tensor) -> tuple[Tensor, ...]:
        return by_head(self.source_kv(encoded)).split(HEADS, 1)

    def consult(self, x: Tensor, k: Tensor, v: Tensor, padding: Tensor) -> Tensor:
        return x + self.source_out(attend(by_head(self.source_q(self.norms[1](x))), k, v, padding))

    def feed(self, x: Tensor) -> Tensor:
        gate, value = self.up(self.norms[-1](x)).chunk(2, -1)
        return x + self.down(F.gelu(gate, approximate="tanh") * value)


class Stack(nn.Module):
    buckets: Tensor

    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.blocks = [Block(weights, name, i) for i in range(LAYERS)]
        self.layers = nn.ModuleList(self.blocks)
        self.norm = Norm(weights[f"{name}.final_layer_norm.weight"])
        self.distances = nn.Parameter(weights[f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"])
        buckets = T5Attention._relative_position_bucket(torch.arange(-REACH, REACH + 1), name == "encoder")
        self.register_buffer("buckets", buckets, persistent=False)

    def bias(self, apart: Tensor) -> Tensor:
        """`apart` is each key's place less each query's."""
        return self.distances[self.buckets[apart.clamp(-REACH, REACH) + REACH]].movedim(-1, -3)


class Rewriter(nn.Module):
    inputs: Tensor
    outputs: Tensor
    controls: Tensor

    def __init__(self, tokenizer: Path) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(BASE, "model.safetensors"))
        places = {piece: i for i, (piece, _) in enumerate(base_tokenizer()["model"]["vocab"])}
        kept = [places[piece] for piece, _ in json.loads(tokenizer.read_text())["model"]["vocab"]]
        self.register_buffer("inputs", weights["shared.weight"][kept], persistent=False)
        self.register_buffer("outputs", weights["lm_head.weight"][kept], persistent=False)
        self.register_buffer("controls", weights["shared.weight"][[places[p] for p in CONTROLS]], persistent=False)
        self.encoder, self.decoder = Stack(weights, "encoder"), Stack(weights, "decoder")
        torch.manual_seed(0)
        # A control token is a point on a line, so that a dial has no steps. Every piece also feels the dials.
        self.head_lines = nn.Parameter(0.3 * torch.randn(len(CONTROLS), WIDTH))
        self.head_everywhere = nn.Parameter(torch.zeros(2, len(CONTROLS), WIDTH))

    def steer(self, dials: Tensor, side: int) -> Tensor:
        return ((dials[..., None] - 0.85) * self.head_everywhere[side]).sum(1, keepdim=True) * CONTROL_SCALE

    def encode(self, ids: Tensor, dials: Tensor) -> tuple[Tensor, Tensor]:
        """The encoded source, and the attention bias that hides its padding."""
        controls = self.controls + (dials[..., None] - 0.85) * self.head_lines * CONTROL_SCALE
        x = torch.cat([controls, F.embedding(ids, self.inputs) + self.steer(dials, 0)], 1)
        padding = torch.cat([torch.zeros_like(dials), torch.where(ids > 0, 0.0, -1e4)], 1)[:, None, None]
        places = torch.arange(x.shape[1])
        bias = self.encoder.bias(places[None] - places[:, None]) + padding
        for block in self.encoder.blocks:
            q, k, v = block.project(x)
            x = block.feed(x + block.out(attend(q, k, v, bias)))
        return self.encoder.norm(x), padding

    def forward(self, ids: Tensor, dials: Tensor, written: Tensor, allowed: Tensor) -> Tensor:
        """After each piece of `written`, the logits of the `allowed` pieces."""
        encoded, padding = self.encode(ids, dials)
        places = torch.arange(written.shape[1])
        apart = places[None] - places[:, None]
        bias = self.decoder.bias(apart) - 1e4 * (apart > 0)
        x = F.embedding(written, self.inputs) + self.steer(dials, 1)
        for block in self.decoder.blocks:
            q, k, v = block.project(x)
            source_k, source_v = block.remember(encoded)
            x = block.feed(block.consult(x + block.out(attend(q, k, v, bias)), source_k, source_v, padding))
        with torch.autocast("cpu", enabled=False):
            return self.decoder.norm(x) @ F.embedding(allowed, self.outputs).T


if __name__ == "__main__":
    write_tokenizer(Path(sys.argv[2]), Path(sys.argv[1]))
