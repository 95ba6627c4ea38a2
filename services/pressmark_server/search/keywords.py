"""A question as a keyword query. Its text is only ever analyzed, never parsed."""

import math
import re
from itertools import islice

from pressmark_server.index.analysis import NAMING
from pressmark_server.index.codes import codes
from pressmark_server.storage.cluster import Json

# A query has at most 1,024 clauses. Each word and each code makes two, and the filter up to 145.
_MAX_WORDS, _MAX_CODES = 400, 32
_WORD = re.compile(r"[A-Za-z0-9]{1,255}|\w")
# The analyzer also makes words of emoji and of other signs, such as the radicals in text that was copied from a PDF.
_WORD_OR_SIGN = re.compile(rf"{_WORD.pattern}|[^\s\x00-\x7f]")
# They make a question of a sentence. They are rare in documents, so BM25 would take them for its subject.
_ASKING = re.compile(
    r"[为為]?什[么麼]|是否|是不是|能否|如何|怎[么麼][样樣]?|怎[样樣]|哪[些里裡个個]?|多少|[请請][问問]|[吗嗎呢谁誰]"
    r"|\b(?:[Ww]h(?:at|ich|om?|ose|en|ere|y)|[Hh]ow|[Dd]o(?:es)?|[Dd]id|[Ii]s|[Aa]re|[Ww]as"
    r"|[Tt]he|of|to|in|for|an?)\b(?!-)"
)
# What a question's codes, and its plain numbers, weigh together, if all its words weigh 1. More than this began
# to cost on the sets of docs/benchmarks.md.
_CODE_WEIGHT, _NUMBER_WEIGHT = 0.5, 0.1


class Keywords:
    def __init__(self, text: str) -> None:
        subject = _ASKING.sub(" ", text)
        read = max((each.end() for each in islice(_WORD_OR_SIGN.finditer(subject), _MAX_WORDS)), default=0)
        words = _WORD.findall(subject, 0, read)
        self.words = subject[:read] if words else text[:_MAX_WORDS]
        self._terms = 2 * max(1, len(words))
        self._codes = list(dict.fromkeys(codes(text)))[:_MAX_CODES]

    def query(self, only: Json) -> Json:
        matches: list[Json] = [{"match": {field: self.words}} for field in ("text", "text.plain")]
        for code in self._codes:
            weight = _NUMBER_WEIGHT if code.isdecimal() else _CODE_WEIGHT
            boost = weight * self._terms / len(self._codes)
            matches += [{"term": {"codes": {"value": term, "boost": boost}}} for term in (code, NAMING + code)]
        return {"bool": {"should": matches, "minimum_should_match": 1, "filter": only}}

    def full_score(self, chunk_count: int) -> float:
        """What BM25 would give a chunk that was full of these words, if no other of the index's chunks had any."""
        return self._terms * math.log(1 + (max(chunk_count, 1) - 0.5) / 1.5)
