"""The tensors of a safetensors file, mapped and not read.

The safetensors library cannot give bf16 to NumPy, and would copy the word table, which is nine tenths of the file.
"""

import json
import mmap
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_HEADER_LENGTH_BYTES = 8
# NumPy has no bf16, so those are mapped as their bits.
_FLOATS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4", "F64": "<f8"}


def map_weights(path: Path) -> dict[str, NDArray[Any]]:
    """Each float tensor as it is stored, under the name that it has in a bare encoder."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(_HEADER_LENGTH_BYTES), "little")))
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]
    header.pop("__metadata__", None)
    return {
        _bare(name): np.frombuffer(data[slice(*entry["data_offsets"])], _FLOATS[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in header.items()
        if entry["dtype"] in _FLOATS
    }


def widen(stored: NDArray[Any]) -> NDArray[np.float32]:
    if stored.dtype == np.uint16:  # A bf16 number is the upper half of a float32.
        bits: NDArray[np.uint32] = np.left_shift(stored, 16, dtype=np.uint32)
        return bits.view(np.float32)
    return np.array(stored, np.float32)


def _bare(name: str) -> str:
    """A model with a head keeps its encoder under a prefix, and early BERTs have other names for a norm's weights."""
    return re.sub(r"^(bert|roberta)\.", "", name).replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
