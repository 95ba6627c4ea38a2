"""SourceService."""

import time

import structlog

from pressmark.v1 import source_service_pb2 as pb
from pressmark.v1.source_pb2 import Source, TenantPolicy
from pressmark_server.access.identity import Identity
from pressmark_server.api.pages import page_size, page_token, place_of
from pressmark_server.connectors.syncs import Syncs
from pressmark_server.errors import wrong_state
from pressmark_server.index.governor import DELETED, KEPT, Governor
from pressmark_server.index.stores import Stores
from pressmark_server.sources import definitions, entries

# ListHeld reads them all, and names in one query those that its caller reviews.
_MAX_SOURCES = 1000
_log = structlog.get_logger()


class SourceService:
    def __init__(self, stores: Stores) -> None:
        self._registry, self._governor, self._syncs = stores.sources, Governor(stores), Syncs(stores)
        self.SyncSource, self.GetSync = self._syncs.request, self._syncs.get

    async def CreateSource(self, caller: Identity, request: pb.CreateSourceRequest) -> Source:
        source = definitions.completed(request.source, caller.subject)
        if source.HasField("connector"):
            await self._syncs.check(caller.tenant, source.connector)
        others = [other for other in await self._registry.of_tenant(caller.tenant) if other.id != source.id]
        if len(others) >= _MAX_SOURCES:
            raise wrong_state(f"a tenant can have {_MAX_SOURCES:,} sources; remove one first")
        entry = await self._registry.change(
            caller.tenant, source.id, lambda entry: entries.create(entry, source, time.time())
        )
        await self._changed(caller, "source created", source.id)
        return entry.source

    async def GetSource(self, caller: Identity, request: pb.GetSourceRequest) -> Source:
        return definitions.shown_to(caller, await self._registry.get(caller.tenant, request.source_id))

    async def ListSources(self, caller: Identity, request: pb.ListSourcesRequest) -> pb.ListSourcesResponse:
        size, after = page_size(request.page_size), place_of(request.page_token, "sources", caller.tenant) or ""
        rest = [source for source in await self._registry.of_tenant(caller.tenant) if source.id > after]
        return pb.ListSourcesResponse(
            sources=[definitions.shown_to(caller, source) for source in rest[:size]],
            next_page_token=page_token(rest[size - 1].id if len(rest) > size else None, "sources", caller.tenant),
        )

    async def UpdateSource(self, caller: Identity, request: pb.UpdateSourceRequest) -> Source:
        given, paths = request.source, list(request.update_mask.paths)
        if "connector" in paths and given.HasField("connector"):
            await self._syncs.check(caller.tenant, given.connector)
        entry = await self._registry.change(
            caller.tenant, given.id, lambda entry: entries.update(entry, given, paths, caller.subject, time.time())
        )
        await self._changed(caller, "source updated", given.id)
        if entry.unsettled:
            await self._governor.settle(entry)
        return entry.source

    async def DeleteSource(self, caller: Identity, request: pb.DeleteSourceRequest) -> pb.DeleteSourceResponse:
        entry = await self._registry.change(
            caller.tenant,
            request.source_id,
            lambda entry: entries.remove(entry, request.delete_documents, caller.subject, time.time()),
        )
        if not entry.unsettled:
            return pb.DeleteSourceResponse()
        await self._changed(caller, "source removed", request.source_id)
        done = await self._governor.settle(entry)
        return pb.DeleteSourceResponse(deleted=done[DELETED], kept=done[KEPT])

    async def ListPresets(self, caller: Identity, _: pb.ListPresetsRequest) -> pb.ListPresetsResponse:
        return pb.ListPresetsResponse(presets=definitions.presets())

    async def GetTenantPolicy(self, caller: Identity, _: pb.GetTenantPolicyRequest) -> TenantPolicy:
        return await self._registry.policy(caller.tenant)

    async def SetTenantPolicy(self, caller: Identity, request: pb.SetTenantPolicyRequest) -> TenantPolicy:
        await self._registry.set_policy(caller.tenant, request.policy)
        _log.info("tenant policy set", tenant=caller.tenant, by=caller.subject)
        return request.policy

    async def _changed(self, caller: Identity, event: str, source_id: str) -> None:
        _log.info(event, tenant=caller.tenant, source=source_id, by=caller.subject)
        await self._syncs.notice(caller.tenant, source_id)
