"""What enters a model's linear layers, which decides how their products are quantised."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn


@dataclass
class Range:
    """By channel."""

    mean: Tensor
    least: Tensor
    greatest: Tensor


@torch.no_grad()
def measure_ranges(model: Any, rows: list[list[int]]) -> dict[nn.Module, Range]:
    seen: dict[nn.Module, list[Tensor]] = {each: [] for each in model.modules() if isinstance(each, nn.Linear)}

    def note(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        states = inputs[0].flatten(0, -2)
        seen[linear].append(torch.stack([states.mean(0), states.amin(0), states.amax(0)]))

    hooks = [linear.register_forward_pre_hook(note) for linear in seen]
    for row in rows:
        model(input_ids=torch.tensor([row]))
    for hook in hooks:
        hook.remove()
    summaries = {linear: torch.stack(each, 1) for linear, each in seen.items()}
    return {linear: Range(mean.mean(0), least.amin(0), most.amax(0)) for linear, (mean, least, most) in summaries.items()}
