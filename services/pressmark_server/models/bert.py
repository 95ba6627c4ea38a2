"""BERT, RoBERTa and XLM-R as an OpenVINO graph, built straight from their weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import openvino as ov
import openvino.opset15 as op
from numpy.typing import NDArray

from pressmark_server.errors import invalid
from pressmark_server.models import eight_bits
from pressmark_server.models.files import SAFETENSORS, ModelFiles, first_position
from pressmark_server.models.network import Padded, Task
from pressmark_server.models.weights import map_weights, widen

# Added to the attention score of padding: low enough to vanish in a softmax, and finite in bf16.
_IGNORED = np.float32(-1e4)


class Bert:
    def __init__(self, files: ModelFiles, task: Task, scales: Mapping[str, eight_bits.Scale]) -> None:
        self._scales = scales
        self._config = files.read("config.json")
        self._weights = map_weights(files.path(SAFETENSORS))
        self._width: int = self._config["hidden_size"]
        self._words = self._weights["embeddings.word_embeddings.weight"]
        self._types = self._weight("embeddings.token_type_embeddings.weight")
        positions = self._weight("embeddings.position_embeddings.weight")[first_position(self._config) :]
        self._positions = positions + self._types[0]
        self._task = task
        self._pooling = files.pooling() if task == "embed" else "cls"

    def feed(self, batch: Padded) -> list[NDArray[Any]]:
        # Words are looked up outside the graph, so that only the rows in use ever enter memory.
        inputs = widen(self._words[batch.ids]) + self._positions[: batch.ids.shape[1]]
        if batch.second_from is not None:
            inputs[:, batch.second_from :] += self._types[1] - self._types[0]
        return [inputs, ~batch.mask[:, None, None, :] * _IGNORED]

    def graph(self) -> ov.Model:
        inputs = op.parameter([-1, -1, self._width], np.float32)
        mask = op.parameter([-1, 1, 1, -1], np.float32)
        states = self._normalize(inputs, "embeddings.LayerNorm")
        *inner, last = (f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"]))
        for layer in inner:
            states = self._layer(layer, states, states, mask)
        if self._pooling != "cls":
            return ov.Model([self._layer(last, states, states, mask)], [inputs, mask])
        # Only the first token's state is used, so the last layer computes no other.
        first = op.slice(states, start=[0], stop=[1], step=[1], axes=[1])
        first = op.squeeze(self._layer(last, first, states, mask), [1])
        return ov.Model([self._classify(first) if self._task == "score" else first], [inputs, mask])

    def _classify(self, first: ov.Node) -> ov.Node:
        for hidden, last in (("classifier.dense", "classifier.out_proj"), ("pooler.dense", "classifier")):
            if f"{last}.weight" in self._weights:
                return self._dense(op.tanh(self._dense(first, hidden)), last)
        raise invalid("the reranker has no classifier, so it is not a cross-encoder")

    def _layer(self, layer: str, rows: ov.Node, context: ov.Node, mask: ov.Node) -> ov.Node:
        heads = self._config["num_attention_heads"]

        def by_head(states: ov.Node, name: str) -> ov.Node:
            projected = self._dense(states, f"{layer}.attention.self.{name}")
            return op.transpose(op.reshape(projected, [0, 0, heads, self._width // heads], True), [0, 2, 1, 3])

        attended = op.scaled_dot_product_attention(
            by_head(rows, "query"), by_head(context, "key"), by_head(context, "value"), mask
        )
        attended = op.reshape(op.transpose(attended, [0, 2, 1, 3]), [0, 0, self._width], True)
        rows = self._add_back(rows, attended, f"{layer}.attention.output")
        widened = op.gelu(self._dense(rows, f"{layer}.intermediate.dense"), "erf")
        return self._add_back(rows, widened, f"{layer}.output")

    def _add_back(self, rows: ov.Node, update: ov.Node, name: str) -> ov.Node:
        return self._normalize(op.add(self._dense(update, f"{name}.dense"), rows), f"{name}.LayerNorm")

    def _dense(self, states: ov.Node, name: str) -> ov.Node:
        weight, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        if name in self._scales:
            return eight_bits.dense(states, weight, bias, self._scales[name])
        return op.add(op.matmul(states, weight, False, True), bias)

    def _normalize(self, states: ov.Node, name: str) -> ov.Node:
        normal = op.mvn(states, op.constant([2]), True, self._config["layer_norm_eps"], "inside_sqrt")
        return op.add(op.multiply(normal, self._weight(f"{name}.weight")), self._weight(f"{name}.bias"))

    def _weight(self, name: str) -> NDArray[np.float32]:
        return widen(self._weights[name])
