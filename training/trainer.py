"""The part of a training loop that both models share. A stopped run goes on from its last checkpoint."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

Model = TypeVar("Model", bound=nn.Module)

HEAD_RATE = 1e-3
WARM_UP = 0.04


class Trainer:
    """Parameters whose names start with `head_` are new, and learn faster than the pretrained ones."""

    def __init__(self, model: nn.Module, work: Path, total: int, body_rate: float) -> None:
        named = [(name.startswith("head_"), p) for name, p in model.named_parameters() if p.requires_grad]
        body, heads = ([p for is_head, p in named if is_head == wanted] for wanted in (False, True))
        self.model, self.total, self.path = model, total, work / "checkpoint.pt"
        self.optimizer = torch.optim.AdamW(
            [{"params": body, "peak": body_rate}, {"params": heads, "peak": HEAD_RATE}], fused=True
        )
        self.average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.98))

    def steps(self) -> Iterator[int]:
        parts: dict[str, nn.Module | torch.optim.Optimizer] = {
            "model": self.model,
            "optimizer": self.optimizer,
            "average": self.average,
        }
        saved = torch.load(self.path) if self.path.exists() else {"step": 0}
        for name in parts.keys() & saved.keys():
            parts[name].load_state_dict(saved.pop(name))
        for step in range(saved["step"], self.total):
            for group in self.optimizer.param_groups:
                group["lr"] = group["peak"] * min((step / self.total + 1e-3) / WARM_UP, 1 - step / self.total)
            yield step
            done = step + 1
            if done % 5 == 0:
                self.average.update_parameters(self.model)
            if done % 100 == 0 or done == self.total:
                torch.save(
                    {"step": done} | {name: part.state_dict() for name, part in parts.items()},
                    self.path.with_suffix(".part"),
                )
                self.path.with_suffix(".part").replace(self.path)

    def learn(self, loss: Tensor) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        self.optimizer.step()
        self.optimizer.zero_grad()


def trained(model: Model, work: Path) -> Model:
    """`model`, frozen, with the running average of the weights at the last checkpoint."""
    average = torch.load(work / "checkpoint.pt", mmap=True)["average"]
    model.load_state_dict(
        {name.removeprefix("module."): value for name, value in average.items() if name != "n_averaged"}
    )
    return model.requires_grad_(False).eval()
