"""Turns an exported reranker back into a PyTorch model, which differs from its source only by the int8 rounding."""

import re
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor
from transformers import AutoModelForSequenceClassification

from .encoder import WITHOUT_DROPOUT
from .fused import Graph
from .job import read_job
from .slim import adopt


def parameters_of(file: Path) -> dict[str, Tensor]:
    """The weights in an export's float graph, by their PyTorch names."""
    graph = onnx.load(file).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    floats = {name: each * stored.get(f"{name}/scale", 1) for name, each in stored.items() if "/" not in name}
    # The tracer stores equal tensors once.
    floats |= {node.output[0]: floats[node.input[0]] for node in graph.node if is_alias(node, floats)}
    parameters = {name.removeprefix("model."): each for name, each in floats.items() if name.startswith("model.")}
    if graph.name == Graph.NAME:
        return parameters | matrices_of(parameters, stored)
    # It also transposes a linear layer's matrix and drops its name, which the product's path still tells.
    for node in graph.node:
        if node.op_type == "Cast" and node.output[0].endswith("/MatMul_output_0/floats"):
            path = node.output[0].split("/")[2:-2]
            parameters[".".join([*path, "weight"])] = floats[node.input[0]].T
    return parameters


def matrices_of(parameters: dict[str, Tensor], stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """Undoes what `fused.Graph` does to a matrix: it is transposed, and fitted to an input with a gain."""
    restored: dict[str, Tensor] = {}
    for name in (name for name, each in parameters.items() if each.ndim == 2 and "embeddings" not in name):
        # The key's and the value's input is evened under the name of the first layer that shares it.
        sharing = [name] + [re.sub(r"(?<=self\.)(key|value)", first, name) for first in ("query", "key")]
        evened = next((f"model.{each}" for each in sharing if f"model.{each}/gain" in stored), "")
        restored[name] = parameters[name].T * stored.get(f"{evened}/gain", 1)
    return restored


def is_alias(node: onnx.NodeProto, known: dict[str, Tensor]) -> bool:
    return node.op_type == "Identity" and node.input[0] in known


def main() -> None:
    job, folder = read_job()
    model = AutoModelForSequenceClassification.from_pretrained(job["base"], num_labels=1)
    model.config.update({name: value for name, value in WITHOUT_DROPOUT.items() if hasattr(model.config, name)})
    exported = parameters_of(Path(job["graph"]))
    names = {parameter: name for name, parameter in model.named_parameters()}
    model.resize_token_embeddings(len(exported[names[model.get_input_embeddings().weight]]))

    layers = model.base_model.encoder.layer
    kept = [model.base_model.embeddings, *layers[: len(layers) - job["layers"]]] if job["layers"] > 0 else [model]
    restored = {parameter for module in kept for parameter in module.parameters()}
    adopt(model, {name: exported[name] for name, parameter in model.named_parameters() if parameter in restored})
    model.save_pretrained(folder / "pretrained")


if __name__ == "__main__":
    main()
