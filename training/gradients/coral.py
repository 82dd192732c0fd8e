"""A cross-encoder with a CORAL head: P(Y >= k) = sigmoid(z + b_k), where z is its logit plus weighted signals."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .encoder import padded
from .slim import load_classifier

GRADES = 5


@dataclass
class Example:
    ids: list[int]
    signals: list[float]
    grade: int
    fold: int | None
    # The output of the frozen layers, once it is cached.
    hidden: Tensor | None = None


class Head(nn.Module):
    def __init__(self, signals: int) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(()))
        self.signals = nn.Parameter(torch.zeros(signals))
        self.biases = nn.Parameter(torch.linspace(2, -4, GRADES - 1))

    def forward(self, logits: Tensor, signals: Tensor) -> Tensor:
        """The logits of the four thresholds. A head without signals ignores those it is given."""
        z = self.scale * logits + (signals[:, : len(self.signals)] * self.signals).sum(1)
        return z[:, None] + self.biases

    def fit(self, logits: Tensor, examples: list[Example], class_weights: Tensor) -> None:
        """The best head for a transformer that stays as it is."""
        signals, grades = targets(examples, self.scale.device)
        optimizer = torch.optim.LBFGS(self.parameters(), max_iter=200, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            value = coral_loss(self(logits, signals), grades, class_weights)
            value = value + (0.3 * self.signals.square().sum() + 0.03 * self.biases.square().sum()) / len(examples)
            value.backward()
            return value

        optimizer.step(loss)


class CrossEncoder(nn.Module):
    def __init__(self, folder: Path, signals: int) -> None:
        super().__init__()
        self.transformer: Any = load_classifier(folder)
        self.head = Head(signals)

    def logits(self, examples: list[Example]) -> Tensor:
        device = self.head.scale.device
        ids, mask = padded([each.ids for each in examples], self.transformer.config.pad_token_id)
        cached = [each.hidden for each in examples if each.hidden is not None]
        if cached:
            inputs = {"inputs_embeds": nn.utils.rnn.pad_sequence(cached, batch_first=True).to(device).float()}
        else:
            inputs = {"input_ids": ids.to(device)}
        logits: Tensor = self.transformer(**inputs, attention_mask=mask.to(device)).logits
        return logits[:, 0].float()

    def forward(self, examples: list[Example]) -> Tensor:
        thresholds: Tensor = self.head(self.logits(examples), targets(examples, self.head.scale.device)[0])
        return thresholds

    @torch.no_grad()
    def absorb_scale(self) -> None:
        """Moves the head's scale into the transformer's last layer, whose output is then its share of z."""
        last = [module for module in self.transformer.modules() if isinstance(module, nn.Linear)][-1]
        last.weight.mul_(self.head.scale)
        last.bias.mul_(self.head.scale)
        self.head.scale.fill_(1)


def targets(examples: list[Example], device: torch.device) -> tuple[Tensor, Tensor]:
    signals = torch.tensor([each.signals for each in examples], dtype=torch.float32, device=device)
    return signals, torch.tensor([each.grade for each in examples], device=device)


def coral_loss(thresholds: Tensor, grades: Tensor, class_weights: Tensor) -> Tensor:
    reached = grades[:, None] >= torch.arange(1, GRADES, device=grades.device)
    losses = functional.binary_cross_entropy_with_logits(thresholds, reached.float(), reduction="none").sum(1)
    return (losses * class_weights.to(grades.device)[grades]).mean()


def class_weights(examples: list[Example], balanced: bool) -> Tensor:
    """All ones, or by the root of each grade's rarity with a mean of one over the examples."""
    counts = torch.bincount(torch.tensor([each.grade for each in examples]), minlength=GRADES).clamp(min=1).float()
    weights = counts**-0.5 if balanced else torch.ones(GRADES)
    return weights * counts.sum() / (weights * counts).sum()
