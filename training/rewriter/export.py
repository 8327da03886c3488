"""Writes the built-in rewriter's ONNX graphs. Usage: export.py WORK_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import torch
from network import HEAD_WIDTH, HEADS, LAYERS, WIDTH, Rewriter, attend
from torch import Tensor, nn
from torch.nn import functional as F

import onnx_files
from trainer import trained


class Encoder(nn.Module):
    """Runs once for a batch. It holds both tables, and hands the decoder the rows of the allowed pieces."""

    def __init__(self, model: Rewriter) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, dials: Tensor, allowed: Tensor) -> tuple[Tensor, ...]:
        model = self.model
        encoded, padding = model.encode(ids, dials)
        sources = [block.remember(encoded) for block in model.decoder.blocks]
        inputs, outputs = F.embedding(allowed, model.inputs), F.embedding(allowed, model.outputs)
        return inputs, outputs.T, padding, *(part for k, v in sources for part in (k.transpose(-1, -2), v))


class Decoder(nn.Module):
    """Reads the next few pieces of each row, after those in its cache. `places` is -1 for a dropped one."""

    def __init__(self, model: Rewriter) -> None:
        super().__init__()
        self.model = model

    def forward(
        self,
        written: Tensor,
        places: Tensor,
        dials: Tensor,
        inputs: Tensor,
        outputs: Tensor,
        padding: Tensor,
        *kept: Tensor,
    ) -> tuple[Tensor, ...]:
        decoder = self.model.decoder
        apart = places[:, None, :] - places[:, -written.shape[1] :, None]
        bias = decoder.bias(apart) - 1e4 * ((apart > 0) | (places[:, None, :] < 0))[:, None]
        x = F.embedding(written, inputs) + self.model.steer(dials, 1)
        cache = []
        for i, block in enumerate(decoder.blocks):
            q, k, v = block.project(x)
            k, v = (torch.cat([kept[2 * (LAYERS + i) + part], new], 2) for part, new in enumerate((k, v)))
            x = x + block.out(attend(q, k, v, bias))
            x = block.feed(block.consult(x, kept[2 * i].transpose(-1, -2), kept[2 * i + 1], padding))
            cache += [k, v]
        return decoder.norm(x) @ outputs, *cache


if __name__ == "__main__":
    out = Path(sys.argv[2])
    model = trained(Rewriter(out / "tokenizer.json"), Path(sys.argv[1]))
    free = torch.export.Dim.DYNAMIC
    source, past, cache = ([f"{name}{i}" for i in range(2 * LAYERS)] for name in ("source", "past", "cache"))
    first = {"ids": torch.ones(2, 11).long(), "dials": torch.ones(2, 5), "allowed": torch.arange(13)}
    shapes: tuple = ({0: free, 1: free}, {0: free}, {0: free})
    onnx_files.export(Encoder(model), first, shapes, ["inputs", "outputs", "padding", *source], out / "encoder.onnx")
    step = {
        "written": torch.ones(2, 3).long(),
        "places": torch.arange(10).repeat(2, 1),
        "dials": first["dials"],
        "inputs": torch.ones(13, WIDTH),
        "outputs": torch.ones(WIDTH, 13),
        "padding": torch.zeros(2, 1, 1, 16),
    }
    step |= {name: torch.ones(2, HEADS, *((HEAD_WIDTH, 16), (16, HEAD_WIDTH))[i % 2]) for i, name in enumerate(source)}
    step |= {name: torch.ones(2, HEADS, 7, HEAD_WIDTH) for name in past}
    kept = ({0: free, 3: free}, {0: free, 2: free}) * LAYERS + ({0: free, 2: free},) * 2 * LAYERS
    shapes = (*[{0: free, 1: free}] * 2, {0: free}, {0: free}, {1: free}, {0: free, 3: free}, kept)
    onnx_files.export(Decoder(model), step, shapes, ["logits", *cache], out / "decoder.onnx")
