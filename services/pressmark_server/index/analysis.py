"""How text becomes keywords."""

from pressmark_server.storage.cluster import Json

DEFAULT_ANALYZER = "pressmark"

ANALYSIS = {
    "analyzer": {
        DEFAULT_ANALYZER: {
            "tokenizer": "standard",
            "filter": ["cjk_width", "lowercase", "possessive", "cjk_bigram", "stop", "porter_stem"],
        },
        # Single Chinese characters, and words as they are spelled.
        "plain": {"tokenizer": "standard", "filter": ["cjk_width", "lowercase"]},
    },
    "filter": {"possessive": {"type": "stemmer", "language": "possessive_english"}},
}


def text_properties(analyzer: str) -> Json:
    text = {"type": "text", "index_options": "freqs"}
    return {"text": {**text, "analyzer": analyzer, "fields": {"plain": {**text, "analyzer": "plain"}}}}
