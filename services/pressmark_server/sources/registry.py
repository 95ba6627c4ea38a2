"""Sources and tenants' policies in OpenSearch: read in real time, and written on condition, like the catalog."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable

from cachetools import TLRUCache
from google.protobuf.message import Message

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.source_pb2 import Source, TenantPolicy
from pressmark_server.access.identity import Identity
from pressmark_server.catalog.fields import matching
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.revocation_store import Revocations
from pressmark_server.catalog.v1.revocation_pb2 import Revocation
from pressmark_server.errors import ServiceError, not_found
from pressmark_server.sources.definitions import is_reviewer
from pressmark_server.sources.entries import is_present
from pressmark_server.sources.revocations import revoked
from pressmark_server.sources.v1.entry_pb2 import Entry
from pressmark_server.storage.batcher import Batcher
from pressmark_server.storage.cluster import Cluster, Json
from pressmark_server.storage.indices import StoreIndex, if_unchanged, message_in, pack

_BATCH = 1000
# Admins seldom edit one source at once.
_CONFLICTS = 10
# A process reads a tenant's policy no more often than this, however many uploads come.
_POLICY_SECONDS = 1.0
_KEYWORD = {"type": "keyword"}
_MAPPING: Json = {"tenant": _KEYWORD, "key": _KEYWORD, "flags": _KEYWORD, "message": {"type": "binary"}}


class Registry:
    def __init__(self, cluster: Cluster, prefix: str, revocations: Revocations) -> None:
        self._index, self._revocations = StoreIndex(cluster, f"{prefix}-sources"), revocations
        self._read = Batcher(self._index.read, limit=_BATCH, lanes=2)
        self._policies: TLRUCache[str, tuple[float, TenantPolicy]] = TLRUCache(
            10_000, lambda _, known, __: known[0] + _POLICY_SECONDS
        )

    async def create(self) -> None:
        await self._index.create(_MAPPING)

    async def entry(self, tenant: str, source_id: str) -> Entry:
        """As of now. An unknown source has an empty one."""
        return message_in(await self._read(document_key(tenant, source_id)), Entry)

    async def find(self, tenant: str, source_id: str) -> Source | None:
        """The source as of now, unless it is unknown or removed."""
        if not source_id:
            return None
        entry = await self.entry(tenant, source_id)
        return entry.source if is_present(entry) else None

    async def get(self, tenant: str, source_id: str) -> Source:
        if source := await self.find(tenant, source_id):
            return source
        raise not_found(f"The source {source_id!r}")

    async def of_tenant(self, tenant: str) -> list[Source]:
        """In order of id."""
        sources = [entry.source async for entry in self.entries("present", tenant)]
        return sorted(sources, key=lambda source: source.id)

    async def entries(self, flag: str, tenant: str | None = None) -> AsyncIterator[Entry]:
        """Those that are "present", "connected" (present, with a connector) or "unsettled"."""
        async for hit in self._index.find(matching(flags=flag, tenant=tenant), ["message"]):
            yield message_in(hit, Entry)

    async def reviews(self, caller: Identity, source_id: str) -> bool:
        """Whether the caller reviews the documents of a source. Every reviewer does those of none."""
        if "reviewer" not in caller.roles:
            return False
        source = await self.find(caller.tenant, source_id)
        return is_reviewer(source, caller) if source else not source_id

    async def change(self, tenant: str, source_id: str, rule: Callable[[Entry], None]) -> Entry:
        """Applies a rule to the entry as it stands, again if someone else wrote first, and returns the entry."""
        key = document_key(tenant, source_id)
        for _ in range(_CONFLICTS):
            found = await self._read(key)
            before, entry = message_in(found, Entry), message_in(found, Entry)
            rule(entry)
            if entry == before:
                return entry
            entry.tenant, entry.source.id = tenant, source_id
            if entry.source != before.source:
                entry.source.etag = secrets.token_hex(8)
            if note := revoked(before, entry):
                await self._revocations.add("source", key, note)
            if await self._write(key, tenant, _flags(entry), entry, if_unchanged(found)):
                return entry
        raise ServiceError(ErrorReason.ERROR_REASON_CONTENDED, "too many calls are changing this source; try again")

    async def policy(self, tenant: str) -> TenantPolicy:
        if not (known := self._policies.get(tenant)):
            asked = time.monotonic()
            found = await self._read(_policy_key(tenant))
            known = self._policies[tenant] = asked, message_in(found, TenantPolicy)
        return known[1]

    async def set_policy(self, tenant: str, policy: TenantPolicy) -> None:
        """Returns when no process goes by the earlier one."""
        await self._write(_policy_key(tenant), tenant, [], policy, {})
        await asyncio.sleep(_POLICY_SECONDS)

    async def erase_tenant(self, tenant: str) -> None:
        """An erasure begins here, with the note that keeps a restore from bringing back any of the tenant's entries."""
        note = Revocation(after=time.time_ns() // 1000, tenant=tenant)
        await self._revocations.add("tenant", document_key(tenant, ""), note)
        await self._index.delete_all(matching(tenant=tenant))
        self._policies.pop(tenant, None)

    async def _write(self, key: str, tenant: str, flags: list[str], message: Message, condition: Json) -> bool:
        source = {"tenant": tenant, "key": key, "flags": flags, "message": pack(message)}
        return await self._index.write(key, source, condition)


def _policy_key(tenant: str) -> str:
    return f"{document_key(tenant, '')}-policy"


def _flags(entry: Entry) -> list[str]:
    holding = {
        "present": is_present(entry),
        "connected": entry.source.HasField("connector"),
        "unsettled": entry.unsettled,
    }
    return [flag for flag, holds in holding.items() if holds]
