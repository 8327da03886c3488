"""The transformer layer that both encoders are built from."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class Layer(nn.Module):
    """A pretrained BERT-style layer without dropout, and with its three projections joined."""

    def __init__(self, source: nn.Module, heads: int, suffix: str = "") -> None:
        super().__init__()
        parts = dict(source.named_modules())
        projections = [parts[f"attention.self.{name}{suffix}"] for name in ("query", "key", "value")]
        width = projections[0].in_features
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.qkv.weight.data = torch.cat([part.weight.data for part in projections])
        self.qkv.bias.data = torch.cat([part.bias.data for part in projections])
        self.mix, self.first_norm = parts["attention.output.dense"], parts["attention.output.LayerNorm"]
        self.up, self.down = parts["intermediate.dense"], parts["output.dense"]
        self.second_norm = parts["output.LayerNorm"]

    def project(self, x: Tensor) -> list[Tensor]:
        """Queries, keys and values, each by batch, head and piece."""
        return [part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in self.qkv(x).chunk(3, -1)]

    def attend(self, x: Tensor, scores: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
        attention = (scores if mask is None else scores + mask).softmax(-1)
        x = self.first_norm(x + self.mix((attention @ values).transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.down(F.gelu(self.up(x))))

    def forward(self, x: Tensor, mask: Tensor | None = None) -> Tensor:
        q, k, v = self.project(x)
        return self.attend(x, q @ k.transpose(-1, -2) * q.shape[-1] ** -0.5, v, mask)
