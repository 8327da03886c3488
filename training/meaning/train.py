"""Trains the meaning model. Usage: train.py WORK_FOLDER"""

import sys
import time
from pathlib import Path

import torch
from network import FIRST_STAGE, LOSS, MEANING, WRONG, MeaningModel
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional as F

from schedule import Example, batches, padded, read_sets
from trainer import Trainer

BATCH = 24
# How many times each set is seen in each stage. The run ends mostly on real rewrites, which are the fewest.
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
]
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


def main(work: Path) -> None:
    torch.manual_seed(0)
    sets = read_sets(work)
    first, second = (batches(sets, passes, BATCH) for passes in STAGES)
    schedule = first + second
    print({name: len(pairs) for name, pairs in sets.items()}, f"{len(schedule)} steps", flush=True)
    model = MeaningModel().train()
    trainer = Trainer(model, work, len(schedule), body_rate=1.2e-4)
    started = time.time()
    for step in trainer.steps():
        if step == len(first):
            (work / FIRST_STAGE).mkdir(exist_ok=True)
            torch.save({"average": trainer.average.state_dict()}, work / FIRST_STAGE / "checkpoint.pt")
        loss = loss_of(schedule[step], *run(model, schedule[step]))
        trainer.learn(loss)
        if step % 20 == 19:
            print(f"step {step + 1}, loss {loss.item():.3f}, {time.time() - started:.0f} s", flush=True)
        if step % 400 == 399 or step == len(schedule) - 1:
            print(report(model, sets), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
