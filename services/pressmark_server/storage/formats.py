"""The version of all stored data. docs/upgrades.md says when it must be raised."""

from typing import Any

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError

FORMAT = 1


def check_format(found: int, what: str, reason: ErrorReason.ValueType = ErrorReason.ERROR_REASON_WRONG_STATE) -> None:
    if found > FORMAT:
        message = f"a newer release of Pressmark wrote {what} (format {found}, not {FORMAT}); upgrade this process"
        raise ServiceError(reason, message)


def missing_fields(wanted: dict[str, Any], present: dict[str, Any]) -> dict[str, Any]:
    """The part of a mapping's properties that an index lacks, down through its objects."""
    missing = {}
    for name, field in wanted.items():
        if name not in present:
            missing[name] = field
        elif inner := missing_fields(field.get("properties", {}), present[name].get("properties", {})):
            missing[name] = {**field, "properties": inner}
    return missing
