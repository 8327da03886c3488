"""Trains the meaning model. Usage: train.py WORK_FOLDER"""

import sys
import time
from pathlib import Path

import torch
from network import LOSS, MEANING, WRONG, MeaningModel
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional as F

from schedule import Example, batches, padded, read_sets
from trainer import Trainer

BATCH = 24
# How many times each set is seen in each stage: written faults, then a language model's, then the built-in rewriter's.
STAGES = [
    {
        "written-faithful": 2.0,
        "written-wrong": 2.0,
        "sampled": 4.0,
        "ladder": 1.0,
        "corrupted": 0.7,
        "shortened": 0.7,
        "csmd": 4.0,
        "tsar": 3.0,
    },
    {
        "labelled": 2.2,
        "drafted": 2.5,
        "sampled": 1.3,
        "rated": 1.3,
        "csmd": 2.5,
        "plain": 0.35,
        "onestop": 0.4,
        "written-faithful": 0.3,
        "written-wrong": 0.55,
        "ladder": 0.2,
        "corrupted": 0.3,
        "shortened": 0.3,
        "tsar": 2.0,
    },
    {
        "drafted": 2.0,
        "labelled": 0.7,
        "sampled": 0.8,
        "csmd": 0.8,
        "plain": 0.04,
        "written-faithful": 0.08,
        "written-wrong": 0.1,
        "corrupted": 0.1,
        "tsar": 1.0,
    },
]
RATES = [8e-5, 5e-5, 6e-5]
VERDICT_WEIGHTS = torch.tensor([1.0, 0.5, 2.0, 0.2])
# Only csmd and `rated` have rated meaning. Elsewhere these stand in, lightly,
# so that a free but faithful rewrite beats a close but wrong one.
IMPLIED_MEANING = {"wrong": 0.35, "lost": 0.55, "faithful": 0.9}
IMPLIED_WEIGHT = 0.08


def run(model: MeaningModel, batch: list[Example]) -> tuple[Tensor, Tensor]:
    ids = padded(batch, "ids")
    with torch.autocast("cpu", torch.bfloat16):
        return model(ids, padded(batch, "marks"), torch.where(ids[:, None, None, :] > 0, 0.0, -1e4).bfloat16())


def loss_of(batch: list[Example], verdicts: Tensor, faults: Tensor) -> Tensor:
    labels = torch.tensor([[label or 0.0 for label in pair["labels"]] for pair in batch]).float()
    weights = torch.tensor([[float(label is not None) for label in pair["labels"]] for pair in batch])
    for i, pair in enumerate(batch):
        wrong, lost, meaning = (pair["labels"][k] for k in (WRONG, LOSS, MEANING))
        if meaning is None and (wrong in (0, 1) or lost):
            labels[i, MEANING] = IMPLIED_MEANING["wrong" if wrong else "lost" if lost else "faithful"]
            weights[i, MEANING] = IMPLIED_WEIGHT
    at_fault = padded(batch, "faults", -1)
    known = at_fault >= 0
    by_pair = F.binary_cross_entropy_with_logits(verdicts, labels, weights * VERDICT_WEIGHTS, reduction="sum")
    by_piece = F.binary_cross_entropy_with_logits(faults[known], at_fault[known].float(), reduction="sum")
    return (by_pair + 0.15 * by_piece) / len(batch)


@torch.no_grad()
def report(model: MeaningModel, sets: dict[str, list[Example]]) -> str:
    def scored(name: str, column: int) -> tuple[list[float], Tensor]:
        known = (p for p in sets[name] if p["labels"][column] in (0, 1) or column == MEANING)
        pairs = sorted(known, key=lambda p: len(p["ids"]))
        scores = [run(model, pairs[i : i + BATCH])[0][:, column] for i in range(0, len(pairs), BATCH)]
        return [pair["labels"][column] for pair in pairs], torch.cat(scores).sigmoid()

    names = ("dev-slips", "dev-labelled", "dev-drafted")
    areas = [f"{name} AUC {roc_auc_score(*scored(name, WRONG)):.3f}" for name in names]
    return ", ".join([*areas, f"csmd r {pearsonr(*scored('dev-csmd', MEANING))[0]:.3f}"])


def train(model: MeaningModel, sets: dict[str, list[Example]], stage: int, work: Path) -> None:
    work.mkdir(exist_ok=True)
    schedule = batches(sets, STAGES[stage], BATCH)
    trainer = Trainer(model, work, len(schedule), body_rate=RATES[stage])
    started = time.time()
    for step in trainer.steps():
        loss = loss_of(schedule[step], *run(model, schedule[step]))
        trainer.learn(loss)
        if step % 20 == 19:
            print(f"step {step + 1} of {len(schedule)}, loss {loss.item():.3f}, {time.time() - started:.0f} s")
    print(report(model, sets))


def main(work: Path) -> None:
    torch.manual_seed(0)
    sets, model = read_sets(work), MeaningModel().train()
    for stage in range(len(STAGES)):
        train(model, sets, stage, work / f"stage-{stage}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
