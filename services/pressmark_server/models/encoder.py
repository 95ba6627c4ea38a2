"""Token ids to one row of numbers for each text: a model compiled for this CPU."""

from collections.abc import Sequence

import numpy as np
import openvino as ov
from numpy.typing import NDArray

from pressmark_server.models.bert import Bert
from pressmark_server.models.eight_bits import load_scales
from pressmark_server.models.exported import Exported
from pressmark_server.models.files import SAFETENSORS, ModelFiles
from pressmark_server.models.names import Pooling
from pressmark_server.models.network import Network, Padded, Task

# Each stream spends some milliseconds on a shape that it has not seen before, so lengths are rounded up to this.
_LENGTH_STEP = 4
# Any change of shape costs more than padding a query, most of whose time goes into loading the weights.
_SHORTEST = 16


class Encoder:
    """It has `streams` streams of one core each."""

    def __init__(self, files: ModelFiles, task: Task, streams: int) -> None:
        path, self._window = files.weights()[0], files.window()
        core = ov.Core()
        has_bf16 = "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        # Each CPU with bf16 also has VNNI. Without that, sums of 8-bit products overflow, and are no quicker.
        scales = load_scales(files.name) if has_bf16 else {}
        self._network: Network = Bert(files, task, scales) if path.name == SAFETENSORS else Exported(path)
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if has_bf16 else "f32",
            "NUM_STREAMS": streams,
            "INFERENCE_NUM_THREADS": streams,
            "ENABLE_HYPER_THREADING": True,
            # OpenSearch and the parsers share these cores.
            "ENABLE_CPU_PINNING": False,
            # Its generated attention is slower than the plain kernels on texts this short, and is made for each shape.
            "SNIPPETS_MODE": "DISABLE",
        }
        self._compiled = core.compile_model(self._network.graph(), "CPU", settings)
        by_token = len(self._compiled.output().partial_shape) == 3
        self._pooling = files.pooling() if by_token and task == "embed" else None
        self.shape: tuple[int, ...] = self.run(self.new_request(), [[0, 0]]).shape[1:]
        """Of one text's output."""

    def new_request(self) -> ov.InferRequest:
        """What one thread needs in order to call `run`."""
        return self._compiled.create_infer_request()

    def run(
        self, request: ov.InferRequest, batch: Sequence[Sequence[int]], second_from: int | None = None
    ) -> NDArray[np.float32]:
        ids = np.zeros((len(batch), min(padded_length(max(map(len, batch))), self._window)), np.int64)
        mask = np.zeros(ids.shape, np.bool_)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = True
        output = np.asarray(request.infer(self._network.feed(Padded(ids, mask, second_from)))[0], np.float32)
        return _pool(output, mask, self._pooling) if self._pooling else output


def padded_length(tokens: int) -> int:
    return max(_SHORTEST, tokens + -tokens % _LENGTH_STEP)


def _pool(states: NDArray[np.float32], mask: NDArray[np.bool_], pooling: Pooling) -> NDArray[np.float32]:
    match pooling:
        case "cls":
            pooled = states[:, 0]
        case "last":
            pooled = states[np.arange(len(states)), mask.sum(axis=1) - 1]
        case "mean":
            pooled = states.mean(axis=1, where=mask[..., None])
        case "max":
            pooled = states.max(axis=1, where=mask[..., None], initial=-np.inf)
    return np.asarray(pooled, np.float32)
