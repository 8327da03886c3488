"""Exports a module to ONNX with 8-bit weights."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxscript import optimizer
from torch import Tensor, nn

SMALLEST_TABLE = 5000


def shrink_tables(model: onnx.ModelProto) -> None:
    """Stores each large look-up table as bytes, with a scale for each row."""
    weights = {weight.name: weight for weight in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        weight = weights.get(node.input[0]) if node.op_type == "Gather" else None
        if weight is None or len(weight.dims) != 2 or weight.dims[0] < SMALLEST_TABLE:
            nodes.append(node)
            continue
        table, name, rows = numpy_helper.to_array(weight), weight.name, node.output[0]
        if table.dtype != np.int8:
            scales = np.abs(table).max(1, keepdims=True).clip(1e-8) / 127
            weight.CopyFrom(numpy_helper.from_array(np.round(table / scales).astype(np.int8), name))
            model.graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        nodes += [
            helper.make_node("Gather", [name, node.input[1]], [f"{rows}.bytes"]),
            helper.make_node("Cast", [f"{rows}.bytes"], [f"{rows}.floats"], to=onnx.TensorProto.FLOAT),
            helper.make_node("Gather", [f"{name}.scales", node.input[1]], [f"{rows}.row_scales"]),
            helper.make_node("Mul", [f"{rows}.floats", f"{rows}.row_scales"], node.output),
        ]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)


def split_products(model: onnx.ModelProto) -> None:
    """Writes each Gemm with fixed weights as a MatMul and an Add, because the quantiser takes only MatMul."""
    weights = {weight.name for weight in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        plain = all(attribute.i == 0 and attribute.f in (0, 1) for attribute in node.attribute)
        if node.op_type == "Gemm" and plain and len(node.input) == 3 and node.input[1] in weights:
            nodes += [
                helper.make_node("MatMul", node.input[:2], [f"{node.name}.product"], node.name),
                helper.make_node("Add", [f"{node.name}.product", node.input[2]], node.output),
            ]
        else:
            nodes.append(node)
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)


def export(module: nn.Module, inputs: dict[str, Tensor], shapes: Any, outputs: list[str], path: Path) -> None:
    """Products are quantised block by block within each row, so no input's result depends on another's."""
    program = torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        input_names=list(inputs),
        output_names=outputs,
        dynamic_shapes=shapes,
        dynamo=True,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    optimizer.optimize(program.model, input_size_limit=10**7, output_size_limit=10**7)
    model = program.model_proto
    shrink_tables(model)
    split_products(model)
    model.graph.ClearField("value_info")
    quantizer = MatMulNBitsQuantizer(model, bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    model = quantizer.model.model
    # The exporter notes the source line of every node, with the path of its file.
    for part in (
        model,
        model.graph,
        *model.graph.node,
        *model.graph.input,
        *model.graph.output,
        *model.graph.initializer,
    ):
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    onnx.save(model, path)
