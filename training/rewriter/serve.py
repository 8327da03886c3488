"""Runs the built-in rewriter's two graphs in PyTorch, for bench/decoding.ts. Usage: serve.py WORK_FOLDER TOKENIZER_JSON

Each line is a call of the `RewriterNetwork` port. A step prints the seconds spent since the last, and its logits.
"""

import base64
import json
import sys
import time
from pathlib import Path

import torch
from export import Decoder, Encoder
from network import HEAD_WIDTH, HEADS, LAYERS, Rewriter

from schedule import padded
from trainer import trained

if __name__ == "__main__":
    torch.set_grad_enabled(False)
    model = trained(Rewriter(Path(sys.argv[2])), Path(sys.argv[1]))
    encoder, decoder, spent = Encoder(model), Decoder(model), 0.0
    for call in map(json.loads, sys.stdin):
        started = time.perf_counter()
        if "ids" in call:
            ids, dials = padded([{"ids": row} for row in call["ids"]], "ids"), torch.tensor(call["dials"]).float()
            inputs, outputs, *source = encoder(ids, dials, torch.tensor(call["allowed"]))
            cache = [torch.zeros(len(ids), HEADS, 0, HEAD_WIDTH)] * 2 * LAYERS
        elif "rows" in call:
            dials = dials[call["rows"]]
            source, cache = ([part[call["rows"]] for part in parts] for parts in (source, cache))
        else:
            written, places = torch.tensor(call["written"]), torch.tensor(call["places"])
            logits, *cache = decoder(written, places, dials, inputs, outputs, *source, *cache)
        spent += time.perf_counter() - started
        if "written" in call:
            print(spent, base64.b64encode(logits.numpy().tobytes()).decode(), flush=True)
            spent = 0.0
