"""Exports the image side of SigLIP 2 as 8-bit ONNX, in two files of under 50 MB.

Plain dynamic quantisation ruins this model, because a few channels and a few tokens have huge activations. So the
channels are evened out against the weights (SmoothQuant, Xiao and others), each token is scaled to a common range, and
the weights are rounded so as to keep each layer's output (GPTQ, Frantar and others).
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from training.onnx_files import save_network

MAX_WEIGHT = 63  # seven bits cannot overflow on processors without VNNI
PATCH, WIDTH, HEADS = 16, 768, 12
SPLIT_LAYER = 7  # its attention ends the first file
POOLED_LAYERS = (8, 10)  # whose mean token is an output too: they keep more of the shape than the embedding does


class Graph:
    """An ONNX graph under construction. Methods take and return the names of tensors."""

    def __init__(self, inputs: dict[torch.nn.Module, torch.Tensor]) -> None:
        """`inputs` has sample (n, d) activations for each linear layer."""
        self._inputs = inputs
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        self._weights.append(numpy_helper.from_array(np.asarray(value), f"w{len(self._weights)}"))
        return self._weights[-1].name

    def node(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"t{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def norm(self, x: str, layer: torch.nn.LayerNorm) -> str:
        return self.node("LayerNormalization", x, layer.weight, layer.bias, epsilon=layer.eps)

    def linear(self, x: str, *layers: torch.nn.Linear) -> list[str]:
        """Each layer's output for the same input."""
        samples, weights = self._inputs[layers[0]], torch.cat([layer.weight for layer in layers])
        typical = (samples / samples.abs().amax(1, keepdim=True)).square().mean(0).sqrt()
        smooth = (typical.clamp(1e-4) / weights.abs().amax(0).clamp(1e-4)).sqrt()
        x = self.node("Mul", x, 1 / smooth)
        ranges = self.node("Max", self.node("ReduceMax", x, [-1]), self.node("Neg", self.node("ReduceMin", x, [-1])))
        x = self.node("Div", x, ranges)
        rounded, steps = _round_weights(weights * smooth, samples / smooth)
        outputs = []
        for layer, whole, step in zip(layers, rounded.chunk(len(layers)), steps.chunk(len(layers)), strict=True):
            product = self.node("DynamicQuantizeMatMul", x, whole.T.contiguous(), step, domain="com.microsoft")
            outputs.append(self.node("Add", self.node("Mul", product, ranges), layer.bias))
        return outputs

    def mlp(self, x: str, mlp: Any) -> str:
        return self.linear(self.node("FastGelu", *self.linear(x, mlp.fc1), domain="com.microsoft"), mlp.fc2)[0]

    def attention_block(self, x: str, layer: Any) -> str:
        own = layer.self_attn
        parts = self.linear(self.norm(x, layer.layer_norm1), own.q_proj, own.k_proj, own.v_proj)
        attended = self.node("MultiHeadAttention", *parts, num_heads=HEADS, domain="com.microsoft")
        return self.node("Add", x, *self.linear(attended, own.out_proj))

    def mlp_block(self, x: str, layer: Any) -> str:
        return self.node("Add", x, self.mlp(self.norm(x, layer.layer_norm2), layer.mlp))

    def half_matmul(self, x: str, weights: torch.Tensor, bias: torch.Tensor) -> str:
        """A small layer, stored in 16 bits and run in 32."""
        return self.node("Add", self.node("MatMul", x, self.node("Cast", weights.T.half(), to=TensorProto.FLOAT)), bias)

    def save(self, output: str, path: Path) -> None:
        self._nodes.append(helper.make_node("Identity", [output], ["output"]))
        ends = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in ("input", "output"))
        graph = helper.make_graph(self._nodes, path.stem, *ends, self._weights)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        save_network(helper.make_model(graph, opset_imports=opsets, ir_version=9), path)


def _round_weights(weights: torch.Tensor, samples: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """(out, in) int8 weights and (out,) steps. Each column's rounding error is passed on to the later columns."""
    steps = weights.abs().amax(1).clamp(1e-8) / MAX_WEIGHT
    samples = samples / samples.norm(dim=1, keepdim=True)
    hessian = samples.T @ samples
    hessian += 0.05 * hessian.diagonal().mean() * torch.eye(len(hessian))
    carry = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(hessian)), upper=True)
    columns = (weights / steps[:, None]).T.contiguous()
    for start in range(0, len(columns), 64):
        end, errors = start + 64, []
        for index in range(start, end):
            whole = columns[index].round().clamp(-MAX_WEIGHT, MAX_WEIGHT)
            errors.append((columns[index] - whole) / carry[index, index])
            columns[index] = whole
            columns[index + 1 : end] -= carry[index, index + 1 : end, None] * errors[-1]
        columns[end:] -= carry[start:end, end:].T @ torch.stack(errors)
    return columns.T.to(torch.int8), steps


