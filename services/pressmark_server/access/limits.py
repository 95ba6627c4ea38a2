"""How much each tenant may ask of one API process."""

import time

from cachetools import LRUCache

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings

# An idle tenant may spend this many seconds' allowance at once: a page of results opens many calls together.
_BURST_SECONDS = 2
# Callers who are told to wait a millisecond would do little but ask again.
_LEAST_WAIT_SECONDS = 0.05
# The tenant that was heard from longest ago starts afresh when there are more.
_REMEMBERED = 100_000


class RateLimited(ServiceError):
    def __init__(self, limit: str, wait_seconds: float) -> None:
        super().__init__(ErrorReason.ERROR_REASON_RATE_LIMITED, f"this tenant is past its limit of {limit}; try again")
        self.wait_seconds = max(wait_seconds, _LEAST_WAIT_SECONDS)


def for_tenant(settings: Settings, tenant: str) -> Settings:
    """The settings, with this tenant's own limits in place of the general ones."""
    if not (own := settings.tenant_limits.get(tenant)):
        return settings
    limits = own.model_dump(exclude_none=True)
    # The parse service knows no tenants, and takes no larger file from any.
    limits["max_file_mb"] = min(own.max_file_mb or settings.max_file_mb, settings.max_file_mb)
    return settings.model_copy(update=limits)


class Rates:
    """Each allowance is kept as the time until which it is spent. One call may overdraw it, so any file gets in."""

    def __init__(self, settings: Settings) -> None:
        self._general = settings
        self._own = {tenant: for_tenant(settings, tenant) for tenant in settings.tenant_limits}
        self._spent_until: LRUCache[tuple[str, str], float] = LRUCache(_REMEMBERED)

    def admit(self, tenant: str, *, writes: bool, uploads: bool) -> None:
        """Counts a call, or raises. Writes have their own count, so that no flood of searches holds up a Delete."""
        limits, kind = self._own.get(tenant, self._general), "writes" if writes else "calls"
        if (wait := self._wait(tenant, kind)) > 0:
            raise RateLimited(f"{limits.calls_per_second:g} {kind} a second", wait)
        if uploads and (wait := self._wait(tenant, "bytes")) > 0:
            raise RateLimited(f"{limits.upload_mb_per_second:g} MB a second", wait)
        self._spend(tenant, kind, 1 / limits.calls_per_second)

    def count_upload(self, tenant: str, size: int) -> None:
        self._spend(tenant, "bytes", size / 2**20 / self._own.get(tenant, self._general).upload_mb_per_second)

    def _wait(self, tenant: str, kind: str) -> float:
        return self._spent_until.get((tenant, kind), 0) - time.monotonic() - _BURST_SECONDS

    def _spend(self, tenant: str, kind: str, seconds: float) -> None:
        self._spent_until[tenant, kind] = max(self._spent_until.get((tenant, kind), 0), time.monotonic()) + seconds
