"""Writes the level model's four ONNX graphs. Usage: export.py WORK_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import torch
from network import ANY_READER, FEATURES, LISTED_LEVEL, LevelModel
from torch import Tensor, nn
from torch._decomp import core_aten_decompositions
from torch.fx.experimental.proxy_tensor import make_fx

import onnx_files
from trainer import trained


class Graph(nn.Module):
    def __init__(self, model: LevelModel) -> None:
        super().__init__()
        self.model = model


class Embeddings(Graph):
    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        return self.model.embed(ids, features)


class Encoder(Graph):
    def forward(self, embeddings: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = self.model.states(embeddings, features, torch.arange(embeddings.shape[1]))
        words = self.model.head_words(states)
        vector = self.model.vector(states.mean(1), torch.ones_like(states[..., :1]).sum(1))
        return vector, words[..., LISTED_LEVEL], words[..., ANY_READER]


def phrase_score(model: LevelModel, embeddings: Tensor) -> Tensor:
    lower = model.lower(embeddings, torch.arange(embeddings.shape[1]))
    return model.phrase_score(lower.mean(1), torch.ones_like(lower[..., :1]).sum(1))


def gradient_graph(model: LevelModel, points: Tensor) -> nn.Module:
    """The forward and backward passes, traced into one graph."""

    def score_and_gradient(embeddings: Tensor) -> tuple[Tensor, Tensor]:
        leaf = embeddings.detach().requires_grad_()
        scores = phrase_score(model, leaf)
        return scores.detach(), torch.autograd.grad(scores.sum(), leaf)[0]

    decompositions = core_aten_decompositions()
    tracer = make_fx(score_and_gradient, decompositions, tracing_mode="symbolic", _allow_non_fake_inputs=True)
    return tracer(points)


def main(work: Path, out: Path) -> None:
    model = trained(LevelModel(), work)
    ids, features = torch.ones(1, 11, dtype=torch.long), torch.zeros(1, 11, FEATURES)
    embeddings = model.embed(ids, features)
    pieces = {1: torch.export.Dim.DYNAMIC}
    inputs = {"ids": ids, "features": features}
    onnx_files.export(Embeddings(model), inputs, (pieces, pieces), ["embeddings"], out / "embeddings.onnx")
    inputs = {"embeddings": embeddings, "features": features}
    for name, encoder in (("sentences", model), ("passages", trained(LevelModel(), work / "passages"))):
        onnx_files.export(
            Encoder(encoder), inputs, (pieces, pieces), ["vector", "levels", "hardness"], out / f"{name}.onnx"
        )
    points = embeddings.repeat(5, 1, 1)
    shapes = ({0: torch.export.Dim.DYNAMIC} | pieces,)
    onnx_files.export(
        gradient_graph(model, points), {"points": points}, shapes, ["scores", "gradients"], out / "gradient.onnx"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
