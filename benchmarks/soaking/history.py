"""What a soak records. Times are from one monotonic clock."""

import math
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MARKER = re.compile(rb"mark(\d+)x")


def marker(write_id: int) -> str:
    """A word that is in one upload's text, name and metadata, and in no other's."""
    return f"mark{write_id}x"


@dataclass
class Write:
    """One call, with all its retries. Its id is the subject of its token, so its job names it."""

    id: int
    document: str
    kind: Literal["ingest", "update", "delete"]
    start: float
    allow: frozenset[str] = frozenset()
    passages: tuple[str, ...] = ()
    end: float = math.inf
    """When it was answered. A write with no answer may take effect at any time, or never."""
    job_id: str | None = None
    """From an answer that accepted it."""
    ready: float = math.inf
    """When a caller was first told that its job is ready."""


class Sight(NamedTuple):
    """What one answer showed of one document."""

    revisions: frozenset[int]
    passages: tuple[str, ...]


class Read(NamedTuple):
    """An answered Search, ListChunks or GetChunk."""

    start: float
    end: float
    group: str
    documents: tuple[str, ...]
    """Those that it asked about. It has room for all of their passages."""
    shown: dict[str, Sight]
    cited: str | None = None
    """The one passage that a GetChunk asked for."""


class LoggedJob(NamedTuple):
    """A job as ListJobs gave it after the load."""

    id: str
    write_id: int
    revision: int
    state: str

    @property
    def number(self) -> int:
        """Its place among its document's jobs."""
        return int(self.id.rpartition("-")[2])


@dataclass
class Remains:
    """What the stores and the logs hold after the load."""

    chunks: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """The passages in each generation's index, by document."""
    blobs: set[str] = field(default_factory=set)
    named_blobs: set[str] = field(default_factory=set)
    """Those of the revisions that the catalog keeps."""
    busy: set[str] = field(default_factory=set)
    """The documents on which the catalog still has work due."""
    stored_markers: dict[str, set[int]] = field(default_factory=dict)
    """For each index, and for the blobs, the writes whose marker is there."""
    logged_markers: dict[str, set[int]] = field(default_factory=dict)


@dataclass
class History:
    writes: list[Write] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    jobs: list[LoggedJob] = field(default_factory=list)
    remains: Remains = field(default_factory=Remains)
    errors: list[str] = field(default_factory=list)
    """Failures that no outage explains."""
