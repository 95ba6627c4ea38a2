"""Monitoring."""

from pydantic import Field

from pressmark_server.settings.group import Group


class Telemetry(Group):
    metrics_listen: str | None = Field(default=None, pattern=r"^.+:\d{1,5}$")
    """Where a process serves Prometheus metrics, by plain HTTP and to anyone. Unset, it serves none."""
