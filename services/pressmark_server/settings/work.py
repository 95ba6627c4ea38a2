"""Queues and workers."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from pressmark_server.settings.group import Group


class Work(Group):
    kept_revisions: NonNegativeInt = 10
    """How many revisions of a document are kept besides the latest and the published one."""
    max_queued: PositiveInt = 100_000
    """A tenant with this many documents waiting gets QUEUE_FULL for the next."""
    lease_seconds: float = Field(default=15, ge=1)
    """How long a silent worker keeps its documents. It is also the deadline of each request to OpenSearch."""
    sweep_seconds: PositiveFloat = 6 * 3600
    """How often a worker looks through all chunks and blobs for what a stalled or killed process left."""
    standby_seconds: PositiveFloat = 24 * 3600
    """How long the previous generation stays up to date after a rebuild, so that it can be promoted again."""
