"""A model that was exported to ONNX or to OpenVINO's own format."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from numpy.typing import NDArray

from pressmark_server.errors import invalid
from pressmark_server.models.network import Padded

_INPUTS = {"input_ids", "attention_mask", "token_type_ids", "position_ids"}


class Exported:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._inputs: list[str] = []

    def graph(self) -> ov.Model:
        model = ov.Core().read_model(self._path)
        for port in model.inputs:
            if not (names := port.get_names() & _INPUTS):
                raise invalid(f"the model has an input that is none of {', '.join(sorted(_INPUTS))}")
            self._inputs.append(names.pop())
        if "attention_mask" not in self._inputs:
            raise invalid("the model has no input attention_mask, so it would read padding as text")
        model.reshape({port: [-1, -1] for port in model.inputs})
        whole = [port for port in model.outputs if "sentence_embedding" in port.get_names()]
        return ov.Model([(whole or model.outputs)[0].get_node()], model.get_parameters())

    def feed(self, batch: Padded) -> list[NDArray[Any]]:
        types = np.zeros_like(batch.ids)
        if batch.second_from is not None:
            types[:, batch.second_from :] = 1
        inputs = {
            "input_ids": batch.ids,
            "attention_mask": batch.mask.astype(np.int64),
            "token_type_ids": types,
            "position_ids": np.indices(batch.ids.shape)[1],
        }
        return [inputs[name] for name in self._inputs]
