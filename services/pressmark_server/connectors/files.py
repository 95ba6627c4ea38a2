"""What folders and buckets have in common: a listing that tells which files have changed."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.connectors.mirror import Mirror
from pressmark_server.connectors.v1.state_pb2 import Note
from pressmark_server.errors import ServiceError
from pressmark_server.index.room import check_size
from pressmark_server.parse.identify import KNOWN_SUFFIXES, split_name

# The files of one listing page share a request for their notes.
PAGE_FILES = 1000
# Files that are read at once share their writes to the catalog. A larger file than this is read alone.
_GROUP_FILES = 100
_GROUP_BYTES = 32 * 2**20


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    size: int
    stamp: str
    read: Callable[[], Awaitable[bytes]]
    """Gives the file as it was listed, or raises ServiceError."""


async def mirror_files(files: list[Listed], mirror: Mirror) -> None:
    readable = []
    for file in files:
        if (suffix := split_name(file.name)[1].lower()) and suffix not in KNOWN_SUFFIXES:
            await mirror.rule_out(file.name, unsupported(f"{suffix} files"))
        else:
            readable.append(file)
    group: list[tuple[Listed, Note]] = []
    for file, note in zip(readable, await mirror.notes([file.name for file in readable]), strict=True):
        if mirror.trusts(note) and note.stamp == file.stamp:
            await mirror.keep(note)
            continue
        if len(group) == _GROUP_FILES or file.size + sum(other.size for other, _ in group) > _GROUP_BYTES:
            await _bring_all(group, mirror)
            group = []
        group.append((file, note))
    await _bring_all(group, mirror)


def unsupported(what: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_UNSUPPORTED_FORMAT, f"a sync does not read {what}")


def unreadable(why: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_UNREADABLE_FILE, why)


def being_written() -> ServiceError:
    return unreadable("it is being written; the next sync will take it")


async def _bring_all(group: list[tuple[Listed, Note]], mirror: Mirror) -> None:
    async with asyncio.TaskGroup() as tasks:
        for file, note in group:
            tasks.create_task(_bring(file, note, mirror))


async def _bring(file: Listed, before: Note, mirror: Mirror) -> None:
    try:
        check_size(file.size, mirror.settings, mirror.tenant)
        content = await file.read()
    except ServiceError as error:
        await mirror.skip(file.name, error)
    else:
        note = Note(
            name=file.name, stamp=file.stamp, digest=(await asyncio.to_thread(hashlib.sha256, content)).digest()
        )
        await mirror.bring(note, before, file.name.rpartition("/")[2], content)
