"""A model's files, in a folder or on the hub, and what they say about how to use it."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pressmark_server.errors import invalid
from pressmark_server.models import hub
from pressmark_server.models.names import ModelName, Pooling

SAFETENSORS = "model.safetensors"
# Where optimum, sentence-transformers and transformers.js put what they export.
_EXPORTS = ("openvino_model.xml", "openvino/openvino_model.xml", "model.onnx", "onnx/model.onnx")
_DESCRIPTIONS = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
_POOLINGS: dict[str, Pooling] = {
    "cls": "cls",
    "cls_token": "cls",
    "mean": "mean",
    "mean_tokens": "mean",
    "max": "max",
    "max_tokens": "max",
    "lasttoken": "last",
}


class ModelFiles:
    """Each file is downloaded when it is first needed. An option in the name comes before what the files say."""

    def __init__(self, name: ModelName, cache_dir: Path | None) -> None:
        self.name, self._cache_dir = name, cache_dir
        self._folder = Path(name.place) if name.is_folder else None
        if self._folder and not self._folder.is_dir():
            raise invalid(f"the model's folder {name.place} does not exist")
        self._listed = [] if self._folder else hub.list_files(name.place, cache_dir)

    def path(self, filename: str) -> Path:
        if not self._has(filename):
            raise invalid(f"the model {self.name.place} has no {filename}")
        return self._folder / filename if self._folder else hub.fetch(self.name.place, filename, self._cache_dir)

    def read(self, filename: str) -> Any:
        """A JSON file, or an empty object if the model does not have it."""
        return json.loads(self.path(filename).read_bytes()) if self._has(filename) else {}

    def descriptions(self) -> list[Path]:
        """Every file that is used, but for the weights."""
        return [self.path(filename) for filename in _DESCRIPTIONS if self._has(filename)]

    def weights(self) -> list[Path]:
        """The file that is loaded, and then any that it refers to."""
        main = self.name.file or self._choose_weights()
        beside = (f"{main}_data", f"{main}.data") if main.endswith(".onnx") else (main.removesuffix("xml") + "bin",)
        return [self.path(main), *(self.path(filename) for filename in beside if self._has(filename))]

    def pinned(self) -> ModelName:
        """The name with a digest if it is a folder's, whose files could be changed under an index."""
        if not self._folder:
            return self.name
        total = hashlib.sha256()
        for path in self.descriptions() + self.weights():
            with path.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        digest = total.hexdigest()[:16]
        if self.name.digest not in (None, digest):
            raise invalid(f"the files in {self.name.place} are not those that the index was built with")
        return self.name.model_copy(update={"digest": digest})

    def window(self) -> int:
        """The most tokens that the model reads of one text, markers included."""
        config = self.read("config.json")
        most = config.get("max_position_embeddings", 0) - first_position(config)
        if self.name.window and 0 < most < self.name.window:
            raise invalid(f"the model {self.name.place} reads at most {most} tokens")
        stated = (
            self.name.window
            or self.read("sentence_bert_config.json").get("max_seq_length")
            or self.read("tokenizer_config.json").get("model_max_length")
        )
        # transformers writes 10**30 for a length that it does not know.
        known = [int(limit) for limit in (stated, most) if limit and 0 < limit < 10**9]
        if not known:
            raise invalid(f"the model {self.name.place} does not say how much it reads; add ?window=TOKENS")
        return min(known)

    def prefixes(self) -> tuple[str, str]:
        """What goes before a query, and before a document."""
        config = self.read("config_sentence_transformers.json")
        prompts = config.get("prompts") or {}
        default = prompts.get(config.get("default_prompt_name"), "")
        query, document = self.name.query_prefix, self.name.document_prefix
        return (
            (prompts.get("query") or default) if query is None else query,
            (prompts.get("document") or prompts.get("passage") or default) if document is None else document,
        )

    def pooling(self) -> Pooling:
        steps = {module["type"].rpartition(".")[2] for module in self.read("modules.json")}
        config = self.read("1_Pooling/config.json")
        if unknown := steps - {"Transformer", "Pooling", "Normalize"}:
            raise invalid(
                f"the model {self.name.place} has a {min(unknown)} step; "
                "export it whole, with an output named sentence_embedding"
            )
        if self.name.pooling:
            return self.name.pooling
        modes = [key.removeprefix("pooling_mode_") for key, on in config.items() if "pooling_mode_" in key and on]
        mode = config.get("pooling_mode") or "+".join(modes)
        if str(mode) not in _POOLINGS or (config.get("include_prompt") is False and any(self.prefixes())):
            raise invalid(f"the model {self.name.place} names no known pooling; add ?pooling=cls, mean, max or last")
        return _POOLINGS[mode]

    def _has(self, filename: str) -> bool:
        return (self._folder / filename).is_file() if self._folder else filename in self._listed

    def _choose_weights(self) -> str:
        config = self.read("config.json")
        is_bert = (
            config.get("model_type") in ("bert", "roberta", "xlm-roberta")
            and config.get("hidden_act") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
        )
        for filename in (SAFETENSORS, *_EXPORTS) if is_bert else _EXPORTS:
            if self._has(filename):
                return filename
        raise invalid(
            f"the model {self.name.place} is neither BERT nor XLM-R in {SAFETENSORS}, and has no ONNX or OpenVINO file"
        )


def first_position(config: dict[str, Any]) -> int:
    """RoBERTa and its kin number positions from just after the padding id."""
    is_roberta = config.get("model_type") in ("roberta", "xlm-roberta", "camembert", "mpnet")
    return int(config["pad_token_id"]) + 1 if is_roberta else 0
