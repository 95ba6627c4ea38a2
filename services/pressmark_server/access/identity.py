"""Who is calling, and whom an access list admits."""

from dataclasses import dataclass
from functools import cached_property

from pressmark.v1.document_pb2 import Access

EVERYONE = "everyone"


@dataclass(frozen=True)
class Identity:
    """What a verified token says."""

    subject: str
    tenant: str
    groups: frozenset[str]
    roles: frozenset[str]

    @cached_property
    def principals(self) -> frozenset[str]:
        """The caller's names, spelled as `allowed` and `denied` spell them."""
        return frozenset([f"u:{self.subject}", *(f"g:{group}" for group in (EVERYONE, *self.groups))])


def allowed(access: Access) -> list[str]:
    return [*(f"g:{group}" for group in access.allow), *(f"u:{user}" for user in access.allow_users)]


def denied(access: Access) -> list[str]:
    return [*(f"g:{group}" for group in access.deny), *(f"u:{user}" for user in access.deny_users)]


def admits(access: Access, caller: Identity) -> bool:
    """Deny wins."""
    return caller.principals.isdisjoint(denied(access)) and not caller.principals.isdisjoint(allowed(access))


def normalize(access: Access) -> None:
    """Sorts each list and drops repeats, so that lists which mean the same are equal."""
    for names in (access.allow, access.deny, access.allow_users, access.deny_users):
        names[:] = sorted(set(names))
