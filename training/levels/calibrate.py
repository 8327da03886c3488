"""Fits what sits on the trained encoders, and writes calibration.json. Usage: calibrate.py WORK_FOLDER OUT_FOLDER"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from examples import Example, load, passages, predict
from network import GENRE, INFORMATIONAL, LITERARY, SENTENCE_LEVEL, TEXT_LEVEL, VECTOR, LevelModel
from scipy.optimize import minimize
from scipy.special import expit
from torch import Tensor, nn

from trainer import trained

GRADES = range(3, 13)
REFERENCES = 10
HALVED = 120
COVERAGE = 0.8
# The passage encoder's share in a text's difficulty, chosen on dev.
PASSAGE_SHARE = 0.8
# Texts of each genre that the comparator learns from and the references are drawn from. The two ends are favoured.
TEXTS = 600
GROUPS = {"literary": LITERARY, "informational": INFORMATIONAL}


def cefr_knots(sets: list[tuple[np.ndarray, np.ndarray]]) -> list[list[float]]:
    """Where one level turns into the next: an ordinal logistic fit in which each set counts equally."""

    def misfit(parameters: np.ndarray) -> float:
        cuts, scale = np.array([-99, *parameters[:5], 99]), parameters[5]
        chances = [expit((cuts[y + 1] - x) / scale) - expit((cuts[y] - x) / scale) for x, y in sets]
        # The floor keeps a few mislabelled texts from moving the cuts.
        return -sum(np.log(chance.clip(0) + 0.02).mean() for chance in chances)

    cuts = minimize(misfit, [0.5, 1.5, 2.5, 3.5, 4.5, 0.2], method="Nelder-Mead", options={"maxiter": 5000}).x[:5]
    return [[cut, level + 0.5] for level, cut in enumerate(cuts)]


def spread(misses: np.ndarray, words: np.ndarray, scatter: float) -> list[float]:
    """a and b, so that misses lie within the root of a + b / words as often as COVERAGE says.

    `scatter` is the variance that one word's worth of text adds, measured between the halves of whole texts.
    """
    b = 1.28**2 * scatter
    return [max(float(np.quantile(misses**2 - b / words, COVERAGE)), 0.01), b]


def train_comparator(vectors: Tensor, grades: Tensor) -> dict[str, Any]:
    """Learns which of two texts is harder from pairs one or two grades apart, in both orders."""
    hidden, output = nn.Linear(2 * vectors.shape[1], 8), nn.Linear(8, 1, bias=False)
    optimizer = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], 3e-3, weight_decay=0.5)
    apart = grades.round()[:, None] - grades.round()[None, :]
    pairs = ((apart == 1) | (apart == 2)).nonzero()
    for _ in range(1500):
        harder, easier = vectors[pairs[torch.randint(len(pairs), (512,))].T]
        first, second = (output(hidden(torch.cat(order, -1)).tanh()) for order in ((harder, easier), (easier, harder)))
        optimizer.zero_grad()
        nn.functional.softplus(second - first).mean().backward()
        optimizer.step()
    return {"hidden": torch.cat([hidden.weight, hidden.bias[:, None]], 1).tolist(), "output": output.weight[0].tolist()}


def references(texts: list[Example], vectors: Tensor, grades: Tensor, guesses: Tensor) -> list[dict[str, Any]]:
    """For each grade, texts spread evenly across it, on which the teachers and the model agree."""
    titles = [" ".join(text.about["title"].replace("_", " ").split()) for text in texts]
    chosen: list[dict[str, Any]] = []
    for grade in GRADES:
        for place in np.linspace(grade - 0.45, grade + 0.45, REFERENCES):
            taken = {reference["title"] for reference in chosen}
            order = ((grades - place).abs() + 2 * (guesses - place).abs()).argsort().tolist()
            i = next(i for i in order if titles[i] not in taken)
            chosen.append({"title": titles[i], "grade": grade, "vector": vectors[i].tolist()})
    return chosen


def main(work: Path, out: Path) -> None:
    torch.manual_seed(0)
    examples = load(work / "examples.jsonl")
    model, second = trained(LevelModel(), work), trained(LevelModel(), work / "passages")
    heads, passage_heads = (torch.cat([m.head_text.weight, m.head_text.bias[:, None]], 1) for m in (model, second))
    own, other = (1 - PASSAGE_SHARE) * heads, PASSAGE_SHARE * passage_heads
    blended = torch.cat([own[:, :-1], other[:, :-1], own[:, -1:] + other[:, -1:]], 1)

    def vectors_of(texts: list[Example], part: slice = slice(None)) -> Tensor:
        """Each text's sentence vector and then its passage vector."""
        versions = [text.versions[0][part] for text in texts]
        return torch.cat([predict(model, versions).vectors, predict(second, list(map(passages, versions))).vectors], 1)

    def difficulty(vectors: Tensor) -> Tensor:
        values = vectors @ blended[:, :-1].T + blended[:, -1]
        informational = second.head_text(vectors[:, VECTOR:])[:, GENRE] > 0
        return torch.where(informational, values[:, INFORMATIONAL], values[:, LITERARY])

    def level(vectors: Tensor) -> Tensor:
        return model.head_text(vectors[:, :VECTOR])[:, TEXT_LEVEL]

    def labels(texts: list[Example]) -> Tensor:
        return torch.tensor([text.labels[0] for text in texts])

    def words(texts: list[Example]) -> np.ndarray:
        return np.array([sum(sentence.words for sentence in text.versions[0]) for text in texts])

    # The link to the middle grades of the exemplars' bands. Matching the spreads overstates the ends of the scale and
    # regression flattens them, so the slope is the geometric mean of the two.
    exemplars = examples["commoncore", "train"]
    measured = difficulty(vectors_of(exemplars))
    agreement = torch.corrcoef(torch.stack([measured, labels(exemplars)]))[0, 1]
    slope = agreement.sqrt() * labels(exemplars).std() / measured.std()
    offset = labels(exemplars).mean() - slope * measured.mean()
    print(f"grade = {slope:.2f} x difficulty + {offset:.2f}")

    rated = [examples[name, "dev"] for name in ("cambridge", "cefr-texts", "tsar")]
    levels = [(level(vectors_of(texts)).numpy(), labels(texts).long().numpy()) for texts in rated]
    knots = cefr_knots(levels)
    raw, truth = (np.concatenate(column) for column in zip(*levels, strict=True))
    ends = [[2 * knots[0][0] - knots[1][0], -0.5], *knots, [2 * knots[-1][0] - knots[-2][0], 5.5]]
    scores = np.interp(raw, *np.array(ends).T)

    clear = [text for text in examples["clear", "dev"] if len(text.versions[0]) > 3]
    odd, even = (vectors_of(clear[:HALVED], slice(first, None, 2)) for first in (0, 1))
    guesses = slope * difficulty(vectors_of(clear)) + offset

    def scatter(gaps: Tensor) -> float:
        return float((gaps.numpy() ** 2 * words(clear[:HALVED]) / 4).mean())

    # A range holds the true level if it reaches that level's nearer edge.
    cefr_misses = (np.abs(scores - truth) - 0.5).clip(0)
    grade_misses = ((guesses - (slope * labels(clear) + offset).round()).abs() - 0.5).clip(0).numpy()
    # Only a quarter of the CEFR scatter is used. That share is a choice, not a measurement; `a` is fitted after it.
    spreads = {
        "cefr": spread(
            cefr_misses, np.concatenate([words(texts) for texts in rated]), scatter(level(odd) - level(even)) / 4
        ),
        "grade": spread(grade_misses, words(clear), scatter(slope * (difficulty(odd) - difficulty(even)))),
    }

    groups = {}
    for genre, row in GROUPS.items():
        texts = [text for text in examples["clear", "train"] if text.about["genre"] == genre]
        texts.sort(key=lambda text: text.labels[0])
        texts = [
            texts[round(i)]
            for i in np.unique(np.round((1 - np.cos(np.linspace(0, np.pi, TEXTS))) / 2 * (len(texts) - 1)))
        ]
        vectors, grades = vectors_of(texts), slope * labels(texts) + offset
        first_guess = slope * blended[row] + torch.cat([torch.zeros(2 * VECTOR), offset[None]])
        groups[genre] = {
            "firstGuess": first_guess.tolist(),
            "comparator": train_comparator(vectors, grades),
            "references": references(texts, vectors, grades, vectors @ first_guess[:-1] + first_guess[-1]),
        }

    calibration = {
        "version": hashlib.sha256(b"".join(path.read_bytes() for path in sorted(out.glob("*.onnx")))).hexdigest()[:12],
        "sentence": heads[SENTENCE_LEVEL].tolist(),
        "text": heads[TEXT_LEVEL].tolist(),
        "cefrKnots": knots,
        "genre": passage_heads[GENRE].tolist(),
        "link": [float(slope), float(offset)],
        "groups": groups,
        "spread": spreads,
    }
    rounded = json.loads(json.dumps(calibration), parse_float=lambda number: round(float(number), 4))
    (out / "calibration.json").write_text(json.dumps(rounded, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
