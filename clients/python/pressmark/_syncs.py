"""Running a source's connector."""

from pressmark._calls import Call, Calls, call
from pressmark.v1.connector_pb2 import GetSyncRequest, Sync, SyncSourceRequest
from pressmark.v1.source_service_pb2_grpc import SourceServiceStub


class SyncCalls(Calls):
    @call
    def sync_source(self, source_id: str, *, full: bool = False, allow_empty: bool = False) -> Call[Sync]:
        """Asks for a sync, and returns at once. It is over when `get_sync` is neither QUEUED nor RUNNING."""
        request = SyncSourceRequest(source_id=source_id, full=full, allow_empty=allow_empty)
        return Call(self._stub(SourceServiceStub).SyncSource, request)

    @call
    def get_sync(self, source_id: str) -> Call[Sync]:
        """The source's running sync, else its last."""
        return Call(self._stub(SourceServiceStub).GetSync, GetSyncRequest(source_id=source_id))
