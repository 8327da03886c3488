"""Loads what prepare.ts wrote, and runs the model on it."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from network import FEATURES, POSITIONS, LevelModel
from torch import Tensor

UNLABELLED = -1.0
ROW = 64
PASSAGE_WORDS = 210


@dataclass
class Sentence:
    ids: Tensor
    features: Tensor
    labels: Tensor
    words: int


@dataclass
class Example:
    set: str
    versions: list[list[Sentence]]
    labels: list[float]
    about: dict[str, Any]


@dataclass
class Outputs:
    """The model's outputs for a list of texts."""

    vectors: Tensor
    phrase_scores: Tensor
    words: Tensor
    word_labels: Tensor


def load(path: Path) -> dict[tuple[str, str], list[Example]]:
    """Examples by set and split."""
    examples = defaultdict(list)
    for line in path.open():
        row = json.loads(line)
        versions = [
            [
                Sentence(torch.tensor(s["ids"]), torch.tensor(s["features"]), torch.tensor(s["labels"]), s["words"])
                for s in version
            ]
            for version in row.pop("versions")
        ]
        if all(versions):
            examples[row["set"], row["split"]].append(Example(row["set"], versions, row["labels"], row))
    return examples


def passages(text: list[Sentence]) -> list[Sentence]:
    """Joins sentences into passages of about even length, as `passagesToGrade` does in the app."""
    total = sum(sentence.words for sentence in text)
    aim = total / math.ceil(total / PASSAGE_WORDS)
    groups: list[list[Sentence]] = [[]]
    for sentence in text:
        if sum(part.words for part in groups[-1]) >= aim:
            groups.append([])
        groups[-1].append(sentence)

    def joined(parts: list[Tensor]) -> Tensor:
        return torch.cat([parts[0][:1], torch.cat([part[1:-1] for part in parts])[: POSITIONS - 2], parts[0][-1:]])

    return [
        Sentence(
            joined([s.ids for s in g]),
            joined([s.features for s in g]),
            joined([s.labels for s in g]),
            sum(s.words for s in g),
        )
        for g in groups
    ]


def pack(sentences: list[Sentence]) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    """Fills rows with whole sentences, so that almost nothing is padding. `owners` is -1 where there is none."""
    lengths = [len(sentence.ids) for sentence in sentences]
    width = max(ROW, *lengths)
    used: list[int] = []
    places = {}
    for i in sorted(range(len(sentences)), key=lambda i: -lengths[i]):
        row = next((r for r, filled in enumerate(used) if filled + lengths[i] <= width), len(used))
        if row == len(used):
            used.append(0)
        places[i] = row, slice(used[row], used[row] + lengths[i])
        used[row] += lengths[i]
    shape = len(used), width
    ids, positions = torch.zeros(shape, dtype=torch.long), torch.zeros(shape, dtype=torch.long)
    features, labels = torch.zeros(*shape, FEATURES), torch.full((*shape, 4), UNLABELLED)
    owners = torch.full(shape, -1)
    for i, place in places.items():
        ids[place], features[place], labels[place] = sentences[i].ids, sentences[i].features, sentences[i].labels
        positions[place], owners[place] = torch.arange(lengths[i]), i
    return ids, features, positions, owners, labels


def run(model: LevelModel, texts: list[list[Sentence]]) -> Outputs:
    """Each sentence attends to itself alone. A text's vector is the mean of its sentences', weighted by words."""
    sentences = [sentence for text in texts for sentence in text]
    ids, features, positions, owners, labels = pack(sentences)
    mask = torch.where(owners[:, None, :, None] == owners[:, None, None, :], 0.0, -1e4).bfloat16()
    real = owners >= 0
    embeddings = model.embed(ids, features)
    with torch.autocast("cpu", torch.bfloat16):
        states = model.states(embeddings, features, positions, mask)[real]
    lengths = torch.tensor([[float(len(sentence.ids))] for sentence in sentences])
    means = torch.zeros(len(sentences), states.shape[-1]).index_add(0, owners[real], states) / lengths
    weights = torch.block_diag(*(torch.tensor([[float(max(s.words, 1)) for s in text]]) for text in texts))
    weights = weights / weights.sum(1, keepdim=True)
    labelled = (labels[real] != UNLABELLED).any(-1)
    return Outputs(
        weights @ model.vector(means, lengths),
        weights @ model.phrase_score(means, lengths),
        model.head_words(states[labelled]),
        labels[real][labelled],
    )


@torch.no_grad()
def predict(model: LevelModel, texts: list[list[Sentence]]) -> Outputs:
    step = max(1, 100 * len(texts) // sum(map(len, texts)))
    parts = [run(model, texts[i : i + step]) for i in range(0, len(texts), step)]
    return Outputs(*(torch.cat([getattr(part, field) for part in parts]) for field in Outputs.__annotations__))
