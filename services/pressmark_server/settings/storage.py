"""OpenSearch and the blob store."""

from pydantic import Field, PositiveInt

from pressmark_server.settings.group import Group


class Storage(Group):
    opensearch_url: str | None = None
    """An existing OpenSearch with the k-NN plugin: one URL, or several with commas. Unset, `up` runs its own."""
    index_prefix: str = Field(default="pressmark", pattern=r"^[a-z0-9][a-z0-9_-]*$")
    """Starts the name of every index, so that several installations can share a cluster."""
    shards: PositiveInt = 1
    """For the catalog and the first generation, when they are created."""
    blob_url: str | None = None
    """Where originals and parse results are kept. Unset, `pressmark up` uses its data folder."""
