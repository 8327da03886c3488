"""Trains the built-in rewriter. Usage: train.py WORK_FOLDER TOKENIZER_JSON"""

import sys
import time
from pathlib import Path

import torch
from network import Rewriter
from torch import Tensor
from torch.nn import functional as F

from schedule import Example, batches, padded, read_sets
from trainer import Trainer

BATCH = 20
# How many times each set is seen in each stage. Public pairs are noisy, so the run ends mostly on model-written ones.
STAGES = [
    {"ladder": 1.0, "asset": 0.5, "wikisplit": 0.3, "onestop": 0.6, "plaba": 0.6, "cochrane": 0.6},
    {"written": 2.6, "ladder": 1.0, "asset": 0.5, "onestop": 0.4, "plaba": 0.7, "cochrane": 0.7},
]


def loss_of(model: Rewriter, batch: list[Example]) -> Tensor:
    """Each pair's softmax is over the pieces that its brief allows, as in use."""
    target, own = padded(batch, "target"), padded(batch, "allowed", 1)
    allowed, places = own.unique(return_inverse=True)
    forbidden = torch.full((len(batch), len(allowed)), -1e4).scatter(1, places, 0.0)
    dials = torch.tensor([example["dials"] for example in batch]).float().clamp(0.2, 1.6)
    with torch.autocast("cpu", torch.bfloat16):
        logits = model(padded(batch, "ids"), dials, F.pad(target[:, :-1], (1, 0)), allowed)
    real = target > 0
    return F.cross_entropy((logits + forbidden[:, None])[real], torch.searchsorted(allowed, target[real]))


def main(work: Path, tokenizer: Path) -> None:
    sets = read_sets(work)
    schedule = [batch for passes in STAGES for batch in batches(sets, passes, BATCH)]
    print({name: len(examples) for name, examples in sets.items()}, f"{len(schedule)} steps", flush=True)
    model = Rewriter(tokenizer).train()
    trainer = Trainer(model, work, len(schedule), body_rate=8e-4)
    started, losses = time.time(), []
    for step in trainer.steps():
        loss = loss_of(model, schedule[step])
        trainer.learn(loss)
        losses.append(loss.item())
        if step % 20 == 19:
            print(f"step {step + 1}, loss {sum(losses[-20:]) / 20:.3f}, {time.time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
