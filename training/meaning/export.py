"""Writes the meaning model's ONNX graph. Usage: export.py WORK_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import torch
from network import MeaningModel

import onnx_files
from trainer import trained

# The last stage forgets some of what the first knew. This mean of the stages' weights is good on every kind of fault.
SHARES = [0.3, 0.0, 0.7]

if __name__ == "__main__":
    model, *later = (trained(MeaningModel(), Path(sys.argv[1], f"stage-{i}")) for i in range(len(SHARES)))
    for weights in zip(*(stage.parameters() for stage in (model, *later)), strict=True):
        weights[0].copy_(torch.stack([share * weight for share, weight in zip(SHARES, weights, strict=True)]).sum(0))
    inputs = {name: torch.ones(1, 11, dtype=torch.long) for name in ("ids", "marks")}
    pieces = {1: torch.export.Dim.DYNAMIC}
    onnx_files.export(model, inputs, (pieces, pieces), ["verdict", "faults"], Path(sys.argv[2]) / "model.onnx")
