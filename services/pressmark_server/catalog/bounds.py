"""What a source lets its documents' labels be."""

from pressmark.v1.document_pb2 import Access, Authority, Labels
from pressmark.v1.source_pb2 import Source
from pressmark_server.access.identity import EVERYONE, allowed, normalize
from pressmark_server.catalog.labels import is_official
from pressmark_server.errors import invalid

_SHOWN_NAMES = 3


def confine(access: Access, source: Source) -> None:
    """Cuts a list down to those whom the source's widest access names too. That can leave nobody.

    Who is in a group is not known here, so a user or another group is never taken to be within it.
    """
    if not source.HasField("widest_access"):
        return
    widest = source.widest_access
    if EVERYONE not in widest.allow:
        for names, limit in ((access.allow_users, widest.allow_users), (access.allow, widest.allow)):
            names[:] = limit if EVERYONE in access.allow else set(names).intersection(limit)
    access.deny.extend(widest.deny)
    access.deny_users.extend(widest.deny_users)
    normalize(access)


def confine_given(access: Access, source: Source, field: str = "labels.access") -> None:
    """Adds the source's denials. Raises if the list allows anyone whom the source does not."""
    asked = set(allowed(access))
    confine(access, source)
    if beyond := sorted(asked.difference(allowed(access))):
        names = ", ".join(name[2:] for name in beyond[:_SHOWN_NAMES])
        raise invalid(f"{field} allows {names}, which the widest_access of the source {source.id!r} does not")


def check_authority(labels: Labels, source: Source) -> None:
    if is_official(labels) and source.authority != Authority.AUTHORITY_OFFICIAL:
        raise invalid(f"the source {source.id!r} is not official, so only a reviewer can make its documents official")
