"""How text becomes keywords."""

from pressmark_server.index.codes import codes
from pressmark_server.storage.cluster import Json

DEFAULT_ANALYZER = "pressmark"
NAMING = "^"

_HAN = range(0x3400, 0xA000)


def analysis_settings() -> Json:
    folding = {"char_filter": ["simplified"], "tokenizer": "standard"}
    return {
        "analyzer": {
            DEFAULT_ANALYZER: {
                **folding,
                "filter": ["cjk_width", "lowercase", "asciifolding", "possessive", "cjk_bigram", "stop", "porter_stem"],
            },
            # Single Chinese characters, and words as they are spelled.
            "plain": {**folding, "filter": ["cjk_width", "lowercase"]},
        },
        "char_filter": {"simplified": {"type": "mapping", "mappings": _to_simplified()}},
        "filter": {"possessive": {"type": "stemmer", "language": "possessive_english"}},
    }


def text_properties(analyzer: str) -> Json:
    text = {"type": "text", "index_options": "freqs"}
    return {
        "text": {**text, "analyzer": analyzer, "fields": {"plain": {**text, "analyzer": "plain"}}},
        "codes": {**text, "analyzer": "whitespace", "norms": False},
    }


def text_source(text: str) -> Json:
    """The fields for what is embedded of a chunk.

    A code in the first line, where the headings are, or at the start of another, as a clause's number or a row's key
    is, names the passage. It is listed once more, with a mark, so that it outweighs a mention.
    """
    headings, *lines = text.split("\n")
    in_headings = codes(headings)
    mentioned = in_headings + [code for line in lines for code in codes(line)]
    naming = in_headings + [code for line in lines for code in codes(line, leading=True)]
    return {"text": text, "codes": " ".join(dict.fromkeys([*mentioned, *(NAMING + code for code in naming)]))}


def _to_simplified() -> list[str]:
    """A rule for each traditional character. The cluster needs no plugin for them, and an index keeps its own."""
    from opencc import OpenCC  # Needed only when an index is created.

    characters = list(map(chr, _HAN))
    simplified = OpenCC("t2s").convert(" ".join(characters)).split(" ")
    return [f"{old}=>{new}" for old, new in zip(characters, simplified, strict=True) if old != new]
