"""Trains the meaning model. Usage: train.py WORK_FOLDER"""

import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from network import LOSS, MEANING, WRONG, MeaningModel
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional as F

from trainer import Trainer

Pair = dict[str, Any]

BATCH = 24
# How many times each set is seen. The real rewrites are the fewest, and the most like what the model will meet.
PASSES = {
    "written-faithful": 2.0,
    "written-wrong": 2.0,
    "sampled": 4.0,
    "ladder": 1.0,
    "corrupted": 0.7,
    "shortened": 0.7,
    "csmd": 4.0,
    "tsar": 3.0,
}
VERDICT_WEIGHTS = torch.tensor([1.0, 0.5, 2.0, 0.2])
# Only csmd has rated meaning. Elsewhere these stand in, lightly,
# so that a free but faithful rewrite beats a close but wrong one.
IMPLIED_MEANING = {"wrong": 0.35, "lost": 0.55, "faithful": 0.9}
IMPLIED_WEIGHT = 0.15


def batches(sets: dict[str, list[Pair]]) -> list[list[Pair]]:
    """The whole run, the same each time. A batch holds pairs of like length."""
    chance = random.Random(0)
    timed = []
    for name, passes in PASSES.items():
        order = [pair for _ in range(int(passes) + 1) for pair in chance.sample(sets[name], len(sets[name]))]
        count = int(passes * len(sets[name]))
        timed += [(i / count, pair) for i, pair in enumerate(order[:count])]
    pairs = [pair for _, pair in sorted(timed, key=lambda entry: entry[0])]
    result = []
    for start in range(0, len(pairs), 20 * BATCH):
        chunk = sorted(pairs[start : start + 20 * BATCH], key=lambda pair: len(pair["ids"]))
        parts = [chunk[i : i + BATCH] for i in range(0, len(chunk), BATCH)]
        result += chance.sample(parts, len(parts))
    return result


def padded(batch: list[Pair], field: str, padding: int = 0) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(pair[field]) for pair in batch], True, padding)


def run(model: MeaningModel, batch: list[Pair]) -> tuple[Tensor, Tensor]:
    ids = padded(batch, "ids")
    with torch.autocast("cpu", torch.bfloat16):
        return model(ids, padded(batch, "marks"), torch.where(ids[:, None, None, :] > 0, 0.0, -1e4).bfloat16())


def loss_of(batch: list[Pair], verdicts: Tensor, faults: Tensor) -> Tensor:
    labels = torch.tensor([[label or 0.0 for label in pair["labels"]] for pair in batch]).float()
    weights = torch.tensor([[float(label is not None) for label in pair["labels"]] for pair in batch])
    for i, pair in enumerate(batch):
        wrong, lost, meaning = (pair["labels"][k] for k in (WRONG, LOSS, MEANING))
        if meaning is None and (wrong is not None or lost):
            labels[i, MEANING] = IMPLIED_MEANING["wrong" if wrong else "lost" if lost else "faithful"]
            weights[i, MEANING] = IMPLIED_WEIGHT
    at_fault = padded(batch, "faults", -1)
    known = at_fault >= 0
    by_pair = F.binary_cross_entropy_with_logits(verdicts, labels, weights * VERDICT_WEIGHTS, reduction="sum")
    by_piece = F.binary_cross_entropy_with_logits(faults[known], at_fault[known].float(), reduction="sum")
    return (by_pair + 0.15 * by_piece) / len(batch)


@torch.no_grad()
def report(model: MeaningModel, sets: dict[str, list[Pair]]) -> str:
    def scored(name: str, column: int) -> tuple[list[float], Tensor]:
        pairs = sorted((p for p in sets[name] if p["labels"][column] is not None), key=lambda p: len(p["ids"]))
        scores = [run(model, pairs[i : i + BATCH])[0][:, column] for i in range(0, len(pairs), BATCH)]
        return [pair["labels"][column] for pair in pairs], torch.cat(scores).sigmoid()

    area, correlation = roc_auc_score(*scored("dev-slips", WRONG)), pearsonr(*scored("dev-csmd", MEANING))[0]
    return f"slips AUC {area:.3f}, csmd r {correlation:.3f}"


def main(work: Path) -> None:
    torch.manual_seed(0)
    sets = defaultdict(list)
    for pair in map(json.loads, (work / "examples.jsonl").open()):
        sets[pair["set"]].append(pair)
    schedule = batches(sets)
    print({name: len(pairs) for name, pairs in sets.items()}, f"{len(schedule)} steps", flush=True)
    model = MeaningModel().train()
    trainer = Trainer(model, work, len(schedule), body_rate=8e-5)
    started = time.time()
    for step in trainer.steps():
        loss = loss_of(schedule[step], *run(model, schedule[step]))
        trainer.learn(loss)
        if step % 20 == 19:
            print(f"step {step + 1}, loss {loss.item():.3f}, {time.time() - started:.0f} s", flush=True)
        if step % 400 == 399 or step == len(schedule) - 1:
            print(report(model, sets), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
