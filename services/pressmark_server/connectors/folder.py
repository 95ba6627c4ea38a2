"""The folder connector."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.files import PAGE_FILES, Listed, being_written, mirror_files, unreadable
from pressmark_server.connectors.guards import Guard
from pressmark_server.connectors.mirror import Mirror, Problem
from pressmark_server.connectors.walk import Entry, walk, why_unreadable
from pressmark_server.parse.identify import KNOWN_SUFFIXES, split_name

# A file must have been left alone for this long. It is also the coarsest clock that a file system has (FAT's), so
# that any later write changes the stamp.
SETTLE_SECONDS = 2.0
# Where the system has it, a folder on the way needs no permission to be listed.
_ON_THE_WAY = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW
_CHECK_FOLDER = "Check that the folder is mounted on every worker, and that the workers' user may read it."
_CHECK_SUBFOLDER = "Check that it is mounted. If it is meant to be empty, remove it, or sync with allow_empty."


async def sync_folder(path: str, exclusions: Exclusions, guard: Guard, mirror: Mirror) -> None:
    root = await asyncio.to_thread(guard.folder, path)
    # The subfolders that were listed, and hold neither a folder nor a file of a kind that is read.
    empty: set[str] = set()

    def wanted(entry: Entry) -> bool:
        if entry.is_folder or split_name(entry.name)[1].lower() in KNOWN_SUFFIXES:
            empty.discard(entry.name.rpartition("/")[0])
        if not entry.is_folder:
            return not exclusions.cover(entry.name)
        if exclusions.cover(f"{entry.name}/") or guard.is_own(entry.path):
            return False
        empty.add(entry.name)
        return True

    entries = _with_status(walk(root, wanted))
    while page := await asyncio.to_thread(lambda: list(islice(entries, PAGE_FILES))):
        files = []
        for entry, status in page:
            if status:
                read = partial(_read_settled, entry.path, status, root, guard)
                files.append(Listed(entry.name, status.st_size, _stamp(status), read))
            elif entry.path == root:
                raise Problem(f"The folder was not listed: {entry.problem}.", _CHECK_FOLDER)
            else:
                empty.discard(entry.name)
                await mirror.skip(entry.name, unreadable(entry.problem))
                # A link, broken or not, may stand where a folder was.
                if (entry.is_folder and not entry.path.is_symlink()) or mirror.has_under(f"{entry.name}/"):
                    mirror.miss(
                        Problem(f"{entry.name} was not listed: {entry.problem}.", _CHECK_FOLDER), f"{entry.name}/"
                    )
        await mirror_files(files, mirror)
    if empty and not mirror.request.allow_empty:
        await _spare_emptied(empty, mirror)
    await mirror.finish()


async def _spare_emptied(empty: set[str], mirror: Mirror) -> None:
    """A volume that is not mounted leaves an empty folder. For a folder's one file to go is an ordinary edit."""
    lost = Counter(str(folder) for note in await mirror.unvisited() for folder in PurePosixPath(note.name).parents)
    for name in sorted(empty):
        if lost[name] > 1:
            mirror.miss(Problem(f"{name} has suddenly come back empty.", _CHECK_SUBFOLDER), f"{name}/")


def _with_status(entries: Iterator[Entry]) -> Iterator[tuple[Entry, os.stat_result | None]]:
    for entry in entries:
        try:
            yield entry, None if entry.problem else entry.path.stat()
        except OSError as error:
            yield Entry(entry.name, entry.path, why_unreadable(error)), None


def _stamp(status: os.stat_result) -> str:
    """A copy can keep the time of modification, but not the time of change."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


async def _read_settled(path: Path, listed: os.stat_result, root: Path, guard: Guard) -> bytes:
    await asyncio.sleep(min(SETTLE_SECONDS, listed.st_ctime + SETTLE_SECONDS - time.time()))
    try:
        return await asyncio.to_thread(_read, path, listed, root, guard)
    except OSError as error:
        raise unreadable(why_unreadable(error)) from None


def _read(path: Path, listed: os.stat_result, root: Path, guard: Guard) -> bytes:
    real = Path(os.path.realpath(path))
    # Not even into another allowed folder: its files may be meant for other readers.
    if not real.is_relative_to(root) or guard.is_own(real):
        raise unreadable("it is a link that leads out of the source's folder")
    with os.fdopen(open_without_links(real), "rb") as file:
        content = file.read(listed.st_size)
        if _stamp(os.fstat(file.fileno())) != _stamp(listed):
            raise being_written()
    return content


def open_without_links(real: Path) -> int:
    """Fails if any part of the path is a link, as one may have become since the path was checked."""
    folder = os.open(real.anchor, _ON_THE_WAY)
    try:
        for part in real.parts[1:-1]:
            above, folder = folder, os.open(part, _ON_THE_WAY, dir_fd=folder)
            os.close(above)
        # Without blocking, in case it has become a pipe.
        return os.open(real.name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    finally:
        os.close(folder)
