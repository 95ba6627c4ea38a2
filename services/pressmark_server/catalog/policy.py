"""How a source's policy binds a revision, and what it holds one for."""

import hashlib
import re
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Finding
from pressmark.v1.source_pb2 import ReviewPolicy, Source, VersionRule
from pressmark_server.catalog import bounds
from pressmark_server.catalog.labels import is_official
from pressmark_server.catalog.ordering import stated_label, stated_time
from pressmark_server.catalog.record import expiry, seconds
from pressmark_server.catalog.v1.record_pb2 import Policy, Record, Version
from pressmark_server.errors import invalid, wrong_state

ALWAYS, SAMPLED = "always_reviewed", "sampled_for_review"
_VERSION, _DATE = "version", "effective date"
_GIVE_A_DATE = "Give the date when you approve it, or upload it again with one."


def source_of(record: Record) -> str:
    return record.versions[-1].revision.source_id if record.versions else ""


def check_source(record: Record, upload: Version) -> None:
    """A document can join a source. It cannot leave one."""
    if source_of(record) not in ("", upload.revision.source_id):
        raise wrong_state(f"the document belongs to the source {source_of(record)!r}; name that in source_id")


def govern_upload(upload: Version, source: Source) -> None:
    """Gives an upload its source's defaults, and holds it to the source's limits."""
    labels, options = upload.revision.labels, upload.options
    if not labels.HasField("access"):
        if not source.HasField("default_access"):
            raise invalid(f"labels.access is required, because the source {source.id!r} has no default_access")
        labels.access.CopyFrom(source.default_access)
    labels.authority = labels.authority or source.authority
    bounds.check_authority(labels, source)
    bounds.confine_given(labels.access, source)
    for option in ("chunk_profile", "ticket_fields"):
        if getattr(source, option).ByteSize() and not getattr(options, option).ByteSize():
            getattr(options, option).CopyFrom(getattr(source, option))
    _bind(upload, source)


def govern_again(version: Version, source: Source) -> None:
    """A kept revision that becomes the next one comes under the policy of today."""
    labels = version.revision.labels
    bounds.confine_given(labels.access, source, "that revision's access")
    by_reviewer = any(
        "authority" in made.fields and made.labels.authority == labels.authority for made in version.corrections
    )
    if is_official(labels) and not by_reviewer:
        labels.authority = source.authority
    _bind(version, source)


def vouch(upload: Version) -> None:
    """What a reviewer has just written needs no label, date or second look unless the gate finds something."""
    upload.policy.version_rule, upload.policy.review_percent = VersionRule.VERSION_RULE_FETCH_TIME, 0
    upload.policy.ClearField("required_fields")


def _bind(version: Version, source: Source) -> None:
    version.revision.source_id = source.id
    policy = Policy(
        preset=source.preset,
        version_rule=source.version_rule,
        time_zone=source.time_zone,
        required_fields=source.required_fields,
        review_percent=100 if source.review_policy == ReviewPolicy.REVIEW_POLICY_ALWAYS else source.sample_percent,
        owner=source.owner,
    )
    version.policy.CopyFrom(policy)


def findings(version: Version) -> Iterator[Finding]:
    """What a revision lacks once its file is read, and whether it is to be reviewed whatever is found."""
    if not (version.HasField("policy") and version.HasField("stated")):
        return
    policy = version.policy
    required = {field_name(name): name for name in policy.required_fields}
    if not stated_label(version) and (_VERSION in required or policy.version_rule == VersionRule.VERSION_RULE_LABEL):
        message = "Its source requires a version, and neither the upload nor the file gives one."
        yield _hold("missing_version", message, "Give the version when you approve it, or upload it again with one.")
    yield from _of_date(version, _DATE in required or policy.version_rule != VersionRule.VERSION_RULE_FETCH_TIME)
    metadata = {**version.parsed.summary.metadata, **dict(version.revision.labels.metadata.items())}
    present = {field_name(name) for name, value in metadata.items() if value not in ("", None)}
    for name in sorted(required.keys() - present - {_VERSION, _DATE}):
        message = f"Its source requires the field {required[name]!r}, and neither the upload nor the file gives it."
        yield _hold("missing_field", message, "Add it to the metadata, or to the head of the file.")
    if policy.review_percent == 100:
        yield _hold(ALWAYS, "Its source has every revision reviewed.", "Check it, and approve it.")
    elif _lot(version) < policy.review_percent:
        message = f"It is among the {policy.review_percent}% of its source's files that are reviewed."
        yield _hold(SAMPLED, message, "Check it, and approve it.")


def field_name(name: str) -> str:
    """The same for "Effective_Date" and "effective date"."""
    return re.sub(r"[\s_.-]+", " ", name.casefold()).strip()


def _of_date(version: Version, is_required: bool) -> Iterator[Finding]:
    revision, stated = version.revision, version.stated
    if revision.labels.validity.HasField("effective_time") or version.HasField("rolled_back_date"):
        return
    problem = stated.date_problem
    if (
        stated.HasField("effective_time")
        and not revision.replaced_by
        and seconds(stated.effective_time) >= expiry(revision)
    ):
        problem = "is not before the expire_time of the upload"
    if problem:
        finding = _hold("unclear_date", f"The file's effective date {problem}.", _GIVE_A_DATE)
        if stated.HasField("date_location"):
            finding.location.CopyFrom(stated.date_location)
        yield finding
    elif is_required and not stated_time(version):
        message = "Its source requires an effective date, and neither the upload nor the file gives one."
        yield _hold("missing_date", message, _GIVE_A_DATE)


def _lot(version: Version) -> int:
    """From 0 to 99, by the file's bytes alone: another name, id or try draws the same."""
    return int.from_bytes(hashlib.sha256(version.revision.file_hash.encode()).digest()[:8]) % 100


def _hold(kind: str, message: str, next_action: str) -> Finding:
    return Finding(kind=kind, message=message, next_action=next_action, holds=True)
