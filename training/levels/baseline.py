"""A baseline for the grade: support-vector regression on linguistic features.

Usage: baseline.py WORK_FOLDER CALIBRATION_JSON
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from examples import Example, load
from scipy.stats import pearsonr
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

BAND_EDGES = [3.5, 5.5, 8.5, 10.5]


def features(example: Example) -> list[float]:
    """Mean and spread of the word features and of sentence length, and the variety of the first hundred pieces."""
    text = example.versions[0]
    pieces = torch.cat([sentence.features for sentence in text])
    words = pieces[(pieces[:, 0] == 1) & (pieces[:, 1] == 0)]
    lengths = np.log([sentence.words for sentence in text])
    variety = len(set(torch.cat([sentence.ids for sentence in text])[:100].tolist()))
    return [
        *words.mean(0).tolist(),
        *words.std(0).tolist(),
        lengths.mean(),
        lengths.std(),
        len(words) / len(pieces),
        variety,
    ]


def agreement(misses: np.ndarray) -> str:
    return f"{np.mean(misses == 0):.0%} / {np.mean(abs(misses) <= 1):.0%}"


def main(work: Path, calibration: Path) -> None:
    examples = load(work / "examples.jsonl")
    slope, offset = json.loads(calibration.read_text())["link"]
    sets = [examples[key] for key in (("clear", "train"), ("clear", "dev"), ("commoncore", "train"))]
    (x, y), (dev_x, dev_y), (core_x, bands) = (([*map(features, s)], np.array([e.labels[0] for e in s])) for s in sets)
    model = make_pipeline(StandardScaler(), SVR(C=0.5)).fit(x, y)
    guesses, linked = ((slope * values + offset).round().clip(2, 13) for values in (model.predict(dev_x), dev_y))
    print(f"clear: r {pearsonr(model.predict(dev_x), dev_y)[0]:.3f}, linked grade {agreement(guesses - linked)}")
    core = model.predict(core_x)
    equated = (core - core.mean()) / core.std() * bands.std() + bands.mean()
    print(f"commoncore: band {agreement(np.digitize(equated, BAND_EDGES) - np.digitize(bands, BAND_EDGES))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
