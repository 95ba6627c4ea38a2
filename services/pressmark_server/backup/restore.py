"""Putting a backup back. The catalog has no write alias until the last step, and no process starts without one."""

import asyncio
import time
from collections import defaultdict
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import partial

from pressmark_server.backup import indices, rules
from pressmark_server.backup.archive import Archive, Manifest, installation_of
from pressmark_server.backup.rules import Fate
from pressmark_server.catalog import revocations
from pressmark_server.catalog.record import CLOCK_SKEW_SECONDS
from pressmark_server.catalog.revocation_store import Noted, Revocations, Subject
from pressmark_server.catalog.store import Catalog, decoded, empty_record
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.catalog.v1.revocation_pb2 import Deleted, Narrowed, Revocation
from pressmark_server.errors import invalid, wrong_state
from pressmark_server.gate.contradictions import Contradictions
from pressmark_server.gate.fingerprint_index import FingerprintIndex, is_wanted
from pressmark_server.index.generations import Generations, profile_in
from pressmark_server.settings import Settings
from pressmark_server.sources import revocations as source_revocations
from pressmark_server.sources.registry import Registry
from pressmark_server.sources.v1.entry_pb2 import Entry
from pressmark_server.storage.batcher import slices
from pressmark_server.storage.blobs import open_blobs
from pressmark_server.storage.cluster import Cluster, Denied, NotThere
from pressmark_server.storage.indices import StoreIndex, unpack

# Few enough to be written well within one request's deadline.
_RECORDS_AT_ONCE, _ENTRIES_AT_ONCE = 200, 1000
# Each is a whole parse result in memory.
_FINGERPRINTED_AT_ONCE = 8


@dataclass
class Restored:
    backup: str
    documents: int = 0
    fates: dict[Fate, list[tuple[str, str]]] = field(default_factory=lambda: {fate: [] for fate in Fate})
    """Each document's tenant and id."""
    newer: int = 0
    """The documents that have blobs, but came after the backup."""


async def choose(archive: Archive, name: str | None) -> Manifest:
    """The one that is named, else the newest."""
    whole = [each for each, is_whole in (await archive.names()).items() if is_whole]
    if name is not None and name not in whole:
        raise invalid(f"{archive.place} has no whole backup {name}")
    if not whole:
        raise invalid(f"{archive.place} has no whole backup; give the folder that `pressmark backup` was given")
    newest = {installation_of(each): each for each in whole}
    if name is None and len(newest) > 1:
        # After a loss, a scheduled backup may well have copied an empty installation.
        lines = [f"{each}: {(await archive.manifest(each)).entries['catalog']:,} records" for each in newest.values()]
        raise invalid("\n".join(["name one with --backup, as these are the newest of different catalogs:", *lines]))
    return await archive.manifest(name or whole[-1])


