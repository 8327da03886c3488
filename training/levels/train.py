"""Trains the level model on all the sets together. Usage: train.py WORK_FOLDER"""

import random
import sys
import time
from pathlib import Path

import torch
from examples import UNLABELLED, Example, Outputs, Sentence, load, predict, run
from network import (
    ANY_READER,
    COMPLEXITY,
    GENRE,
    HARD_SHARE,
    IN_CONTEXT,
    INFORMATIONAL,
    LISTED_LEVEL,
    LITERARY,
    SENTENCE_LEVEL,
    TEXT_LEVEL,
    LevelModel,
)
from scipy.stats import pearsonr
from sklearn.metrics import average_precision_score
from torch import Tensor
from torch.nn import functional as F

from trainer import Trainer

STEPS = 1500
# Examples of each set in a step, on average. commoncore is left out: it links the grades afterwards.
MIX = {
    "clear": 8,
    "cefr-sp": 16,
    "readmepp": 5,
    "cambridge": 1.3,
    "cefr-texts": 2.2,
    "ladder": 0.8,
    "onestop": 0.7,
    "tsar": 0.25,
    "cwi": 5,
    "lcp": 2,
}
# How far a label may be missed at no cost, and its weight. ladder's levels are intended, not rated.
TEXT_SETS = {"cambridge": (0.1, 1.5), "cefr-texts": (0.1, 1.0), "ladder": (0.3, 0.7), "tsar": (0.1, 1.5)}
ORDER_MARGINS = {"ladder": 0.5, "tsar": 0.4, "onestop": 0.15}
SENTENCE_SETS = ("cefr-sp", "readmepp")


def piece(text: list[Sentence], chance: random.Random, fewest: int = 80, most: int = 200) -> list[Sentence]:
    """A run of sentences with about `fewest` to `most` words."""
    goal, start = chance.randint(fewest, most), chance.randrange(len(text))
    run_on = text[start:] + text[:start]
    while sum(sentence.words for sentence in run_on[:-1]) >= goal:
        run_on.pop()
    return run_on


def batch_at(step: int, sets: dict[str, list[Example]]) -> tuple[list[Example], list[list[Sentence]]]:
    """A function of the step alone. Each set is dealt out in a fresh order on each pass through it."""
    examples = []
    for name, rate in MIX.items():
        for i in range(int(step * rate), int((step + 1) * rate)):
            turn, place = divmod(i, len(sets[name]))
            examples.append(random.Random(f"{name}{turn}").sample(sets[name], len(sets[name]))[place])
    chance = random.Random(step)
    long = ("cambridge", "cefr-texts")
    return examples, [piece(text, chance) if e.set in long else text for e in examples for text in e.versions]


def difficulty(values: Tensor) -> Tensor:
    informational = values[..., GENRE].detach().sigmoid()
    return values[..., LITERARY] * (1 - informational) + values[..., INFORMATIONAL] * informational


def rating_loss(example: Example, values: Tensor) -> Tensor:
    """For a text of `clear`: its difficulty by both genres' heads, its own above all, and its genre."""
    informational = example.about["genre"] == "informational"
    own, other = (INFORMATIONAL, LITERARY) if informational else (LITERARY, INFORMATIONAL)
    genre = F.binary_cross_entropy_with_logits(values[GENRE], torch.tensor(float(informational)))
    return 1.5 * (values[own] - example.labels[0]) ** 2 + 0.5 * (values[other] - example.labels[0]) ** 2 + 0.3 * genre


def example_loss(example: Example, values: Tensor, phrase_scores: Tensor) -> Tensor:
    """`values` has the text head's outputs for each version."""
    label = example.labels[0]
    loss = 0.15 * ((phrase_scores - values[:, SENTENCE_LEVEL].detach()) ** 2).mean()
    if example.set == "clear":
        return loss + rating_loss(example, values[0])
    if example.set in SENTENCE_SETS:
        return loss + 0.8 * (values[0, SENTENCE_LEVEL] - label) ** 2 + 0.2 * (phrase_scores[0] - label) ** 2
    levels = values[:, TEXT_LEVEL]
    if example.set in TEXT_SETS:
        slack, weight = TEXT_SETS[example.set]
        labels = torch.tensor(example.labels)
        misses = ((levels - labels).abs() - slack).relu()[labels != UNLABELLED]
        loss = loss + 2 * weight * F.huber_loss(misses, torch.zeros_like(misses), delta=0.7)
    if example.set in ORDER_MARGINS:
        scales = torch.stack([levels, difficulty(values), values[:, SENTENCE_LEVEL]])
        shortfall = (ORDER_MARGINS[example.set] * torch.tensor([[1], [0.4], [0.4]]) - scales.diff()).relu()
        loss = loss + 0.5 * shortfall.sum()
    return loss


def word_loss(outputs: Outputs) -> Tensor:
    def known(column: int, output: int) -> tuple[Tensor, Tensor]:
        rows = outputs.word_labels[:, column] != UNLABELLED
        return outputs.words[rows, output], outputs.word_labels[rows, column]

    logits, shares = known(HARD_SHARE, ANY_READER)
    ratings, rated = known(IN_CONTEXT, IN_CONTEXT)
    return (
        3 * F.mse_loss(*known(LISTED_LEVEL, LISTED_LEVEL))
        + F.mse_loss(*known(COMPLEXITY, COMPLEXITY))
        + 0.12 * F.binary_cross_entropy_with_logits(*known(HARD_SHARE, HARD_SHARE), reduction="sum")
        + 0.08 * F.binary_cross_entropy_with_logits(logits, (shares > 0).float(), reduction="sum")
        + F.binary_cross_entropy_with_logits(ratings, rated, reduction="sum")
    )


def report(model: LevelModel, dev: dict[str, list[Example]]) -> str:
    figures = {}
    for name in ("clear", *SENTENCE_SETS, "cambridge", "cefr-texts"):
        values = model.head_text(predict(model, [e.versions[0] for e in dev[name]]).vectors).detach()
        column = SENTENCE_LEVEL if name in SENTENCE_SETS else TEXT_LEVEL
        scores = difficulty(values) if name == "clear" else values[:, column]
        figures[name] = pearsonr(scores, [e.labels[0] for e in dev[name]])[0]
    words = predict(model, [e.versions[0] for e in dev["cwi"]])
    rated = words.word_labels[:, HARD_SHARE] != UNLABELLED
    figures["cwi"] = average_precision_score(words.word_labels[rated, HARD_SHARE] > 0, words.words[rated, ANY_READER])
    return ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())


def main(work: Path) -> None:
    torch.manual_seed(0)
    examples = load(work / "examples.jsonl")
    train, dev = ({name: rows for (name, s), rows in examples.items() if s == split} for split in ("train", "dev"))
    model = LevelModel()
    trainer = Trainer(model, work, STEPS, body_rate=1.2e-4)
    started = time.time()
    for step in trainer.steps():
        batch, texts = batch_at(step, train)
        outputs = run(model, texts)
        sizes = [len(example.versions) for example in batch]
        parts = zip(
            batch, model.head_text(outputs.vectors).split(sizes), outputs.phrase_scores.split(sizes), strict=True
        )
        loss = (sum(example_loss(*part) for part in parts) + word_loss(outputs)) / len(batch)
        trainer.learn(loss)
        if step % 20 == 19:
            print(f"step {step + 1}, loss {loss.item():.3f}, {time.time() - started:.0f} s", flush=True)
        if step % 500 == 499:
            print(report(model, dev), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
