"""Removes the heads and neurons that the logit misses least, and refits the rest to stand in for them.

This is the optimal brain surgeon with a Kronecker-factored curvature: one factor from what enters a block's last
matrix, one from the logit's gradient at what leaves it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn

from .job import read_job, read_lines
from .slim import adopt, is_slim, load_classifier

DAMPING = 0.01
# Neurons go in groups that suit the CPU's vector width. A head takes as long as four groups of its own width.
NEURON_GROUP = 64
HEAD_COST = 4


@dataclass
class Cut:
    """A block after some removals: the units that stay, its refitted last matrix with the bias, and the loss."""

    kept: Tensor
    matrix: Tensor
    loss: float


class Block:
    """A layer's attention or its feed-forward part. `unit` columns of `last` go together, `step` units at a time."""

    def __init__(self, firsts: list[nn.Linear], last: nn.Linear, unit: int, step: int, cost: int) -> None:
        self.firsts, self.last, self.unit, self.step, self.cost = firsts, last, unit, step, cost
        self.entering = torch.zeros(last.weight.shape[1] + 1, last.weight.shape[1] + 1)
        self.leaving = torch.zeros(len(last.weight), len(last.weight))
        last.register_forward_hook(self.observe)

    def observe(self, _: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        def record(gradients: Tensor) -> None:
            gradient, states = gradients[0], inputs[0][0].detach()
            weighted = nn.functional.pad(states, (0, 1), value=1) * gradient.norm(dim=1, keepdim=True)
            self.entering += weighted.T @ weighted
            self.leaving += gradient.T @ gradient

        output.register_hook(record)

    def cuts(self) -> Iterator[Cut]:
        """From the whole block down to its last step."""
        matrix = torch.cat([self.last.weight, self.last.bias[:, None]], 1).double()
        entering, leaving = self.entering.double(), self.leaving.double() / self.leaving.trace()
        inverse = torch.linalg.inv(entering + DAMPING * entering.diag().mean() * torch.eye(len(entering)))
        kept, loss = torch.arange(len(entering) - 1), 0.0
        yield Cut(kept, matrix.float(), loss)
        while len(kept) > self.step * self.unit:
            units = torch.arange(len(kept)).view(-1, self.unit)
            weighted = leaving @ matrix
            gone = units[losses(matrix, weighted, inverse, units).argsort()[: self.step]].flatten()
            loss += losses(matrix, weighted, inverse, gone[None]).item()
            stays = torch.ones(len(inverse), dtype=torch.bool).index_fill(0, gone, False)
            stand_ins = torch.linalg.solve(inverse[gone][:, gone], inverse[gone][:, stays])
            matrix = matrix[:, stays] - matrix[:, gone] @ stand_ins
            inverse = inverse[stays][:, stays] - inverse[stays][:, gone] @ stand_ins
            kept = kept[stays[:-1]]
            yield Cut(kept, matrix.float(), loss)

    def apply(self, cut: Cut) -> None:
        for first in self.firsts:
            adopt(first, {"weight": first.weight[cut.kept], "bias": first.bias[cut.kept]})
        adopt(self.last, {"weight": cut.matrix[:, :-1], "bias": cut.matrix[:, -1]})


def losses(matrix: Tensor, weighted: Tensor, inverse: Tensor, groups: Tensor) -> Tensor:
    """What the logit's squared error grows by without each group of columns, once the others are refitted."""
    products = torch.einsum("ogi,ogj->gij", matrix[:, groups], weighted[:, groups])
    solved = torch.linalg.solve(inverse[groups[:, :, None], groups[:, None, :]], products)
    return torch.einsum("gii->g", solved)


def blocks_of(model: Any) -> Iterator[Block]:
    """The top layer stays whole: it finishes one token only, and so costs little."""
    for layer in model.base_model.encoder.layer[:-1]:
        heads = layer.attention.self
        size = heads.attention_head_size
        yield Block([heads.query, heads.key, heads.value], layer.attention.output.dense, size, 1, HEAD_COST * size)
        group = min(NEURON_GROUP, len(layer.intermediate.dense.weight) // 4)
        yield Block([layer.intermediate.dense], layer.output.dense, 1, group, group)


def choose(blocks: list[Block], share: float) -> list[Cut]:
    """Takes the step that loses least for the time it saves, until `share` of the time is left."""
    paths = [list(block.cuts()) for block in blocks]
    prices = [
        [(after.loss - before.loss) / block.cost for before, after in pairwise(path)] + [float("inf")]
        for block, path in zip(blocks, paths, strict=True)
    ]
    taken = [0] * len(blocks)
    surplus = (1 - share) * sum(block.cost * len(path) for block, path in zip(blocks, paths, strict=True))
    while surplus > 0:
        price, index = min((prices[index][steps], index) for index, steps in enumerate(taken))
        if price == float("inf"):
            break
        taken[index] += 1
        surplus -= blocks[index].cost
    return [path[steps] for path, steps in zip(paths, taken, strict=True)]


def main() -> None:
    job, folder = read_job()
    model = load_classifier(folder / job["from"]).requires_grad_(False)
    if not is_slim(model.config):
        raise SystemExit(f"A model of the type {model.config.model_type} cannot be pruned.")
    blocks = list(blocks_of(model))
    model.base_model.embeddings.LayerNorm.requires_grad_(True)
    for example in read_lines(folder / "pruned.jsonl"):
        model(input_ids=torch.tensor([example["ids"]])).logits.backward()
    for block, cut in zip(blocks, choose(blocks, job["share"]), strict=True):
        block.apply(cut)
    for name, own in (("heads", blocks[::2]), ("neurons", blocks[1::2])):
        print(f"{name} below the top layer:", *(block.last.weight.shape[1] // block.unit for block in own))
    model.save_pretrained(folder / "pruned")


if __name__ == "__main__":
    main()
