"""Gives the static embedder tokens for frequent Italian words, and draws translations together."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from ..job import Job, read_job, read_lines
from .lessons import Lessons
from .students import StaticStudent

# Each round joins a word's first two pieces.
ROUNDS = 3
DECAY = 0.99
CHUNK = 2000


def extended(tokenizer: Tokenizer, vectors: Tensor, texts: list[str], often: int) -> tuple[Tokenizer, Tensor]:
    """A new token starts as the sum of the two that it joins, so every text stays where it was."""
    normalised = (tokenizer.normalizer.normalize_str(text) for text in texts)
    words = Counter(word for text in normalised for word, _ in tokenizer.pre_tokenizer.pre_tokenize_str(text))
    whole = json.loads(tokenizer.to_str())
    ids, rows = whole["model"]["vocab"], list(vectors)
    for _ in range(ROUNDS):
        pairs: Counter[tuple[str, str]] = Counter()
        for word, count in words.items():
            pieces = tokenizer.model.tokenize(word)
            if len(pieces) > 1:
                pairs[pieces[0].value, pieces[1].value] += count
        for (left, right), count in pairs.most_common():
            if count >= often and left + right not in ids:
                ids[left + right] = len(rows)
                whole["model"]["merges"].append([left, right])
                rows.append(rows[ids[left]] + rows[ids[right]])
        tokenizer = Tokenizer.from_str(json.dumps(whole))
    return tokenizer, torch.stack(rows)


def train(student: StaticStudent, lessons: Lessons, job: Job) -> None:
    """RMSProp that counts each token's own steps. Adam would move a rare token far on the strength of one sentence."""
    vectors = student.vectors
    energy, steps = torch.zeros(2, len(vectors), 1)
    for step in range(job["steps"]):
        loss = lessons.loss(student, np.random.default_rng([job["seed"], step]), job["batch"], job["temperature"])
        [gradient] = torch.autograd.grad(loss, vectors)
        rows = gradient.norm(dim=1).nonzero()[:, 0]
        gradient = gradient[rows]
        steps[rows] += 1
        energy[rows] = DECAY * energy[rows] + (1 - DECAY) * gradient.square().mean(1, keepdim=True)
        spread = (energy[rows] / (1 - DECAY ** steps[rows])).sqrt() + 1e-8
        vectors.data[rows] -= job["rate"] * min(1, 2 * (1 - step / job["steps"])) * gradient / spread


def main() -> None:
    job, folder = read_job()
    earlier = torch.load(job["vectors"], map_location="cpu")["vectors"]
    italian = read_lines(folder / "italian.jsonl")
    tokenizer, vectors = extended(Tokenizer.from_file(job["tokenizer"]), earlier, italian, job["often"])
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    texts = read_lines(folder / "texts.jsonl")
    with (folder / "tokens.jsonl").open("w") as tokens:
        for start in range(0, len(texts), CHUNK):
            tokens.writelines(f"{each.ids}\n" for each in tokenizer.encode_batch_fast(texts[start : start + CHUNK]))
    lessons = Lessons(folder)
    student = StaticStudent(job["student"], folder, lessons.texts)
    student.vectors.data = vectors
    train(student, lessons, job)
    student.export(Path(job["out"]))


if __name__ == "__main__":
    main()
