"""What a source is: its presets, its defaults, and what makes one sound."""

from pressmark.v1.document_pb2 import Authority
from pressmark.v1.source_pb2 import Preset, ReviewPolicy, Source, VersionRule
from pressmark_server.access.identity import EVERYONE, Identity, normalize
from pressmark_server.catalog.bounds import confine_given
from pressmark_server.catalog.zones import zone_named
from pressmark_server.errors import invalid

# A first guess: ten files in a hundred are few enough to read, and show a broken template within a day's uploads.
_SAMPLE_PERCENT = 10
_ALWAYS, _SAMPLED = ReviewPolicy.REVIEW_POLICY_ALWAYS, ReviewPolicy.REVIEW_POLICY_SAMPLED
_BY_DATE, _BY_FETCH = VersionRule.VERSION_RULE_EFFECTIVE_DATE, VersionRule.VERSION_RULE_FETCH_TIME
_PRESETS = {
    Preset.PRESET_UNSPECIFIED: Source(version_rule=_BY_FETCH, review_policy=ReviewPolicy.REVIEW_POLICY_ON_FINDINGS),
    Preset.PRESET_POLICY: Source(version_rule=_BY_DATE, review_policy=_ALWAYS, required_fields=["version"]),
    Preset.PRESET_PRODUCT_MANUAL: Source(version_rule=VersionRule.VERSION_RULE_LABEL, review_policy=_SAMPLED),
    Preset.PRESET_PRICE_SHEET: Source(version_rule=_BY_DATE, review_policy=_ALWAYS),
    Preset.PRESET_FAQ: Source(version_rule=_BY_FETCH, review_policy=_SAMPLED),
    Preset.PRESET_WEB_SITE: Source(version_rule=_BY_FETCH, review_policy=_SAMPLED),
    Preset.PRESET_SCAN: Source(version_rule=_BY_FETCH, review_policy=_ALWAYS),
    Preset.PRESET_TICKET: Source(version_rule=_BY_FETCH, review_policy=_ALWAYS, authority=Authority.AUTHORITY_CASE),
}
_OF_PRESET = ("authority", "version_rule", "required_fields", "review_policy")
STAMPS = ("etag", "create_time", "update_time")


def presets() -> list[Source]:
    return [completed(Source(preset=preset), owner="") for preset in _PRESETS if preset]


def completed(given: Source, owner: str) -> Source:
    """A copy with its defaults filled in. Raises if it contradicts itself."""
    source, preset = Source(), _PRESETS[given.preset]
    source.CopyFrom(given)
    source.owner = source.owner or owner
    source.authority = source.authority or preset.authority or Authority.AUTHORITY_OFFICIAL
    source.version_rule = source.version_rule or preset.version_rule
    source.review_policy = source.review_policy or preset.review_policy
    source.sample_percent = (source.sample_percent or _SAMPLE_PERCENT) * (source.review_policy == _SAMPLED)
    if given.sample_percent and not source.sample_percent:
        raise invalid("sample_percent needs the review policy SAMPLED")
    source.required_fields[:] = sorted({*given.required_fields} or {*preset.required_fields})
    source.time_zone = zone_named(source.time_zone).key
    if source.HasField("widest_access"):
        normalize(source.widest_access)
    if source.HasField("default_access"):
        normalize(source.default_access)
        if not source.HasField("widest_access"):
            source.widest_access.CopyFrom(source.default_access)
        confine_given(source.default_access, source, "default_access")
    elif source.HasField("connector"):
        raise invalid("a source with a connector needs default_access: say who may read its documents")
    return source


def updated(current: Source, given: Source, paths: list[str], owner: str) -> Source:
    """A copy with the fields at `paths` replaced."""
    known = [name for name in Source.DESCRIPTOR.fields_by_name if name not in ("id", *STAMPS)]
    if not paths or not set(paths).issubset(known):
        raise invalid(f"update_mask must name one or more of: {', '.join(known)}")
    replaced = set(paths).union(_OF_PRESET if "preset" in paths else ())
    source = Source()
    source.CopyFrom(current)  # With the fields that only a newer release knows.
    for name in replaced:
        source.ClearField(name)  # type: ignore[arg-type]
    source.MergeFrom(Source(**{field.name: value for field, value in given.ListFields() if field.name in paths}))
    if (source.review_policy or _PRESETS[source.preset].review_policy) != _SAMPLED and "sample_percent" not in paths:
        source.sample_percent = 0
    return completed(source, owner)


def is_reviewer(source: Source, caller: Identity) -> bool:
    groups, users = source.reviewers.groups, source.reviewers.users
    return not (groups or users) or caller.subject in users or not {EVERYONE, *caller.groups}.isdisjoint(groups)


def shown_to(caller: Identity, source: Source) -> Source:
    """A connector names the operator's folders and private addresses."""
    shown = Source()
    shown.CopyFrom(source)
    if "admin" not in caller.roles:
        shown.ClearField("connector")
    return shown
