"""The registry of sources: adding one from a preset, changing it, syncing it and removing it."""

from datetime import timedelta
from zoneinfo import available_timezones

from aiohttp import web
from google.protobuf.field_mask_pb2 import FieldMask

from pressmark.v1 import source_service_pb2 as sources
from pressmark.v1.connector_pb2 import Connector, GetSyncRequest, SyncSourceRequest, WebSite
from pressmark.v1.parse_service_pb2 import ChunkProfile
from pressmark.v1.source_pb2 import Reviewers, ReviewPolicy, Source, TenantPolicy
from pressmark_server.console.forms import Form
from pressmark_server.console.rendering import go_to
from pressmark_server.console.visit import Visit, page

_TEXTS = ("display_name", "owner", "business_scope", "authorization_note", "time_zone")
_NUMBERS = ("authority", "version_rule", "review_policy", "sample_percent")
_OTHERS = ("default_access", "widest_access", "required_fields", "reviewers", "chunk_profile", "connector")
_ZONES = sorted(available_timezones())

routes = web.RouteTableDef()


@routes.get("/sources")
@page
async def listing(visit: Visit) -> web.Response:
    visit.require("SourceService.CreateSource")
    api = visit.api.sources
    found = await visit.api.all_sources()
    return visit.render(
        "sources",
        sources=found,
        syncs={
            name: await api.GetSync(GetSyncRequest(source_id=name))
            for name, source in found.items()
            if source.HasField("connector")
        },
        presets=(await api.ListPresets(sources.ListPresetsRequest())).presets,
        policy=await api.GetTenantPolicy(sources.GetTenantPolicyRequest()),
    )


@routes.get("/sources/new")
@page
async def new(visit: Visit) -> web.Response:
    visit.require("SourceService.CreateSource")
    presets = (await visit.api.sources.ListPresets(sources.ListPresetsRequest())).presets
    source = next((source for source in presets if source.preset == visit.query.choice("preset")), None)
    if not source:
        raise web.HTTPNotFound
    source.id, source.owner, source.time_zone = "", visit.caller.subject, str(visit.words.zone)
    return visit.render("source", source=source, sync=None, zones=_ZONES)


@routes.get("/sources/item")
@page
async def show(visit: Visit) -> web.Response:
    visit.require("SourceService.UpdateSource")
    api = visit.api.sources
    source = await api.GetSource(sources.GetSourceRequest(source_id=visit.query.text("id")))
    sync = await api.GetSync(GetSyncRequest(source_id=source.id)) if source.HasField("connector") else None
    return visit.render("source", source=source, sync=sync, zones=_ZONES)


@routes.post("/sources/new")
@page
async def create(visit: Visit) -> web.Response:
    source = await visit.api.sources.CreateSource(sources.CreateSourceRequest(source=_source(await visit.form())))
    return go_to("/sources/item", id=source.id, done="saved")


@routes.post("/sources/item")
@page
async def update(visit: Visit) -> web.Response:
    request = sources.UpdateSourceRequest(
        source=_source(await visit.form()), update_mask=FieldMask(paths=[*_TEXTS, *_NUMBERS, *_OTHERS])
    )
    return go_to("/sources/item", id=(await visit.api.sources.UpdateSource(request)).id, done="saved")


@routes.post("/sources/sync")
@page
async def sync(visit: Visit) -> web.Response:
    form = await visit.form()
    request = SyncSourceRequest(
        source_id=form.text("id"), full="full" in form.fields, allow_empty="allow_empty" in form.fields
    )
    await visit.api.sources.SyncSource(request)
    return go_to("/sources/item", id=request.source_id)


@routes.post("/sources/remove")
@page
async def remove(visit: Visit) -> web.Response:
    form = await visit.form()
    request = sources.DeleteSourceRequest(source_id=form.text("id"), delete_documents="documents" in form.fields)
    await visit.api.sources.DeleteSource(request)
    return go_to("/sources", done="removed")


@routes.post("/sources/policy")
@page
async def set_policy(visit: Visit) -> web.Response:
    policy = TenantPolicy(require_source="require_source" in (await visit.form()).fields)
    await visit.api.sources.SetTenantPolicy(sources.SetTenantPolicyRequest(policy=policy))
    return go_to("/sources", done="saved")


def _source(form: Form) -> Source:
    source = Source(
        id=form.text("id"),
        etag=form.text("etag"),
        preset=form.choice("preset"),
        default_access=form.access("default_"),
        widest_access=form.access("widest_"),
        required_fields=form.names("required_fields"),
        reviewers=Reviewers(groups=form.names("reviewer_groups"), users=form.names("reviewer_users")),
        chunk_profile=ChunkProfile(max_tokens=form.number("max_tokens"), overlap_percent=form.number("overlap")),
        connector=_connector(form),
    )
    for name in (*_TEXTS, *_NUMBERS):
        setattr(source, name, form.text(name) if name in _TEXTS else form.number(name))
    if source.review_policy != ReviewPolicy.REVIEW_POLICY_SAMPLED:
        # The form still shows the share of the policy that was there before.
        source.sample_percent = 0
    return source


def _connector(form: Form) -> Connector | None:
    connector = Connector(exclude=form.names("exclude"))
    match form.text("place"):
        case "folder" | "s3_url" as place:
            setattr(connector, place, form.text(place))
        case "web":
            urls, scope = form.names("start_urls"), form.names("scope")
            connector.web.CopyFrom(WebSite(start_urls=urls, scope=scope, max_pages=form.number("max_pages")))
        case _:
            return None
    if minutes := form.number("minutes"):
        connector.interval.FromTimedelta(timedelta(minutes=minutes))
    return connector
