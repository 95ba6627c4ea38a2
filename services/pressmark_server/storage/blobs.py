"""Where originals and parse results are kept. A blob has a document's key and a name, and is written once."""

import asyncio
import os
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit
from urllib.request import url2pathname

from obstore.exceptions import BaseError
from obstore.store import from_url

from pressmark_server.errors import ServiceError, invalid, unavailable
from pressmark_server.storage.batcher import Batcher

# The store retries by itself, by default for three minutes. Callers and workers have their own retries.
_RETRIES = {"max_retries": 2}
_FILES_TOGETHER, _THREADS = 16, 2


class Blobs(Protocol):
    out_of_reach: str
    """The copies that `delete` leaves."""

    async def put(self, key: str, name: str, content: bytes) -> None: ...

    async def get(self, key: str, name: str) -> bytes | None: ...

    async def delete(self, key: str, name: str) -> None: ...

    async def names(self, key: str) -> list[str]: ...

    def everything(self) -> AsyncIterator[tuple[str, str]]:
        """Each blob's key and name."""


def open_blobs(url: str, folder: str, *, is_new: bool) -> Blobs:
    """The blobs in `folder` under a file:// or s3:// URL."""
    parts = urlsplit(url)
    if parts.scheme == "file":
        return FolderBlobs(Path(url2pathname(parts.path)) / folder, is_new=is_new)
    if parts.scheme == "s3":
        return BucketBlobs(f"{url.rstrip('/')}/{folder}")
    raise invalid("PRESSMARK_BLOB_URL must start with file:// or s3://")


async def try_blobs(url: str) -> None:
    """Does with one blob all that the service does, or raises an error for the operator."""
    key, content = secrets.token_hex(8), b"written by pressmark doctor"
    step = "write"
    try:
        blobs = open_blobs(url, "doctor", is_new=True)
        await blobs.put(key, "probe", content)
        try:
            step = "read"
            read = await blobs.get(key, "probe")
            step = "list"
            names = await blobs.names(key)
        except ServiceError:
            with suppress(ServiceError):
                await blobs.delete(key, "probe")
            raise
        step = "delete"
        await blobs.delete(key, "probe")
    except ServiceError as error:
        if not error.__cause__:
            raise
        raise invalid(f"cannot {step} under PRESSMARK_BLOB_URL: {_explain(error.__cause__)}") from None
    if (read, names) != (content, ["probe"]):
        raise invalid("a blob that was just written could not be read back or listed; the store must be consistent")


def _explain(error: BaseException) -> str:
    """obstore's own message quotes the request, which can hold a web identity token. S3's error code is enough."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    code = re.search(r"<Code>(\w+)</Code>", str(error))
    answer = f"the answer was {code[1]}" if code else "there was no answer"
    return f"{answer}; check the bucket, AWS_REGION, AWS_ENDPOINT_URL, and the keys or the role and its policy"


def write_durably(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _in_threads() -> Batcher[Callable[[], bytes | None], bytes | None]:
    """Handing a small file to a thread costs more than reading it, so those that come together go together."""
    return Batcher(lambda each: asyncio.to_thread(_do_each, each), limit=_FILES_TOGETHER, lanes=_THREADS)


def _do_each(operations: list[Callable[[], bytes | None]]) -> list[bytes | Exception | None]:
    results: list[bytes | Exception | None] = []
    for operation in operations:
        try:
            results.append(operation())
        except OSError as error:
            results.append(error)
    return results


@contextmanager
def _as_outage() -> Iterator[None]:
    try:
        yield
    except (OSError, BaseError) as error:
        raise unavailable("The blob store") from error


class FolderBlobs:
    """Not obstore's local store, which does not sync, and hides from its listings what a killed writer left."""

    out_of_reach = "backups of the folder, and the disk's free blocks"

    def __init__(self, root: Path, *, is_new: bool) -> None:
        self._root = root
        self._read, self._change = _in_threads(), _in_threads()
        # Made only here, so that its absence later means that the volume is away, and not that the blobs are gone.
        if is_new:
            with _as_outage():
                root.mkdir(mode=0o700, parents=True, exist_ok=True)

    async def put(self, key: str, name: str, content: bytes) -> None:
        writing = asyncio.ensure_future(self._change(partial(write_durably, self._path(key, name), content)))
        with _as_outage():
            try:
                await asyncio.shield(writing)
            except asyncio.CancelledError:  # Or the caller's delete could come before the write.
                await asyncio.gather(writing, return_exceptions=True)
                raise

    async def get(self, key: str, name: str) -> bytes | None:
        with _as_outage(), suppress(FileNotFoundError):
            return await self._read(self._path(key, name).read_bytes)
        self._check_mounted()
        return None

    async def delete(self, key: str, name: str) -> None:
        with _as_outage():
            await self._change(partial(self._path(key, name).unlink, missing_ok=True))

    async def names(self, key: str) -> list[str]:
        return [name for owner, name in await self._list(self._path(key, "").parent) if owner == key]

    async def everything(self) -> AsyncIterator[tuple[str, str]]:
        for shelf in await asyncio.to_thread(lambda: list(self._root.glob("???/"))):
            for blob in await self._list(shelf):
                yield blob

    def _path(self, key: str, name: str) -> Path:
        return self._root / f"{key[:3]}/{key}.{name}"

    async def _list(self, shelf: Path) -> list[tuple[str, str]]:
        with _as_outage(), suppress(FileNotFoundError):
            files = [file.partition(".") for file in await asyncio.to_thread(os.listdir, shelf)]
            return [(key, name) for key, _, name in files if key]
        self._check_mounted()
        return []

    def _check_mounted(self) -> None:
        if not self._root.is_dir():
            raise unavailable("The blob store")


class BucketBlobs:
    """S3, or anything that speaks its protocol. The usual AWS_* variables give the endpoint, and keys or a role."""

    out_of_reach = "earlier object versions and replicas, if the bucket keeps them"

    def __init__(self, url: str) -> None:
        try:
            self._store = from_url(url, retry_config=_RETRIES)  # type: ignore[call-overload]
        except (BaseError, ValueError):
            raise invalid("PRESSMARK_BLOB_URL must be s3://BUCKET/FOLDER, and the AWS_* variables complete") from None

    async def put(self, key: str, name: str, content: bytes) -> None:
        with _as_outage():
            # In one part, because the parts of an abandoned upload appear in no listing.
            await self._store.put_async(f"{key}/{name}", content, use_multipart=False)

    async def get(self, key: str, name: str) -> bytes | None:
        with _as_outage(), suppress(FileNotFoundError):
            return bytes(await (await self._store.get_async(f"{key}/{name}")).bytes_async())
        return None

    async def delete(self, key: str, name: str) -> None:
        with _as_outage(), suppress(FileNotFoundError):
            await self._store.delete_async(f"{key}/{name}")

    async def names(self, key: str) -> list[str]:
        return [name async for _, name in self._list(key)]

    def everything(self) -> AsyncIterator[tuple[str, str]]:
        return self._list(None)

    async def _list(self, prefix: str | None) -> AsyncIterator[tuple[str, str]]:
        with _as_outage():
            async for page in self._store.list(prefix):
                for found in page:
                    key, _, name = found["path"].partition("/")
                    yield key, name