class Restore:
    def __init__(self, cluster: Cluster, settings: Settings, blob_url: str, archive: Archive, backup: Manifest) -> None:
        self._cluster, self._archive, self._backup = cluster, archive, backup
        self._prefix, self._shards, self._blob_url = settings.index_prefix, settings.shards, blob_url
        self._blobs = open_blobs(blob_url, backup.catalog_id, is_new=False)
        self._revocations = Revocations(blob_url, backup.catalog_id, is_new=False)
        self._catalog = Catalog(cluster, self._prefix)
        self._generations = Generations(cluster, self._prefix)
        self._fingerprints = FingerprintIndex(cluster, self._prefix)
        self._contradictions = Contradictions(self._fingerprints, self._catalog, self._blobs)
        self._noted: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self._erased: set[str] = set()
        self._result = Restored(backup.name)

    async def run(self, *, replace: bool) -> Restored:
        await self._archive.verify(self._backup)
        await self._check_blob_store()
        await self._clear(replace=replace)
        await self._catalog.begin_restore(self._shards, self._backup.catalog_id)
        # Only now, when no process can revoke anything more.
        self._noted = await self._revocations.names()
        self._erased = await self._erased_tenants()
        await self._restore_catalog()
        for index in self._backup.indices.keys() - {indices.CATALOG}:
            await self._restore_index(index)
        await self._restore_sources()
        await self._generations.create_first(profile_in({"profile": self._backup.profile}), self._backup.dimension)
        await self._generations.annotate((await self._generations.now()).serving, incomplete=True)
        await self._catalog.end_restore()
        return self._result

    async def _check_blob_store(self) -> None:
        backup = self._backup
        if not await self._revocations.is_marked():
            raise wrong_state(
                f"the blob store cannot be reached, or lacks {backup.catalog_id}-revocations, which says what has been "
                f"deleted since the backup. It was made with PRESSMARK_BLOB_URL={backup.blob_url}"
            )
        if backup.index_prefix != self._prefix and backup.blob_url == self._blob_url:
            with suppress(Denied):
                original = await indices.describe(self._cluster, f"{backup.index_prefix}-catalog")
                if original and original["mappings"]["_meta"]["id"] == backup.catalog_id:
                    raise wrong_state(
                        f"the installation {backup.index_prefix} still uses these blobs, and two would delete each "
                        "other's; restore with a copy of the blob store"
                    )

    async def _clear(self, *, replace: bool) -> None:
        if found := await indices.describe(self._cluster, self._catalog.index):
            if not replace and self._catalog.write_alias(found) and await self._has_data():
                raise wrong_state(f"the installation {self._prefix} has data; stop it, and give --replace to drop that")
            await self._catalog.bar_writes()
            meta, made = found["mappings"]["_meta"], int(found["settings"]["index"]["creation_date"]) / 1000
            if made > self._backup.start_time and not meta.get("restored"):
                await self._note_stand_in(meta["id"])
        # Not by `Generations`, which refuses those of a newer format: a restore is the way back from an upgrade.
        generations = await self._cluster.call("GET", f"/{self._prefix}-chunks.*", expand_wildcards="open,closed")
        others = [f"{self._prefix}-{name}" for name in (*indices.COPIED, *indices.DERIVED) if name != indices.CATALOG]
        # The catalog last: while it is there, no process starts on what is left of the others.
        for index in (*generations, *others, self._catalog.index):
            with suppress(NotThere):
                await self._cluster.call("DELETE", f"/{index}")

    async def _has_data(self) -> bool:
        for name in (indices.CATALOG, "sources", "questions"):
            with suppress(NotThere):
                await self._cluster.refresh(f"{self._prefix}-{name}")
                if await self._cluster.count(f"{self._prefix}-{name}", {"match_all": {}}):
                    return True
        return False

    async def _note_stand_in(self, catalog_id: str) -> None:
        """Processes that start after a loss make an empty catalog. What callers told that one holds too."""

        async def note(record: Record) -> None:
            made = Revocation(after=record.stamp, tenant=record.tenant, id=record.document_id)
            if record.versions:
                made.narrowed.CopyFrom(Narrowed(access=record.access))
            else:
                made.deleted.CopyFrom(revocations.deletion(record))
            await self._revocations.add("document", record.key, made)

        async with aclosing(indices.pages(self._cluster, self._prefix, indices.CATALOG)) as pages:
            async for page in pages:
                records = (decoded(entry["source"]) for entry in page)
                await asyncio.gather(*(note(record) for record in records if record.document_id))
        own = Revocations(self._blob_url, catalog_id, is_new=False)
        for key, names in (await own.names())["tenant"].items():
            for erasure, _ in await own.read("tenant", key, names, 0):
                await self._revocations.add("tenant", key, erasure)

    async def _restore_catalog(self) -> None:
        await self._fingerprints.create(self._shards)
        blobs: dict[str, list[str]] = {}
        async for key, name in self._blobs.everything():
            blobs.setdefault(key, []).append(name)
        async for page in self._archive.read(self._backup, indices.CATALOG):
            for some in slices(page, _RECORDS_AT_ONCE):
                await self._restore_records([decoded(entry["source"]) for entry in some], blobs)
        # These came later. They need records too, so that their blobs are collected and their names not used again.
        self._result.newer = len(blobs)
        for keys in slices([*{*blobs, *self._noted["document"]}], _RECORDS_AT_ONCE):
            await self._restore_records([empty_record(key) for key in keys], blobs)

    async def _restore_records(self, records: list[Record], blobs: dict[str, list[str]]) -> None:
        """Takes their keys out of `blobs`, and out of the notes."""
        noted = await asyncio.gather(*(self._take_notes("document", record.key, record.stamp) for record in records))
        for record, notes in zip(records, noted, strict=True):
            if record.tenant in self._erased:
                # The erasure may not have reached it before the loss, or may have come after that.
                notes.append(Noted(Revocation(tenant=record.tenant, id=record.document_id, deleted=Deleted()), False))
            for fate in rules.revive(record, notes, blobs.pop(record.key, ()), time.time()):
                self._result.fates[fate].append((record.tenant, record.document_id))
            self._result.documents += bool(record.versions)
        await self._catalog.restore(records)
        compared = [
            (record, version)
            for record in records
            for version in record.versions
            if version.revision.source_id and version.HasField("parsed") and is_wanted(record, version.revision.number)
        ]
        for some in slices(compared, _FINGERPRINTED_AT_ONCE):
            await asyncio.gather(*(self._contradictions.remember(*each) for each in some))

    async def _take_notes(self, subject: Subject, key: str, since: int) -> list[Noted]:
        return await self._revocations.read(subject, key, self._noted[subject].pop(key, []), since)

    async def _restore_index(self, name: str) -> None:
        """With the mappings that it had. A process of a later release adds its own fields when it starts."""
        index, copy = StoreIndex(self._cluster, f"{self._prefix}-{name}"), self._backup.indices[name]
        await index.create(copy.mappings["properties"], copy.mappings, refresh_interval=copy.refresh_interval)
        async for page in self._archive.read(self._backup, name):
            kept = [entry for entry in page if entry["source"].get("tenant") not in self._erased]
            for some in slices(kept, _ENTRIES_AT_ONCE):
                for error in await index.write_many([(entry["id"], entry["source"]) for entry in some]):
                    if error:
                        raise error
        await index.refresh()

    async def _erased_tenants(self) -> set[str]:
        since = int(self._backup.start_time * 1e6)
        return {
            note.tenant for key in [*self._noted["tenant"]] for note, _ in await self._take_notes("tenant", key, since)
        }

    async def _restore_sources(self) -> None:
        registry = Registry(self._cluster, self._prefix, self._revocations)
        copied = self._backup.start_time - CLOCK_SKEW_SECONDS
        async for page in self._archive.read(self._backup, "sources"):
            for each in (each for each in page if not each["id"].endswith("-policy")):
                entry = unpack(Entry, each["source"]["message"])
                noted = await self._take_notes("source", each["id"], source_revocations.stamp(entry))
                rule = partial(rules.revive_source, notes=[note for note, _ in noted], copied=copied, now=time.time())
                await registry.change(entry.tenant, entry.source.id, rule)
