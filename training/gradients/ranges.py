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
    return {
        linear: Range(mean.mean(0), least.amin(0), most.amax(0)) for linear, (mean, least, most) in summaries.items()
    }


@torch.no_grad()
def centre(model: Any, ranges: dict[nn.Module, Range]) -> None:
    """Moves the ranges that enter a RoBERTa's layers to around zero. Its biases change, and its logit does not."""

    def shift(source: Any, readers: list[nn.Linear]) -> Tensor:
        entering = ranges[readers[0]]
        middle = (entering.least + entering.greatest) / 2
        source.bias -= middle
        for reader in readers:
            reader.bias.add_(reader.weight @ middle)
            ranges[reader] = Range(entering.mean - middle, entering.least - middle, entering.greatest - middle)
        return middle

    norm = model.base_model.embeddings.LayerNorm
    for layer in model.base_model.encoder.layer:
        heads, attention, output = layer.attention.self, layer.attention.output, layer.output
        # A normalised state is also the residual, so the bias that is added to that gives the middle back.
        attention.dense.bias.add_(shift(norm, [heads.query, heads.key, heads.value]))
        shift(heads.value, [attention.dense])
        output.dense.bias.add_(shift(attention.LayerNorm, [layer.intermediate.dense]))
        norm = output.LayerNorm
