"""What the library teaches an embedder: batches of texts that belong together, and held-out probes."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..job import read_lines
from .students import Student, Tokens

# Matches that lie side by side come from one ruling or act, and so are one another's hard negatives.
NEIGHBOURS = 4


class Lessons:
    def __init__(self, folder: Path) -> None:
        self.texts: list[Tokens] = [np.array(ids, dtype=np.int64) for ids in read_lines(folder / "tokens.jsonl")]
        [lessons] = read_lines(folder / "lessons.json")
        self.groups = lessons["groups"]
        self.probes = {name: matches for name, matches in lessons["probes"].items() if matches}
        self.passages = len(lessons["passageKeys"])

    def loss(self, student: Student, random: np.random.Generator, size: int, temperature: float) -> Tensor:
        """Symmetric InfoNCE on a batch from one group."""
        weights = np.array([group["weight"] for group in self.groups])
        group = self.groups[random.choice(len(weights), p=weights / weights.sum())]
        matches = group["matches"]
        starts = random.integers(len(matches), size=max(1, size // NEIGHBOURS))
        chosen = [matches[index] for index in np.unique((starts[:, None] + np.arange(NEIGHBOURS)) % len(matches))]
        lefts, rights = [], []
        for left, right in chosen:
            lefts.append(left[random.integers(len(left))])
            others = [text for text in right if text != lefts[-1]] or right
            rights.append(others[random.integers(len(others))])
        queries = [student.span(self.texts[text], random) if group["span"] else self.texts[text] for text in lefts]
        cosines = student(queries) @ student([self.texts[text] for text in rights]).T

        # Another row's text may belong with this row too, and is then no negative.
        columns: dict[int, list[int]] = {}
        for column, text in enumerate(rights):
            columns.setdefault(text, []).append(column)
        shared = np.zeros(cosines.shape, dtype=bool)
        for row, (_, right) in enumerate(chosen):
            shared[row, [column for text in right for column in columns.get(text, []) if column != row]] = True
        logits = (cosines / temperature).masked_fill(torch.from_numpy(shared).to(cosines.device), -torch.inf)
        own = torch.arange(len(logits), device=logits.device)
        apart: Tensor = group.get("pull", 0) * (1 - cosines.diagonal()).mean()
        return apart + (functional.cross_entropy(logits, own) + functional.cross_entropy(logits.T, own)) / 2

    def recall(self, student: Student, passages: Tensor) -> dict[str, float]:
        """For each probe, the share of its queries with a cited passage among the nearest ten of the first passages."""
        count = len(passages)
        recalls = {}
        for name, matches in self.probes.items():
            answerable = [(left, set(right)) for left, right in matches if any(text < count for text in right)]
            if answerable:
                queries = embed(student, [self.texts[left[0]] for left, _ in answerable])
                nearest = (queries @ passages.T).topk(min(10, count)).indices.tolist()
                hits = [not cited.isdisjoint(found) for (_, cited), found in zip(answerable, nearest, strict=True)]
                recalls[name] = round(float(np.mean(hits)), 4)
        return recalls


@torch.no_grad()
def embed(student: Student, texts: list[Tokens], batch: int = 64) -> Tensor:
    student.eval()
    vectors = torch.cat([student(texts[start : start + batch]) for start in range(0, len(texts), batch)])
    student.train()
    return vectors
