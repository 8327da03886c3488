"""Fits the weights in src/core/controlled/depth.ts on half of the sentences, and tests them on the rest.

Needs spaCy and its en_core_web_sm model. Usage: depth.py SENTENCES_JSONL
"""

import json
import sys
from pathlib import Path

import numpy as np
import spacy

if __name__ == "__main__":
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    parsed = spacy.load("en_core_web_sm", disable=["ner", "lemmatizer"]).pipe(row["text"] for row in rows)
    depths = np.array([1 + max(len(list(token.ancestors)) for token in doc) for doc in parsed])
    features, half = np.array([row["features"] for row in rows]), len(rows) // 2
    weights = np.linalg.lstsq(features[:half], depths[:half], rcond=None)[0].round(2)
    r = np.corrcoef(features[half:] @ weights, depths[half:])[0, 1]
    print(f"weights {weights.tolist()}, Pearson r {r:.3f} on {len(rows) - half} sentences")
