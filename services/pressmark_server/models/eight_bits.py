"""Dense layers in 8-bit integers, for a model whose numbers scripts/calibrate.py has measured."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import openvino as ov
import openvino.opset15 as op
from numpy.typing import NDArray

from pressmark_server.models.names import ModelName

LEVELS = 256


class Scale(NamedTuple):
    """For each input of a layer: the value of level 0, the distance between levels, and its usual value."""

    low: NDArray[np.float32]
    step: NDArray[np.float32]
    mean: NDArray[np.float32]


def scales_path(name: ModelName) -> Path:
    return Path(__file__).with_name(f"{name.place.rpartition('@')[2]}.npz")


def load_scales(name: ModelName) -> dict[str, Scale]:
    """By the name of the layer. Most models have none."""
    if name.exact or name.is_folder or not scales_path(name).exists():
        return {}
    with np.load(scales_path(name)) as stored:
        return {layer: Scale(*stored[layer].astype(np.float32)) for layer in stored}


def dense(states: ov.Node, weight: NDArray[np.float32], bias: NDArray[np.float32], scale: Scale) -> ov.Node:
    """OpenVINO recognises this pattern of rounding, and multiplies the integers themselves."""
    bounds = [np.float32(0), np.float32(LEVELS - 1)]
    unrounded = op.add(op.multiply(states, 1 / scale.step), np.round(-scale.low / scale.step))
    levels = op.fake_quantize(unrounded, *bounds, *bounds, LEVELS)

    for_levels = weight * scale.step
    unit = np.abs(for_levels).max(axis=1, keepdims=True) / 127
    whole = np.round(for_levels / unit)
    rounded = op.multiply(op.convert(op.constant(whole.astype(np.int8)), np.float32), unit)
    # The usual input comes out exactly right, however the weights were rounded.
    usual_levels = scale.mean / scale.step + np.round(-scale.low / scale.step)
    offset = bias + (weight * scale.mean - whole * unit * usual_levels).sum(axis=1)
    return op.add(op.matmul(levels, rounded, False, True), offset)
