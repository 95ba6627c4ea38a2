"""The notes of revocations, in the blob store, where they outlive OpenSearch.

They have a folder of their own beside the documents' blobs, so that no purge or sweep meets them.
"""

import secrets
from collections import defaultdict
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from google.protobuf.message import DecodeError

from pressmark_server.catalog.v1.revocation_pb2 import Revocation
from pressmark_server.errors import ServiceError, wrong_state
from pressmark_server.storage.blobs import open_blobs
from pressmark_server.storage.formats import check_format

Subject: TypeAlias = Literal["document", "source", "tenant"]

# Raised only when notes change, so that a release can restore its backup after a newer one has run.
_FORMAT = 1
_CONFIRMED = "-confirmed"
_MARK = ("backups", "made")


class Noted(NamedTuple):
    note: Revocation
    is_confirmed: bool
    """The write is known to have succeeded."""


class Revocations:
    def __init__(self, blob_url: str, catalog_id: str, *, is_new: bool) -> None:
        self._blobs = open_blobs(blob_url, f"{catalog_id}-revocations", is_new=is_new)

    async def add(self, subject: Subject, key: str, note: Revocation) -> str:
        """Comes before the write that it tells of. Returns the note's name."""
        note.format, name = _FORMAT, f"{note.after}-{secrets.token_hex(4)}"
        await self._blobs.put(f"{key}-{subject}", name, note.SerializeToString())
        return name

    async def confirm(self, key: str, name: str) -> None:
        """Without this, a restore shuts out whom a document's note shuts out, but lets in nobody new."""
        with suppress(ServiceError):
            await self._blobs.put(f"{key}-document", name + _CONFIRMED, b"")

    async def mark(self) -> None:
        """Lets a restore tell a folder without notes from a folder that is lost."""
        await self._blobs.put(*_MARK, b"")

    async def is_marked(self) -> bool:
        with suppress(ServiceError):
            return await self._blobs.get(*_MARK) is not None
        return False

    async def names(self) -> defaultdict[str, dict[str, list[str]]]:
        """Of all the notes, by subject and key."""
        names: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        async for owner, name in self._blobs.everything():
            key, _, subject = owner.partition("-")
            names[subject].setdefault(key, []).append(name)
        return names

    async def read(self, subject: Subject, key: str, names: list[str], since: int) -> list[Noted]:
        """Those that something with the stamp `since` may lack, oldest first."""
        found = []
        for name in names:
            if name.endswith(_CONFIRMED) or int(name.partition("-")[0]) < since:
                continue
            # One that is empty was cut short by a crash, and so was followed by no write.
            if content := await self._blobs.get(f"{key}-{subject}", name):
                found.append(Noted(_parsed(content, f"{name} of {key}-{subject}"), name + _CONFIRMED in names))
        return sorted(found, key=lambda noted: noted.note.after)


def _parsed(content: bytes, which: str) -> Revocation:
    try:
        note = Revocation.FromString(content)
    except DecodeError:
        raise wrong_state(f"the revocation note {which} is damaged; put back a copy of it, or remove it") from None
    check_format(note.format, "a revocation note")
    return note
