"""Search."""

from pydantic import Field, PositiveFloat

from pressmark_server.settings.group import Group


class Search(Group):
    rerank_depth: int = Field(default=30, ge=1, le=100)
    """How many candidates the reranking model reads for a search that asks for it, or `top_k` if that is more."""
    search_log_days: PositiveFloat = 30
    """How long GetSearch can tell who searched, and which chunks they got."""
