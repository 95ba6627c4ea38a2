"""What connectors may reach."""

from typing import Annotated

from pydantic import BaseModel, Field, IPvAnyNetwork, NonNegativeFloat, PositiveInt

from pressmark_server.settings.group import Group


class Allowance(BaseModel, extra="forbid"):
    """Places that the admins of `tenants` may sync from. `ports` narrows `networks`. Unset, each stands for all."""

    tenants: frozenset[str] | None = None
    folders: list[Annotated[str, Field(pattern="^/")]] = Field(default=[])
    buckets: list[Annotated[str, Field(pattern="^s3://[^/]")]] = Field(default=[])
    networks: list[IPvAnyNetwork] = Field(default=[])
    ports: frozenset[int] | None = None


class Connectors(Group):
    sync_allowances: list[Allowance] = Field(default=[])
    """The folders, buckets and private addresses that connectors may read, as a JSON list. Public sites need none."""
    crawl_delay_seconds: NonNegativeFloat = 0.5
    """The pause between two of a sync's requests to one site, unless its robots.txt asks for a longer one."""
    max_page_mb: PositiveInt = 10
    """The largest web page that a sync reads. A file that it links to may be as large as any other."""
