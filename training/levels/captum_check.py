"""Writes Captum's Integrated Gradients for the shipped phrase head, which a test holds the app's against.

Usage: captum_check.py WORK_FOLDER FIXTURE_JSON.
"""

import json
import sys
from functools import partial
from pathlib import Path

import torch
from captum.attr import IntegratedGradients
from examples import load
from export import phrase_score
from network import LevelModel

from trainer import trained

if __name__ == "__main__":
    work = Path(sys.argv[1])
    model = trained(LevelModel(), work)
    cases = []
    for example in load(work / "examples.jsonl")["own", "check"]:
        sentence = example.versions[0][0]
        padding = torch.cat([sentence.ids[:1], 0 * sentence.ids[1:-1], sentence.ids[-1:]])
        inputs, baseline = model.embed(sentence.ids, sentence.features), model.embed(padding, 0 * sentence.features)
        attributions = IntegratedGradients(partial(phrase_score, model)).attribute(
            inputs[None], baseline[None], n_steps=100
        )
        cases.append(
            {"text": example.about["text"], "attributions": [round(a, 4) for a in attributions[0].sum(-1).tolist()]}
        )
    Path(sys.argv[2]).write_text(json.dumps(cases))
