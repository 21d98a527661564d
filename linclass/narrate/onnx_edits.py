"""Edit a voice's model, so that it tells its timing and can be mapped from disk. Slow to import."""

import io
from pathlib import Path

import onnx
from onnx.external_data_helper import set_external_data
from piper.patch_voice_with_alignment import add_alignment_output

from linclass.core.cache import Cache, Entry
from linclass.narrate.engine import NOISE_INPUT, damaged

_KOKORO_LENGTHS = "/encoder/Clip_output_0"  # the frames that each token lasts
_PAGE = 4096  # bytes


def edited(path: Path, kind: str, cache: Cache) -> Entry:
    """Keep an edited copy of a model of the kind 'piper' or 'kokoro', with its weights apart."""
    try:
        model = onnx.load(path, format="protobuf", load_external_data=False)
        {"piper": _edit_piper, "kokoro": _edit_kokoro}[kind](model)
    except Exception as error:  # protobuf's errors share no base class with the file's
        raise damaged(path, error) from None
    large = [each for each in model.graph.initializer if len(each.raw_data) >= _PAGE]
    weights, offsets = io.BytesIO(), []
    for tensor in large:
        offsets.append(weights.tell())
        weights.write(tensor.raw_data + bytes(-len(tensor.raw_data) % _PAGE))
    name = cache.keep(weights.getvalue(), ".weights")
    for tensor, offset in zip(large, offsets, strict=True):
        set_external_data(tensor, name, offset, len(tensor.raw_data))
        tensor.ClearField("raw_data")
    graph = cache.keep(model.SerializeToString(), ".onnx")
    return Entry(graph, [graph, name])


def _edit_kokoro(model: onnx.ModelProto) -> None:
    model.graph.output.append(onnx.ValueInfoProto(name=_KOKORO_LENGTHS))


def _edit_piper(model: onnx.ModelProto) -> None:
    if len(model.graph.output) == 1:
        add_alignment_output(model)
    _feed_noise(model.graph)


def _feed_noise(graph: onnx.GraphProto) -> None:
    """Make the model draw its random numbers from an input, so that we can seed them."""
    make = onnx.helper.make_node
    nodes = []
    for node in graph.node:
        if node.op_type != "RandomNormalLike":
            nodes.append(node)
            continue
        like, out = node.input[0], node.output[0]
        nodes += [
            make("Constant", [], [f"{out}/0"], value_int=0),
            make("Constant", [], [f"{out}/1"], value_int=1),
            make("Size", [like], [f"{out}/size"]),
            make("Size", [NOISE_INPUT], [f"{out}/pool"]),
            make("Range", [f"{out}/0", f"{out}/size", f"{out}/1"], [f"{out}/range"]),
            make("Mod", [f"{out}/range", f"{out}/pool"], [f"{out}/index"]),
            make("Gather", [NOISE_INPUT, f"{out}/index"], [f"{out}/flat"]),
            make("Shape", [like], [f"{out}/shape"]),
            make("Reshape", [f"{out}/flat", f"{out}/shape"], [out]),
        ]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.input.append(onnx.helper.make_tensor_value_info(NOISE_INPUT, 1, ["pool"]))
