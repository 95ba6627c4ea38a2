"""What an encoder runs: a graph, and the way to feed it."""

from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
import openvino as ov
from numpy.typing import NDArray

Task = Literal["embed", "score"]


class Padded(NamedTuple):
    ids: NDArray[np.int64]
    mask: NDArray[np.bool_]
    """False for padding."""
    second_from: int | None


class Network(Protocol):
    def graph(self) -> ov.Model:
        """Its one output has a row for each text, or one for each token of each text."""

    def feed(self, batch: Padded) -> list[NDArray[Any]]:
        """The graph's inputs, in order."""
