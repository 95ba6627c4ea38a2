"""Backups as files, in a folder or a bucket.

A backup is a folder of gzipped JSON lines, and a manifest that lists them. The manifest is written last and removed
first, so a folder without one is no backup.
"""

import asyncio
import gzip
import hashlib
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import orjson
from obstore.exceptions import BaseError
from obstore.store import LocalStore, from_url
from pydantic import BaseModel

from pressmark_server.errors import ServiceError, invalid, wrong_state
from pressmark_server.storage.blobs import write_durably
from pressmark_server.storage.cluster import Json
from pressmark_server.storage.formats import check_format

_MANIFEST = "manifest.json"
_TIME = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"\d{8}T\d{6}\.\d{6}Z-[0-9a-f]{16}")
# Before compression. One part at a time is in memory.
_PART_BYTES = 8 * 2**20


class Part(BaseModel):
    file: str
    entries: int
    sha256: str


class IndexCopy(BaseModel):
    mappings: Json
    refresh_interval: str | None
    parts: list[Part]


class Manifest(BaseModel):
    format: int
    start_time: float
    catalog_id: str
    index_prefix: str
    blob_url: str
    profile: Json
    dimension: int
    indices: dict[str, IndexCopy]
    """By what follows the prefix."""

    @property
    def name(self) -> str:
        return backup_name(self.start_time, self.catalog_id)

    @property
    def entries(self) -> dict[str, int]:
        return {index: sum(part.entries for part in copy.parts) for index, copy in self.indices.items()}


def backup_name(start_time: float, catalog_id: str) -> str:
    """Names sort by time."""
    return f"{datetime.fromtimestamp(start_time, UTC):{_TIME}}-{catalog_id}"


def installation_of(name: str) -> str:
    return name.partition("-")[2]


class Archive:
    def __init__(self, place: str, *, create: bool = False) -> None:
        """`place` is a folder, or a file:// or s3:// URL."""
        self.place, url = place, urlsplit(place)
        self._folder: Path | None = None
        with self._trying("open"):
            if url.scheme == "s3":
                self._store = from_url(place.rstrip("/"), retry_config={"max_retries": 3})
            elif url.scheme == "file" or "://" not in place:
                self._folder = Path(url2pathname(url.path) if url.scheme == "file" else place).expanduser().resolve()
                if create:
                    self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not self._folder.is_dir():
                    raise invalid(f"there is no folder {place}")
                self._store = LocalStore(self._folder, automatic_cleanup=True)
            else:
                raise invalid("backups are kept in a folder, or under s3://BUCKET/FOLDER")

    async def names(self) -> dict[str, bool]:
        """Each backup that was begun, oldest first, and whether it is whole."""
        with self._trying("list"):
            folders = (await self._store.list_with_delimiter_async())["common_prefixes"]
        return {
            name: f"{name}/{_MANIFEST}" in await self._files(name) for name in sorted(filter(_NAME.fullmatch, folders))
        }

    async def write_parts(self, name: str, index: str, pages: AsyncIterator[list[Json]]) -> list[Part]:
        parts: list[Part] = []
        lines: list[bytes] = []
        size = 0

        async def flush() -> None:
            content = await asyncio.to_thread(gzip.compress, b"".join(lines), 6)
            file = f"{index}-{len(parts):05}.jsonl.gz"
            await self._put(name, file, content)
            parts.append(Part(file=file, entries=len(lines), sha256=hashlib.sha256(content).hexdigest()))
            lines.clear()

        async for page in pages:
            for entry in page:
                lines.append(orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE))
                if (size := size + len(lines[-1])) >= _PART_BYTES:
                    await flush()
                    size = 0
        if lines:
            await flush()
        return parts

    async def finish(self, manifest: Manifest) -> None:
        await self._put(manifest.name, _MANIFEST, manifest.model_dump_json(indent=1).encode())

    async def manifest(self, name: str) -> Manifest:
        try:
            fields = orjson.loads(await self._get(name, _MANIFEST))
            check_format(fields["format"], "this backup")
            manifest = Manifest.model_validate(fields)
        except (ValueError, LookupError, TypeError):
            raise _damaged(name, _MANIFEST) from None
        if manifest.name != name:
            raise _damaged(name, _MANIFEST)
        return manifest

    async def verify(self, manifest: Manifest) -> None:
        for part in (part for copy in manifest.indices.values() for part in copy.parts):
            await self._checked(manifest, part)

    async def read(self, manifest: Manifest, index: str) -> AsyncIterator[list[Json]]:
        """An index's entries, a part at a time. Each has an `id` and a `source`."""
        for part in manifest.indices[index].parts:
            content = await asyncio.to_thread(gzip.decompress, await self._checked(manifest, part))
            yield [orjson.loads(line) for line in content.splitlines()]

    async def remove(self, name: str) -> None:
        for path in sorted(await self._files(name), key=lambda path: not path.endswith(_MANIFEST)):
            with self._trying("delete from"):
                await self._store.delete_async(path)

    async def _checked(self, manifest: Manifest, part: Part) -> bytes:
        content = await self._get(manifest.name, part.file)
        if hashlib.sha256(content).hexdigest() != part.sha256:
            raise _damaged(manifest.name, part.file)
        return content

    async def _files(self, name: str) -> list[str]:
        with self._trying("list"):
            return [found["path"] async for page in self._store.list(name) for found in page]

    async def _get(self, name: str, file: str) -> bytes:
        with self._trying("read"):
            try:
                return bytes(await (await self._store.get_async(f"{name}/{file}")).bytes_async())
            except FileNotFoundError:
                raise _damaged(name, file) from None

    async def _put(self, name: str, file: str, content: bytes) -> None:
        with self._trying("write to"):
            if self._folder:
                await asyncio.to_thread(_write_whole, self._folder / name / file, content)
            else:
                await self._store.put_async(f"{name}/{file}", content, use_multipart=False)

    @contextmanager
    def _trying(self, step: str) -> Iterator[None]:
        try:
            yield
        except (OSError, BaseError, ValueError) as error:
            # obstore's own message quotes the request, which can hold a token.
            hint = "check its permissions" if self._folder else "check the bucket, the AWS_* variables and the policy"
            raise invalid(f"cannot {step} {self.place}: {getattr(error, 'strerror', None) or hint}") from None


def _write_whole(path: Path, content: bytes) -> None:
    """obstore's local store does not sync."""
    write_durably(draft := path.with_suffix(".new"), content)
    draft.rename(path)


def _damaged(name: str, file: str) -> ServiceError:
    return wrong_state(f"{file} of the backup {name} is missing or damaged; name another with --backup")
