"""Sources and tenants' policies in OpenSearch: read in real time, and written on condition, like the catalog."""

import asyncio
import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Callable

from cachetools import TLRUCache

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
from pressmark_server.storage.cluster import INDEX_SETTINGS, Cluster, Json, failure, whole

_PAGE = 1000
# Admins seldom edit one source at once.
_CONFLICTS = 10
# A process reads a tenant's policy no more often than this, however many uploads come.
_POLICY_SECONDS = 1.0
_KEYWORD = {"type": "keyword"}
_MAPPING: Json = {"tenant": _KEYWORD, "key": _KEYWORD, "flags": _KEYWORD, "message": {"type": "binary"}}


class Registry:
    def __init__(self, cluster: Cluster, prefix: str, revocations: Revocations) -> None:
        self._cluster, self._revocations = cluster, revocations
        self._index = f"{prefix}-sources"
        self._alias = f"{self._index}-write"
        self._read = Batcher(self._read_many, limit=_PAGE, lanes=2)
        self._policies: TLRUCache[str, tuple[float, TenantPolicy]] = TLRUCache(
            10_000, lambda _, known, __: known[0] + _POLICY_SECONDS
        )

    async def create(self) -> None:
        mappings = {"dynamic": "strict", "properties": _MAPPING}
        await self._cluster.create(
            self._index, {"settings": INDEX_SETTINGS, "mappings": mappings, "aliases": {self._alias: {}}}
        )

    async def entry(self, tenant: str, source_id: str) -> Entry:
        """As of now. An unknown source has an empty one."""
        return Entry.FromString(_message(await self._read(document_key(tenant, source_id))))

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
        body: Json = {"query": matching(flags=flag, tenant=tenant), "size": _PAGE, "sort": ["key"]}
        while True:
            hits = (await self._cluster.search(self._index, body))["hits"]["hits"]
            for hit in hits:
                yield Entry.FromString(_message(hit))
            if len(hits) < _PAGE:
                return
            body["search_after"] = hits[-1]["sort"]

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
            before, entry = Entry.FromString(_message(found)), Entry.FromString(_message(found))
            rule(entry)
            if entry == before:
                return entry
            entry.tenant, entry.source.id = tenant, source_id
            if entry.source != before.source:
                entry.source.etag = secrets.token_hex(8)
            if note := revoked(before, entry):
                await self._revocations.add("source", key, note)
            condition = (
                {"if_seq_no": found["_seq_no"], "if_primary_term": found["_primary_term"]}
                if found["found"]
                else {"op_type": "create"}
            )
            if await self._write(key, tenant, _flags(entry), entry.SerializeToString(), condition):
                return entry
        raise ServiceError(ErrorReason.ERROR_REASON_CONTENDED, "too many calls are changing this source; try again")

    async def policy(self, tenant: str) -> TenantPolicy:
        if not (known := self._policies.get(tenant)):
            asked = time.monotonic()
            found = await self._read(_policy_key(tenant))
            known = self._policies[tenant] = asked, TenantPolicy.FromString(_message(found))
        return known[1]

    async def set_policy(self, tenant: str, policy: TenantPolicy) -> None:
        """Returns when no process goes by the earlier one."""
        await self._write(_policy_key(tenant), tenant, [], policy.SerializeToString(), {})
        await asyncio.sleep(_POLICY_SECONDS)

    async def erase_tenant(self, tenant: str) -> None:
        """An erasure begins here, with the note that keeps a restore from bringing back any of the tenant's entries."""
        note = Revocation(after=time.time_ns() // 1000, tenant=tenant)
        await self._revocations.add("tenant", document_key(tenant, ""), note)
        await self._cluster.refresh(self._index)
        body = {"query": matching(tenant=tenant)}
        whole(await self._cluster.call("POST", f"/{self._index}/_delete_by_query", body, refresh="true"))
        self._policies.pop(tenant, None)

    async def _read_many(self, keys: list[str]) -> list[Json | Exception]:
        body = {"ids": list(set(keys))}
        answer = await self._cluster.call("POST", f"/{self._index}/_mget", body, preference="_primary")
        by_key = {found["_id"]: failure(found) if "error" in found else found for found in answer["docs"]}
        return [by_key[key] for key in keys]

    async def _write(self, key: str, tenant: str, flags: list[str], message: bytes, condition: Json) -> bool:
        lines: list[Json] = [
            {"index": {"_index": self._alias, "_id": key, **condition}},
            {"tenant": tenant, "key": key, "flags": flags, "message": b64encode(message).decode()},
        ]
        [outcome] = await self._cluster.bulk(lines, require_alias="true", refresh="true")
        if "error" in outcome and outcome["status"] != 409:
            raise failure(outcome)
        return "error" not in outcome


def _policy_key(tenant: str) -> str:
    return f"{document_key(tenant, '')}-policy"


def _flags(entry: Entry) -> list[str]:
    holding = {
        "present": is_present(entry),
        "connected": entry.source.HasField("connector"),
        "unsettled": entry.unsettled,
    }
    return [flag for flag, holds in holding.items() if holds]


def _message(found: Json) -> bytes:
    return b64decode(found["_source"]["message"]) if "_source" in found else b""
