"""The log."""

from pydantic import Field

from pressmark_server.settings.group import Group


class Log(Group):
    log_days: float = Field(default=90, ge=1)
    """How long the log keeps an entry. Batches, traces and the quality report reach back as far."""
