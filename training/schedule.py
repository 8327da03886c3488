"""The order in which a run sees its examples. It is the same each time, so that a run can be resumed."""

import json
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

Example = dict[str, Any]


def read_sets(work: Path) -> dict[str, list[Example]]:
    sets = defaultdict(list)
    for example in map(json.loads, (work / "examples.jsonl").open()):
        sets[example["set"]].append(example)
    return sets


def batches(sets: dict[str, list[Example]], passes: dict[str, float], size: int) -> list[list[Example]]:
    """Each set is spread evenly over the run, `passes` times over. A batch holds examples of like length."""
    chance = random.Random(0)
    timed = []
    for name, times in passes.items():
        order = [example for _ in range(int(times) + 1) for example in chance.sample(sets[name], len(sets[name]))]
        count = int(times * len(sets[name]))
        timed += [(i / count, example) for i, example in enumerate(order[:count])]
    examples = [example for _, example in sorted(timed, key=lambda entry: entry[0])]
    result = []
    for start in range(0, len(examples), 20 * size):
        chunk = sorted(examples[start : start + 20 * size], key=lambda example: len(example["ids"]))
        parts = [chunk[i : i + size] for i in range(0, len(chunk), size)]
        result += chance.sample(parts, len(parts))
    return result


def padded(batch: list[Example], field: str, padding: int = 0) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(example[field]) for example in batch], True, padding)
