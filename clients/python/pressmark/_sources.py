"""Registering sources."""

from typing import Any

from google.protobuf.field_mask_pb2 import FieldMask

from pressmark import _requests
from pressmark._calls import Call, Calls, Pages, call, listing
from pressmark.v1 import source_service_pb2 as sources
from pressmark.v1.source_pb2 import Source, TenantPolicy
from pressmark.v1.source_service_pb2_grpc import SourceServiceStub


class SourceCalls(Calls):
    @call
    def create_source(self, /, source_id: str, **fields: Any) -> Call[Source]:
        """Registers a source. `fields` are those of `Source`, such as `preset` and `default_access`."""
        request = sources.CreateSourceRequest(source=Source(id=source_id, **fields))
        return Call(self._stub(SourceServiceStub).CreateSource, request)

    @call
    def get_source(self, source_id: str) -> Call[Source]:
        """A source as of now."""
        return Call(self._stub(SourceServiceStub).GetSource, sources.GetSourceRequest(source_id=source_id))

    @listing
    def list_sources(self) -> Pages[Source]:
        """The tenant's sources, in order of id."""
        request = sources.ListSourcesRequest(page_size=_requests.PAGE_SIZE)
        return Pages(self._stub(SourceServiceStub).ListSources, request, "sources")

    @call
    def update_source(self, /, source_id: str, *, etag: str = "", **fields: Any) -> Call[Source]:
        """Replaces the fields that are given; None resets one. A narrower `widest_access` binds its documents too."""
        source, mask = Source(id=source_id, etag=etag, **fields), FieldMask(paths=fields)
        return Call(
            self._stub(SourceServiceStub).UpdateSource, sources.UpdateSourceRequest(source=source, update_mask=mask)
        )

    @call
    def delete_source(self, source_id: str, *, delete_documents: bool = False) -> Call[sources.DeleteSourceResponse]:
        """Removes a source. Unless its documents go too, the published ones stay and the others are cancelled."""
        request = sources.DeleteSourceRequest(source_id=source_id, delete_documents=delete_documents)
        return Call(self._stub(SourceServiceStub).DeleteSource, request)

    @call
    def list_presets(self) -> Call[list[Source]]:
        """For each preset, a source that has nothing else set."""
        return Call(self._stub(SourceServiceStub).ListPresets, sources.ListPresetsRequest()).then(
            lambda response: list(response.presets)
        )

    @call
    def get_tenant_policy(self) -> Call[TenantPolicy]:
        """Whether this tenant's uploads must name a source."""
        return Call(self._stub(SourceServiceStub).GetTenantPolicy, sources.GetTenantPolicyRequest())

    @call
    def set_tenant_policy(self, *, require_source: bool) -> Call[TenantPolicy]:
        """Makes this tenant refuse, or take again, uploads that name no source."""
        request = sources.SetTenantPolicyRequest(policy=TenantPolicy(require_source=require_source))
        return Call(self._stub(SourceServiceStub).SetTenantPolicy, request)
