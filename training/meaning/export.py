"""Writes the meaning model's ONNX graph. Usage: export.py WORK_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import torch
from network import MeaningModel

import onnx_files
from trainer import trained

if __name__ == "__main__":
    model = trained(MeaningModel(), Path(sys.argv[1]))
    inputs = {name: torch.ones(1, 11, dtype=torch.long) for name in ("ids", "marks")}
    pieces = {1: torch.export.Dim.DYNAMIC}
    onnx_files.export(model, inputs, (pieces, pieces), ["verdict", "faults"], Path(sys.argv[2]) / "model.onnx")
