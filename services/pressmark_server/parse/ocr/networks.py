"""The models that come in RapidOCR's wheel, each compiled once for a process.

RapidOCR's own pipeline is not used: it gives one confidence for a whole line, and downloads a model that it misses.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

# isort: off
import pressmark_server.models  # noqa: F401  (It turns OpenVINO's telemetry off, so it comes first.)
import openvino as ov
# isort: on

# Rows, columns, and blue, green and red.
Pixels = NDArray[Any]

# OpenVINO keeps kernels for each width of line that it has seen, 5,000 of them unless told otherwise.
_CACHED_KERNELS = 1000


class Network:
    def __init__(self, filename: str) -> None:
        core = ov.Core()
        model = core.read_model(str(files("rapidocr") / "models" / filename))
        self.model_info = model.get_rt_info()
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
        steps.input().model().set_layout(ov.Layout("NCHW"))
        steps.input().preprocess().convert_element_type(ov.Type.f32).mean(127.5).scale(127.5)
        has_bf16 = "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if has_bf16 else "f32",
            # There is a parser process for each core.
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
            "CPU_RUNTIME_CACHE_CAPACITY": _CACHED_KERNELS,
        }
        self._compiled = core.compile_model(steps.build(), "CPU", settings)
        self._request = self._compiled.create_infer_request()

    def release_memory(self) -> None:
        """OpenVINO would keep the working memory of the largest input so far."""
        self._compiled.release_memory()

    def run(self, pixels: Pixels) -> NDArray[np.float32]:
        """The result is overwritten by the next call."""
        result: NDArray[np.float32] = self._request.infer([pixels[None]], share_outputs=True)[0][0]
        return result


@cache
def detector() -> Network:
    """For each pixel, the chance that it lies on the middle band of a line of text."""
    return Network("PP-OCRv6_det_small.onnx")


@cache
def recogniser() -> Network:
    """For each step along a line, the chance of each character of `alphabet`."""
    return Network("PP-OCRv6_rec_small.onnx")


@cache
def alphabet() -> list[str]:
    """The first stands for no character."""
    return ["", *recogniser().model_info["framework"]["character"].value.splitlines(), " "]
