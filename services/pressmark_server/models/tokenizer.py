"""Text to the model's token ids. It needs neither the weights nor OpenVINO."""

import json
from pathlib import Path

import tokenizers

from pressmark_server.models.hub import fetch

# The XLM-R vocabulary's markers. They mean something to the model, so no text may produce them.
_START, _END = "<s>", "</s>"
_MARKERS = (_START, _END, "<pad>", "<mask>")


class Tokenizer:
    """Safe to share between threads."""

    def __init__(self, model: str, cache_dir: Path | None) -> None:
        self.version = model
        config = json.loads(fetch(model, "sentence_bert_config.json", cache_dir).read_bytes())
        self.window: int = config["max_seq_length"]
        self._compiled = tokenizers.Tokenizer.from_file(fetch(model, "tokenizer.json", cache_dir)).compile()
        self._start, self._end = self._id(_START), self._id(_END)
        # The markers are also ordinary entries of the vocabulary, so `encode_special_tokens` does not keep them out.
        self._spellings = {self._id(marker): [self._id(letter) for letter in marker] for marker in _MARKERS}

    def count(self, text: str) -> int:
        """How many tokens the model would need to read all of `text`, with its start and end markers."""
        return len(self.tokens(text)) + 2

    def encode(self, text: str) -> list[int]:
        """What the model reads: as much of `text` as fits the window, between the start and end markers."""
        return [self._start, *self.tokens(text)[: self.window - 2], self._end]

    def tokens(self, text: str) -> list[int]:
        """The ids of the text alone."""
        ids = self._compiled.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids
        if self._spellings.keys().isdisjoint(ids):
            return ids
        return [spelled for token in ids for spelled in self._spellings.get(token, [token])]

    def _id(self, token: str) -> int:
        found = self._compiled.token_to_id(token)
        if found is None:
            raise ValueError(f"{self.version} does not have the XLM-R vocabulary")
        return found