def sample_inputs(model: torch.nn.Module, **arguments: Any) -> dict[torch.nn.Module, torch.Tensor]:
    """The (n, d) activations that enter each linear layer when the model is called."""
    seen = defaultdict(list)
    layers = [module for module in model.modules() if isinstance(module, torch.nn.Linear)]
    hooks = [
        layer.register_forward_pre_hook(lambda layer, x: seen[layer].append(x[0].flatten(0, -2))) for layer in layers
    ]
    model(**arguments)
    for hook in hooks:
        hook.remove()
    return {layer: found[0] for layer, found in seen.items()}


def export_image_encoder(vision: Any, pixels: np.ndarray, paths: list[Path]) -> None:
    """`pixels` are (n, 3, 224, 224) float32 samples."""
    inputs = sample_inputs(vision, pixel_values=torch.from_numpy(pixels))
    embeddings, layers = vision.embeddings, vision.encoder.layers
    positions = embeddings.position_embedding.weight

    graph = Graph(inputs)
    filters = graph.node("Cast", embeddings.patch_embedding.weight.half(), to=TensorProto.FLOAT)
    x = graph.node("Conv", "input", filters, embeddings.patch_embedding.bias, strides=[PATCH, PATCH])
    x = graph.node("Add", graph.node("Transpose", graph.node("Reshape", x, [0, WIDTH, -1]), perm=[0, 2, 1]), positions)
    means = []
    for number, layer in enumerate(layers, 1):
        x = graph.attention_block(x, layer)
        if number == SPLIT_LAYER:
            graph.save(x, paths[0])
            graph, x = Graph(inputs), "input"
        x = graph.mlp_block(x, layer)
        if number in POOLED_LAYERS:
            means.append(graph.node("LayerNormalization", x, torch.ones(WIDTH)))
    x = graph.norm(x, vision.post_layernorm)
    means = [graph.node("ReduceMean", tokens, [1]) for tokens in (*means, x)]
    graph.save(graph.node("Concat", _attention_pool(graph, x, vision.head), *means, axis=1), paths[1])


def _attention_pool(graph: Graph, tokens: str, head: Any) -> str:
    """The model's own (n, 1, 768) embedding. Its query is fixed, so the keys' projection is folded into it."""
    attention = head.attention
    query_weights, key_weights, value_weights = attention.in_proj_weight.chunk(3)
    query_bias, _, value_bias = attention.in_proj_bias.chunk(3)
    query = (query_weights @ head.probe.flatten() + query_bias).view(HEADS, -1) / (WIDTH // HEADS) ** 0.5
    keys = torch.einsum("hd,hdw->wh", query, key_weights.view(HEADS, -1, WIDTH)).contiguous()
    shares = graph.node("Softmax", graph.node("MatMul", tokens, keys), axis=1)
    pooled = graph.node("MatMul", graph.node("Transpose", shares, perm=[0, 2, 1]), tokens)
    values = graph.node("Cast", value_weights.view(HEADS, -1, WIDTH).transpose(1, 2).half(), to=TensorProto.FLOAT)
    x = graph.node("MatMul", graph.node("Unsqueeze", pooled, [2]), values)
    x = graph.node("Add", graph.node("Reshape", x, [0, 1, WIDTH]), value_bias)
    x = graph.half_matmul(x, attention.out_proj.weight, attention.out_proj.bias)
    return graph.node("Add", x, graph.mlp(graph.norm(x, head.layernorm), head.mlp))


def export_text_encoder(text: Any, tokens: torch.Tensor, path: Path) -> None:
    """Not shipped: it only makes embedding thousands of names twice as fast. It takes embedded tokens."""
    graph, x = Graph(sample_inputs(text, input_ids=tokens)), "input"
    for layer in text.encoder.layers:
        x = graph.mlp_block(graph.attention_block(x, layer), layer)
    last = graph.node("Gather", graph.norm(x, text.final_layer_norm), -1, axis=1)
    graph.save(graph.half_matmul(last, text.head.weight, text.head.bias), path)
