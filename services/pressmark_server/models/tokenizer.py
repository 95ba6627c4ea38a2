"""Text to the model's token ids. It needs neither the weights nor OpenVINO."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import tokenizers

from pressmark_server.errors import invalid
from pressmark_server.models.files import ModelFiles
from pressmark_server.models.names import ModelName
from pressmark_server.settings.models import DEFAULT_MODEL

# Rerankers learn from short questions. Given 128 tokens or more, the default one scores some unrelated passages near 1.
_RERANKED_QUERY_TOKENS = 64


class Pairs(NamedTuple):
    rows: list[list[int]]
    second_from: int | None
    """Where the tokens of the second type start in every row, if the model has such a type."""


def text_files(name: ModelName, cache_dir: Path | None) -> ModelFiles:
    """The files that hold a model's tokenizer. A model at an endpoint borrows another's."""
    if name.endpoint:
        name = name.model_copy(update={"place": ModelName.parse(name.tokenizer or DEFAULT_MODEL).place})
    return ModelFiles(name, cache_dir)


class Tokenizer:
    """Safe to share between threads."""

    def __init__(self, model: str, cache_dir: Path | None) -> None:
        self.version = model
        files = text_files(ModelName.parse(model), cache_dir)
        self.window = files.window()
        self.query_prefix, self.document_prefix = files.prefixes()
        self._compiled = tokenizers.Tokenizer.from_file(files.path("tokenizer.json")).compile()
        # Markers mean something to the model, so no text may produce them. In XLM-R's vocabulary they are also
        # ordinary entries, which `encode_special_tokens` does not keep out.
        self._spellings = {
            marker: [found for letter in token.content if (found := self._compiled.token_to_id(letter)) is not None]
            for marker, token in self._compiled.added_tokens.items()
            if token.special and "unk" not in token.content.lower()
        }
        sample = self._compiled.encode("a", padding=None, truncation=None).ids
        self._start, self._end = _around(self.tokens("a"), sample)
        if len(self.tokens(self.document_prefix)) > self.window // 8:
            raise invalid("the model's document prefix takes over an eighth of its window, which leaves chunks no room")

    def count(self, text: str) -> int:
        """How many tokens the model would need to read all of a document's `text`, with its prefix and markers."""
        return len(self._start) + len(self.tokens(self.document_prefix + text)) + len(self._end)

    def encode(self, text: str) -> list[int]:
        """What the model reads: as much of `text` as fits the window, between the start and end markers."""
        room = self.window - len(self._start) - len(self._end)
        return [*self._start, *self.tokens(text)[:room], *self._end]

    def encode_pairs(self, query: str, texts: Sequence[str]) -> Pairs:
        """What a reranker reads: the start of the query, and then as much of each text as fits."""
        sample = self._compiled.encode(["a", "b"], padding=None, truncation=None)
        start, rest = _around(self.tokens("a"), sample.ids)
        middle, end = _around(self.tokens("b"), rest)
        head = [*start, *self.tokens(query)[: min(_RERANKED_QUERY_TOKENS, self.window // 4)], *middle]
        room = self.window - len(head) - len(end)
        rows = [[*head, *self.tokens(text)[:room], *end] for text in texts]
        return Pairs(rows, len(head) if any(sample.type_ids) else None)

    def tokens(self, text: str) -> list[int]:
        """The ids of the text alone."""
        ids = self._compiled.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids
        if self._spellings.keys().isdisjoint(ids):
            return ids
        return [spelled for token in ids for spelled in self._spellings.get(token, [token])]


def _around(word: list[int], ids: list[int]) -> tuple[list[int], list[int]]:
    start = ids.index(word[0])
    return ids[:start], ids[start + len(word) :]
