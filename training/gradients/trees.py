"""Boosts trees over a hit's signals with the CORAL loss, and cross-validates them.

Most hits of a sentence that was written from a ruling have no grade. A first forest, which is also told how a hit
relates to that ruling, learns from the graded ones to guess theirs. The guesses count less than a grade.
"""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from .job import Job, read_job, write_json

Floats = NDArray[np.float64]
THRESHOLDS = 4
# P(Y >= 3) is the one that she reads.
IMPORTANCE = np.array([0.5, 0.7, 1.6, 0.7])
SETTINGS = {"learning_rate": 0.06, "num_leaves": 14, "feature_fraction": 0.35, "lambda_l2": 30, "max_bin": 63}


def sigmoid(logits: Floats) -> Floats:
    return np.reciprocal(1 + np.exp(-logits))


def boost(inputs: Floats, reached: Floats, weights: Floats, biases: Floats, job: Job, rising: list[bool]) -> Any:
    """`reached` holds P(Y >= k), or NaN where that is unknown."""
    weights = weights[:, None] * IMPORTANCE * ~np.isnan(reached)
    reached = np.nan_to_num(reached)

    def objective(z: Floats, _: object) -> tuple[Floats, Floats]:
        guess = sigmoid(z[:, None] + biases)
        return (weights * (guess - reached)).sum(1), (weights * guess * (1 - guess)).sum(1)

    settings = SETTINGS | {"objective": objective, "min_data_in_leaf": job["leaf"], "seed": job["seed"], "verbose": -1}
    return lightgbm.train(
        settings | {"monotone_constraints": list(map(int, rising))}, lightgbm.Dataset(inputs), job["trees"]
    )


def nested(node: Job) -> object:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    return [node["split_feature"], round(node["threshold"], 4), nested(node["left_child"]), nested(node["right_child"])]


def main() -> None:
    job, folder = read_job()
    names: list[str] = job["signals"]
    widths = [len(names), job["hints"], THRESHOLDS, 1]
    table = np.fromfile(folder / "rows.bin", np.float32).reshape(-1, sum(widths) + 1).astype(np.float64)
    signals, hints, reached, folds, roles = np.split(table, np.cumsum(widths), axis=1)
    fold, role = folds[:, 0], np.array(job["roles"])[roles[:, 0].astype(int)]
    biases, weights = np.array(job["biases"]), np.isin(role, ["graded", "written", "given"]).astype(np.float64)
    weights[role == "fact"] = job["factWeight"]
    rising = [name in job["rising"] for name in names]

    written, guessed = role == "written", role == "guessed"
    if written.any() and guessed.any():
        informed = np.hstack([signals, hints])
        forest = boost(informed[written], reached[written], weights[written], biases, job, rising + [True] * widths[1])
        reached[guessed] = sigmoid(forest.predict(informed[guessed])[:, None] + biases)
        weights[guessed] = job["guessWeight"]

    def fitted(rows: NDArray[np.bool_], without: list[str]) -> Any:
        rows = rows & (weights > 0)
        kept = signals[rows] * [name not in without for name in names]
        return boost(kept, reached[rows], weights[rows], biases, job, rising)

    logits = {}
    for variant, without in job["variants"].items():
        z = np.zeros(len(signals))
        for own in np.unique(fold[fold >= 0]):
            z[fold == own] = fitted(fold != own, without).predict(signals[fold == own])
        logits[variant] = z.round(4).tolist()
    trees = [nested(tree["tree_structure"]) for tree in fitted(weights > 0, []).dump_model()["tree_info"]]
    write_json(folder / "boosted.json", {"trees": trees, "logits": logits})


if __name__ == "__main__":
    main()
