"""Trains the second encoder, which reads whole passages, on teachers' difficulty. Usage: train_passages.py WORK_FOLDER

Read sentence by sentence, a text loses what teachers go by most: what it is about, and how well it hangs together.
"""

import random
import sys
from pathlib import Path

import torch
from examples import load, passages, predict, run
from network import LevelModel
from scipy.stats import pearsonr
from train import difficulty, piece, rating_loss

from trainer import Trainer, trained

BATCH = 8
EPOCHS = 2.5
# This share of the texts is cut to a paragraph's length, so that length says nothing about difficulty.
CUT = 0.15


def main(work: Path) -> None:
    torch.manual_seed(0)
    examples = load(work / "examples.jsonl")
    train, dev = examples["clear", "train"], examples["clear", "dev"]
    model, first = LevelModel(), trained(LevelModel(), work)
    # One embedding table serves both encoders.
    model.pieces, model.head_features_in = first.pieces, first.head_features_in
    order = [text for epoch in range(int(EPOCHS) + 1) for text in random.Random(epoch).sample(train, len(train))]
    (work / "passages").mkdir(exist_ok=True)
    trainer = Trainer(model, work / "passages", int(EPOCHS * len(train) / BATCH), body_rate=4e-5)
    for step in trainer.steps():
        chance, batch = random.Random(step), order[step * BATCH : (step + 1) * BATCH]
        texts = [piece(e.versions[0], chance, 40, 100) if chance.random() < CUT else e.versions[0] for e in batch]
        values = model.head_text(run(model, [passages(text) for text in texts]).vectors)
        trainer.learn(torch.stack([rating_loss(*pair) for pair in zip(batch, values, strict=True)]).mean())
        if step % 400 == 399:
            values = model.head_text(predict(model, [passages(e.versions[0]) for e in dev]).vectors).detach()
            print(
                f"step {step + 1}, clear {pearsonr(difficulty(values), [e.labels[0] for e in dev])[0]:.3f}", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
