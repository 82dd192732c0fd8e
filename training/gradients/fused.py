"""Builds a RoBERTa classifier's two graphs by hand, from far fewer operators than a trace has.

The CPU's takes one unpadded row, multiplies in integers and attends in one operator. The GPU's takes a padded batch,
and uses only the standard operators that every provider runs. Tensors keep their PyTorch names.
"""

from typing import Any

import numpy as np
import torch
from onnx import ModelProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .ranges import Range

# With weights of 7 bits, integer products cannot overflow on processors without VNNI.
LARGEST_WEIGHT = 63
# How much of the difference between the channels' ranges moves from the activations into the weights.
SMOOTHING = 0.85


def quantise(values: Tensor, axis: int, largest: int) -> tuple[Tensor, Tensor]:
    scales = values.abs().amax(axis, keepdim=True).clamp(min=1e-8) / largest
    return (values / scales).round().to(torch.int8), scales


class Graph:
    NAME = "fused"

    def __init__(self, model: Any, ranges: dict[nn.Module, Range], on_cpu: bool) -> None:
        self.model, self.ranges, self.on_cpu = model, ranges, on_cpu
        self.names = {parameter: f"model.{name}" for name, parameter in model.named_parameters()}
        self.nodes: list[Any] = []
        self.tensors: list[TensorProto] = []

    def build(self) -> ModelProto:
        mask = "" if self.on_cpu else self.mask()
        states = self.embeddings(self.model.base_model.embeddings)
        *lower, top = self.model.base_model.encoder.layer
        for layer in lower:
            states = self.layer(layer, states, mask)
        first = self.op("Flatten", self.top_layer(top, states, mask))
        head = self.model.classifier
        logit = self.exact(head.out_proj, self.op("Tanh", self.exact(head.dense, first)))
        self.nodes.append(helper.make_node("Identity", [logit], ["output"]))

        batch = 1 if self.on_cpu else "batch"
        names = ("input_ids", "attention_mask")
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [batch, "tokens"]) for name in names]
        output = helper.make_tensor_value_info("output", TensorProto.FLOAT, [batch, 1])
        graph = helper.make_graph(self.nodes, self.NAME, inputs, [output], self.tensors)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def mask(self) -> str:
        present = self.op("Cast", "attention_mask", to=TensorProto.FLOAT)
        penalty = self.op("Mul", self.op("Sub", present, self.number(1)), self.number(10_000))
        return self.op("Unsqueeze", penalty, self.integers(1, 2))

    def embeddings(self, tables: Any) -> str:
        words, scales = self.quantised(self.names[tables.word_embeddings.weight], tables.word_embeddings.weight, 1, 127)
        rows = self.op("Cast", self.op("Gather", words, "input_ids"), to=TensorProto.FLOAT)
        rows = self.op("Mul", rows, self.op("Gather", scales, "input_ids"))
        start = self.integers(tables.padding_idx + 1)
        end = self.op("Add", self.op("Shape", "input_ids", start=1), start)
        kind = self.op("Slice", self.floats(tables.token_type_embeddings.weight), self.integers(0), self.integers(1))
        positions = self.op("Add", self.floats(tables.position_embeddings.weight), kind)
        return self.normalised(tables.LayerNorm, rows, self.op("Slice", positions, start, end))

    def layer(self, layer: Any, states: str, mask: str) -> str:
        heads, attention, output = layer.attention.self, layer.attention.output, layer.output
        query, key, value = self.linear([heads.query, heads.key, heads.value], states)
        [attended] = self.linear([attention.dense], self.attention(heads, query, key, value, mask))
        states = self.normalised(attention.LayerNorm, attended, states)
        [widened] = self.linear([layer.intermediate.dense], states)
        return self.normalised(output.LayerNorm, self.after_gelu(output.dense, self.gelu(widened)), states)

    def top_layer(self, layer: Any, states: str, mask: str) -> str:
        """Finishes the first token only, which is all that the classifier reads, and can afford floats for it."""
        heads, attention, output = layer.attention.self, layer.attention.output, layer.output
        key, value = self.linear([heads.key, heads.value], states)
        first = self.op("Slice", states, self.integers(0), self.integers(1), self.integers(1))
        mixed = self.attention(heads, self.exact(heads.query, first), key, value, mask)
        first = self.normalised(attention.LayerNorm, self.exact(attention.dense, mixed), first)
        widened = self.exact(layer.intermediate.dense, first)
        return self.normalised(output.LayerNorm, self.exact(output.dense, self.gelu(widened)), first)

    def attention(self, heads: Any, query: str, key: str, value: str, mask: str) -> str:
        size = heads.attention_head_size
        count = len(heads.query.weight) // size
        if self.on_cpu:
            return self.op("MultiHeadAttention", query, key, value, domain="com.microsoft", num_heads=count)

        def by_head(states: str, order: list[int]) -> str:
            return self.op("Transpose", self.op("Reshape", states, self.integers(0, 0, count, size)), perm=order)

        scaled = self.op("Mul", query, self.number(size**-0.5))
        scores = self.op("MatMul", by_head(scaled, [0, 2, 1, 3]), by_head(key, [0, 2, 3, 1]))
        shares = self.op("Softmax", self.op("Add", scores, mask))
        mixed = self.op("Transpose", self.op("MatMul", shares, by_head(value, [0, 2, 1, 3])), perm=[0, 2, 1, 3])
        return self.op("Reshape", mixed, self.integers(0, 0, count * size))

    def gelu(self, states: str) -> str:
        """The runtime fuses this where a provider has the operator."""
        rise = self.op("Add", self.op("Erf", self.op("Div", states, self.number(2**0.5))), self.number(1))
        return self.op("Mul", self.op("Mul", states, rise), self.number(0.5))

    def normalised(self, norm: nn.LayerNorm, states: str, residual: str) -> str:
        summed = self.op("Add", states, residual)
        return self.op("LayerNormalization", summed, self.floats(norm.weight), self.floats(norm.bias), epsilon=norm.eps)

    def linear(self, linears: list[nn.Linear], states: str) -> list[str]:
        """Linear layers of one input. The CPU gives all its channels one scale, so they first get similar ranges."""
        entering, name = self.ranges[linears[0]], self.names[linears[0].weight]
        gain = (entering.greatest - entering.least + 0.02) ** -SMOOTHING
        even = self.op("Mul", states, self.stored(f"{name}/gain", gain))
        weights = [self.weights(linear, gain) for linear in linears]
        return [self.integer_product(even, *each) if self.on_cpu else self.product(even, *each) for each in weights]

    def after_gelu(self, linear: nn.Linear, states: str) -> str:
        """A few tokens fire a neuron far more than all others do, so on the CPU each token gets a scale of its own."""
        gain = (self.ranges[linear].greatest + 1.2) ** -0.5
        even = self.op("Mul", states, self.stored(f"{self.names[linear.weight]}/gain", gain))
        matrix, scales, bias = self.weights(linear, gain)
        if not self.on_cpu:
            return self.product(even, matrix, scales, bias)
        # GELU is never below -0.17, so this is positive, and near the greatest magnitude.
        peak = self.op("Add", self.op("ReduceMax", even, self.integers(-1)), self.number(0.25))
        product = self.integer_product(self.op("Div", even, peak), matrix, scales)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def weights(self, linear: nn.Linear, gain: Tensor) -> tuple[str, str, str]:
        """The matrix, its scales and the bias for an input that is multiplied by `gain`."""
        name, mean = self.names[linear.weight], self.ranges[linear].mean
        matrix, scales = quantise((linear.weight / gain).T, 0, LARGEST_WEIGHT)
        # The bias makes up for what rounding the matrix does to the average token.
        bias = linear.bias + linear.weight @ mean - (mean * gain) @ (matrix * scales)
        stored = self.stored(name, matrix), self.stored(f"{name}/scale", scales[0])
        return *stored, self.stored(self.names[linear.bias], bias)

    def integer_product(self, states: str, matrix: str, scales: str, *bias: str) -> str:
        return self.op("DynamicQuantizeMatMul", states, matrix, scales, "", *bias, domain="com.microsoft")

    def exact(self, linear: nn.Linear, states: str) -> str:
        matrix, scales = self.quantised(self.names[linear.weight], linear.weight.T, 0, 127)
        return self.product(states, matrix, scales, self.floats(linear.bias))

    def product(self, states: str, matrix: str, scales: str, bias: str) -> str:
        """The runtime turns the matrix into floats once, as it loads."""
        floats = self.op("Mul", self.op("Cast", matrix, to=TensorProto.FLOAT), scales)
        return self.op("Add", self.op("MatMul", states, floats), bias)

    def quantised(self, name: str, values: Tensor, axis: int, largest: int) -> tuple[str, str]:
        """Stores a matrix as bytes, with a scale for each column (axis 0) or row (axis 1)."""
        whole, scales = quantise(values, axis, largest)
        self.stored(name, whole)
        return name, self.stored(f"{name}/scale", scales[0] if axis == 0 else scales)

    def floats(self, parameter: Tensor) -> str:
        return self.stored(self.names[parameter], parameter)

    def stored(self, name: str, values: Tensor) -> str:
        self.tensors.append(numpy_helper.from_array(values.detach().contiguous().numpy(), name))
        return name

    def number(self, value: float) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(value, np.float32)))

    def integers(self, *values: int) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(values, np.int64)))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], output, **attributes))
        return output
