"""Writes the meaning model's ONNX graph. Usage: export.py WORK_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import torch
from network import FIRST_STAGE, MeaningModel

import onnx_files
from trainer import trained

# Each stage is better on its own kind of fault. Between their weights, the model is about as good on both.
FIRST_STAGE_SHARE = 0.4

if __name__ == "__main__":
    model, earlier = (trained(MeaningModel(), Path(sys.argv[1], stage)) for stage in ("", FIRST_STAGE))
    for weight, other in zip(model.parameters(), earlier.parameters(), strict=True):
        weight.lerp_(other, FIRST_STAGE_SHARE)
    inputs = {name: torch.ones(1, 11, dtype=torch.long) for name in ("ids", "marks")}
    pieces = {1: torch.export.Dim.DYNAMIC}
    onnx_files.export(model, inputs, (pieces, pieces), ["verdict", "faults"], Path(sys.argv[2]) / "model.onnx")
