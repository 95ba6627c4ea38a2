"""The S3 connector. The workers' AWS_* variables give the endpoint and the keys."""

from functools import partial

from obstore.exceptions import BaseError
from obstore.store import S3Store

from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.connectors.files import PAGE_FILES, Listed, being_written, mirror_files, unreadable
from pressmark_server.connectors.guards import Guard
from pressmark_server.connectors.mirror import Mirror, Problem
from pressmark_server.connectors.walk import is_visible
from pressmark_server.parse.identify import split_name

# obstore refuses some keys with a ValueError. Its messages name endpoints and request ids, so only their type is told.
_FAILURES = (BaseError, OSError, ValueError)
_CHECK_BUCKET = (
    "Check that the bucket exists, that the workers' AWS keys and region reach it, "
    'and that no key in it has "//", "/../" or a control character.'
)


async def sync_bucket(url: str, exclusions: Exclusions, guard: Guard, mirror: Mirror) -> None:
    bucket, prefix = guard.bucket(url)
    try:
        store = S3Store(bucket, retry_config={"max_retries": 3})
        async for page in store.list(prefix or None, chunk_size=PAGE_FILES):
            files = []
            for found in page:
                key, size, etag = found["path"], found["size"], found["e_tag"]
                name = key.removeprefix(prefix)
                # Consoles make an empty object for each folder.
                is_folder = not size and not split_name(name)[1]
                is_shown = key.startswith(prefix) and all(map(is_visible, name.split("/")))
                if is_shown and not is_folder and not exclusions.cover(name):
                    stamp = f"{size} {etag} {found['last_modified'].timestamp()}"
                    files.append(Listed(name, size, stamp, partial(_read, store, key, size)))
            await mirror_files(files, mirror)
    except _FAILURES as error:
        raise Problem(f"The bucket was not listed to its end ({type(error).__name__}).", _CHECK_BUCKET) from None
    await mirror.finish()


async def _read(store: S3Store, key: str, size: int) -> bytes:
    try:
        found = await store.get_async(key)
        if found.meta["size"] != size:
            raise being_written()
        return bytes(await found.bytes_async())
    except _FAILURES as error:
        raise unreadable(f"it could not be fetched ({type(error).__name__})") from None
