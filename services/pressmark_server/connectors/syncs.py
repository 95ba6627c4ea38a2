"""What the API does about syncs: it checks connectors and writes their records. The workers do the rest."""

import asyncio
import time

from pressmark.v1.connector_pb2 import Connector, GetSyncRequest, Sync, SyncSourceRequest
from pressmark.v1.source_pb2 import Source
from pressmark_server.access.identity import Identity
from pressmark_server.connectors import schedule
from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.guards import Guard, plain_address, private_address
from pressmark_server.connectors.store import SyncStore
from pressmark_server.connectors.v1.state_pb2 import SyncRecord
from pressmark_server.connectors.web.urls import Scope
from pressmark_server.errors import not_found, wrong_state
from pressmark_server.index.stores import Stores


class Syncs:
    def __init__(self, stores: Stores) -> None:
        self._settings, self._store = stores.settings, SyncStore(stores)

    async def check(self, tenant: str, connector: Connector) -> None:
        """Refuses what can be refused without going there. Each sync checks again, for itself."""
        guard = Guard(self._settings, tenant)
        if connector.HasField("folder"):
            await asyncio.to_thread(guard.folder, connector.folder)
        elif connector.HasField("s3_url"):
            guard.bucket(connector.s3_url)
        else:
            for url in Scope(connector.web, Exclusions(connector.exclude)).starts:
                if (address := plain_address(url.host or "")) and not guard.admits(address, url.port or 0):
                    raise private_address()

    async def notice(self, tenant: str, source_id: str) -> None:
        """To be called after a source is created, changed or removed. If it is not, the workers' sweep makes up."""
        await self._store.change(tenant, source_id, lambda *_: None)

    async def erase_tenant(self, tenant: str) -> None:
        """To be called once the tenant's sources are gone."""
        for record in await self._store.records(tenant):
            await self.notice(tenant, record.sync.source_id)

    async def request(self, caller: Identity, request: SyncSourceRequest) -> Sync:
        def rule(record: SyncRecord, source: Source | None) -> Sync:
            _check_connected(source)
            schedule.ask(record, request)
            return schedule.public_sync(record, time.time())

        return await self._store.change(caller.tenant, request.source_id, rule)

    async def get(self, caller: Identity, request: GetSyncRequest) -> Sync:
        def rule(record: SyncRecord, source: Source | None) -> Sync:
            _check_connected(source)
            return schedule.public_sync(record, time.time())

        return await self._store.change(caller.tenant, request.source_id, rule)


def _check_connected(source: Source | None) -> None:
    if not source:
        raise not_found("The source")
    if not source.HasField("connector"):
        raise wrong_state("the source has no connector: give it a folder, an S3 prefix or a web site")
