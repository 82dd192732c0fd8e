"""Exports an encoder to ONNX with int8 weights: one file of weights, and two graphs that share it.

The CPU's graph also quantises the activations, which doubles its speed. GPU providers do not run those operators, so
their graph turns the weights back into floats, which ONNX Runtime does once as it loads.
"""

import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .job import Job, checksum

WEIGHTS = "weights.bin"
LAST_AXIS = "last_axis"


class FirstOutput(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        output: Tensor = self.model(input_ids=input_ids, attention_mask=attention_mask)[0]
        return output


def export(model: nn.Module, out: Path) -> Job:
    """Exports any encoder, by tracing it."""
    with TemporaryDirectory() as scratch:
        traced = Path(scratch) / "floats.onnx"
        trace(model, traced)
        return write_graphs(
            out, lambda on_cpu: quantise(onnx.load(traced), integer_product if on_cpu else float_product)
        )


def write_graphs(out: Path, build: Callable[[bool], onnx.ModelProto]) -> Job:
    """Returns what the manifest says of the files."""
    out.mkdir(parents=True, exist_ok=True)
    graphs = {"cpu": "cpu.onnx", "gpu": "gpu.onnx"}
    for name, file in graphs.items():
        # Both graphs hold the same tensors in the same order, so the second writes the file that the first did.
        (out / WEIGHTS).unlink(missing_ok=True)
        onnx.save(build(name == "cpu"), out / file, save_as_external_data=True, location=WEIGHTS)
    (out / WEIGHTS).chmod(0o644)
    checksums = {name: checksum(out / file) for name, file in graphs.items()}
    return {"weights": WEIGHTS, "checksum": checksum(out / WEIGHTS), "graphs": {**graphs, "checksums": checksums}}


def trace(model: nn.Module, file: Path) -> None:
    ids = torch.full((2, 12), 5)
    mask = (torch.arange(12) < torch.tensor([[12], [7]])).long()
    names = ["input_ids", "attention_mask"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            FirstOutput(model).cpu().eval(),
            (ids, mask),
            str(file),
            input_names=names,
            output_names=["output"],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
            opset_version=18,
            dynamo=False,
        )


def quantise(model: onnx.ModelProto, product: Callable[[str, str, str, str], list[onnx.NodeProto]]) -> onnx.ModelProto:
    """Rewrites every look-up in a table and every product with a matrix."""
    graph = model.graph
    matrices = {each.name: each for each in graph.initializer if len(each.dims) == 2 and min(each.dims) > 8}
    nodes = [helper.make_node("Constant", [], [LAST_AXIS], value_ints=[-1])]
    for node in graph.node:
        result = node.output[0]
        if node.op_type == "Gather" and node.input[0] in matrices:
            table, scales = store(graph, matrices[node.input[0]], axis=1)
            nodes += [
                helper.make_node("Gather", [scales, node.input[1]], [f"{result}/scales"]),
                helper.make_node("Gather", [table, node.input[1]], [f"{result}/bytes"]),
                helper.make_node("Cast", [f"{result}/bytes"], [f"{result}/floats"], to=TensorProto.FLOAT),
                helper.make_node("Mul", [f"{result}/floats", f"{result}/scales"], [result]),
            ]
        elif node.op_type == "MatMul" and node.input[1] in matrices:
            matrix, scales = store(graph, matrices[node.input[1]], axis=0)
            nodes += product(node.input[0], matrix, scales, result)
        else:
            nodes.append(helper.make_node(node.op_type, node.input, node.output, domain=node.domain))
            nodes[-1].attribute.extend(node.attribute)
    del graph.node[:]
    graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


def integer_product(left: str, matrix: str, scales: str, result: str) -> list[onnx.NodeProto]:
    """The operator has one scale for all tokens. Bringing them to the same range first cuts the error to a third."""
    size, peak, unit, product = (f"{result}/{name}" for name in ("size", "peak", "unit", "product"))
    return [
        helper.make_node("Abs", [left], [size]),
        helper.make_node("ReduceMax", [size, LAST_AXIS], [peak]),
        helper.make_node("Div", [left, peak], [unit]),
        helper.make_node("DynamicQuantizeMatMul", [unit, matrix, scales], [product], domain="com.microsoft"),
        helper.make_node("Mul", [product, peak], [result]),
    ]


def float_product(left: str, matrix: str, scales: str, result: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Cast", [matrix], [f"{result}/floats"], to=TensorProto.FLOAT),
        helper.make_node("Mul", [f"{result}/floats", scales], [f"{result}/matrix"]),
        helper.make_node("MatMul", [left, f"{result}/matrix"], [result]),
    ]


def store(graph: onnx.GraphProto, tensor: TensorProto, axis: int) -> tuple[str, str]:
    """Replaces a matrix by int8 values and a scale per column (axis 0) or row (axis 1). Returns their names."""
    name, values = tensor.name, numpy_helper.to_array(tensor)
    scales = np.maximum(np.abs(values).max(axis=axis, keepdims=True), 1e-8) / 127
    tensor.CopyFrom(numpy_helper.from_array(np.round(values / scales).astype(np.int8), name))
    graph.initializer.append(numpy_helper.from_array(scales[0] if axis == 0 else scales, f"{name}/scale"))
    return name, f"{name}/scale"
