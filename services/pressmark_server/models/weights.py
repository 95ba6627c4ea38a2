"""The tensors of a safetensors file, mapped and not read.

The safetensors library cannot give bf16 to NumPy, and would copy the word table, which is nine tenths of the file.
"""

import json
import mmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_HEADER_LENGTH_BYTES = 8


def map_weights(path: Path) -> dict[str, NDArray[np.uint16]]:
    """Each tensor by name, as the bits of its bf16 values."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(_HEADER_LENGTH_BYTES), "little")))
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]
    header.pop("__metadata__", None)
    if any(entry["dtype"] != "BF16" for entry in header.values()):
        raise ValueError("only a model with bf16 weights can be loaded")
    return {
        name: np.frombuffer(data[slice(*entry["data_offsets"])], "<u2").reshape(entry["shape"])
        for name, entry in header.items()
    }


def widen(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A bf16 number is the upper half of a float32."""
    return np.left_shift(bits, 16, dtype=np.uint32).view(np.float32)
