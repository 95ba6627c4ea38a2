"""The XLM-R encoder as an OpenVINO graph, built straight from its weights."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import openvino as ov
import openvino.opset15 as op
from numpy.typing import NDArray

from pressmark_server.models.hub import fetch
from pressmark_server.models.weights import map_weights, widen

# Added to the attention score of padding: low enough to vanish in a softmax, and finite in bf16.
_IGNORED = -1e4


class Encoder:
    """Token ids to unit vectors, on `streams` streams of one core each."""

    def __init__(self, model: str, cache_dir: Path | None, streams: int) -> None:
        self._config = json.loads(fetch(model, "config.json", cache_dir).read_bytes())
        pooling = json.loads(fetch(model, "1_Pooling/config.json", cache_dir).read_bytes())
        if self._config["model_type"] != "xlm-roberta" or not pooling["pooling_mode_cls_token"]:
            raise ValueError(f"{model} is not an XLM-R encoder with CLS pooling")
        self._weights = map_weights(fetch(model, "model.safetensors", cache_dir))
        self.dimension: int = self._config["hidden_size"]
        self._words = self._weights["embeddings.word_embeddings.weight"]
        # XLM-R numbers positions from just after the padding id, and has one token type.
        positions = self._weight("embeddings.position_embeddings.weight")[self._config["pad_token_id"] + 1 :]
        self._positions = positions + self._weight("embeddings.token_type_embeddings.weight")[0]

        core = ov.Core()
        has_bf16 = "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if has_bf16 else "f32",
            "NUM_STREAMS": streams,
            "INFERENCE_NUM_THREADS": streams,
            "ENABLE_HYPER_THREADING": True,
            # OpenSearch and the parsers share these cores.
            "ENABLE_CPU_PINNING": False,
        }
        self._compiled = core.compile_model(self._graph(), "CPU", settings)

    def new_request(self) -> ov.InferRequest:
        """What one thread needs in order to call `run`."""
        return self._compiled.create_infer_request()

    def run(self, request: ov.InferRequest, batch: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        length = max(map(len, batch))
        ids = np.zeros((len(batch), length), np.intp)
        mask = np.zeros((len(batch), 1, 1, length), np.float32)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, ..., len(tokens) :] = _IGNORED
        # Words are looked up outside the graph, so that only the rows in use ever enter memory.
        inputs = widen(self._words[ids]) + self._positions[:length]
        vectors: NDArray[np.float32] = request.infer([inputs, mask])[0][:, 0]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _graph(self) -> ov.Model:
        inputs = op.parameter([-1, -1, self.dimension], np.float32)
        mask = op.parameter([-1, 1, 1, -1], np.float32)
        states = self._normalize(inputs, "embeddings.LayerNorm")
        *inner, last = (f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"]))
        for layer in inner:
            states = self._layer(layer, states, states, mask)
        # The vector is the first token's state, so the last layer computes no other.
        first = op.slice(states, start=[0], stop=[1], step=[1], axes=[1])
        return ov.Model([self._layer(last, first, states, mask)], [inputs, mask])

    def _layer(self, layer: str, rows: ov.Node, context: ov.Node, mask: ov.Node) -> ov.Node:
        heads = self._config["num_attention_heads"]

        def by_head(states: ov.Node, name: str) -> ov.Node:
            projected = self._dense(states, f"{layer}.attention.self.{name}")
            return op.transpose(op.reshape(projected, [0, 0, heads, self.dimension // heads], True), [0, 2, 1, 3])

        attended = op.scaled_dot_product_attention(
            by_head(rows, "query"), by_head(context, "key"), by_head(context, "value"), mask
        )
        attended = op.reshape(op.transpose(attended, [0, 2, 1, 3]), [0, 0, self.dimension], True)
        rows = self._add_back(rows, attended, f"{layer}.attention.output")
        widened = op.gelu(self._dense(rows, f"{layer}.intermediate.dense"), "erf")
        return self._add_back(rows, widened, f"{layer}.output")

    def _add_back(self, rows: ov.Node, update: ov.Node, name: str) -> ov.Node:
        return self._normalize(op.add(self._dense(update, f"{name}.dense"), rows), f"{name}.LayerNorm")

    def _dense(self, states: ov.Node, name: str) -> ov.Node:
        return op.add(op.matmul(states, self._weight(f"{name}.weight"), False, True), self._weight(f"{name}.bias"))

    def _normalize(self, states: ov.Node, name: str) -> ov.Node:
        normal = op.mvn(states, op.constant([2]), True, self._config["layer_norm_eps"], "inside_sqrt")
        return op.add(op.multiply(normal, self._weight(f"{name}.weight")), self._weight(f"{name}.bias"))

    def _weight(self, name: str) -> NDArray[np.float32]:
        return widen(self._weights[name])
