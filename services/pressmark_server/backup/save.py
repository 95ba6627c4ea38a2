"""Making a backup, while the service runs, and removing those that have had their time."""

import time
from contextlib import aclosing
from datetime import timedelta

from pressmark_server.backup import indices
from pressmark_server.backup.archive import Archive, IndexCopy, Manifest, backup_name, installation_of
from pressmark_server.catalog.revocation_store import Revocations
from pressmark_server.catalog.store import Catalog
from pressmark_server.errors import unavailable, wrong_state
from pressmark_server.index.generations import Generations
from pressmark_server.storage.cluster import Cluster, NotThere
from pressmark_server.storage.formats import FORMAT, check_format


async def back_up(cluster: Cluster, prefix: str, blob_url: str, archive: Archive) -> Manifest:
    start_time = time.time()
    try:
        catalog_id = await Catalog(cluster, prefix).open()
    except NotThere:
        raise wrong_state(f"there is no index {prefix}-catalog to back up; check PRESSMARK_INDEX_PREFIX") from None
    await Revocations(blob_url, catalog_id, is_new=False).mark()
    serving = (await Generations(cluster, prefix).now()).serving
    if not (chunks := await indices.describe(cluster, serving.index)):
        raise unavailable("The index")
    name, copies = backup_name(start_time, catalog_id), {}
    for index in indices.COPIED:
        if not (state := await indices.describe(cluster, f"{prefix}-{index}")):
            if index in indices.MADE_ON_FIRST_USE:
                continue
            raise wrong_state(f"the index {prefix}-{index} is missing, so a backup would not be whole")
        check_format(state["mappings"].get("_meta", {}).get("format", 0), f"the index {prefix}-{index}")
        async with aclosing(indices.pages(cluster, prefix, index)) as pages:
            copies[index] = IndexCopy(
                mappings=state["mappings"],
                refresh_interval=state["settings"]["index"].get("refresh_interval"),
                parts=await archive.write_parts(name, index, pages),
            )
    manifest = Manifest(
        format=FORMAT,
        start_time=start_time,
        catalog_id=catalog_id,
        index_prefix=prefix,
        blob_url=blob_url,
        profile=serving.meta["profile"],
        dimension=chunks["mappings"]["properties"]["vector"]["dimension"],
        indices=copies,
    )
    await archive.finish(manifest)
    return manifest


async def prune(archive: Archive, newest: Manifest, kept_days: float) -> list[str]:
    """Only of the same installation: one that starts empty after a loss must not remove what could restore it."""
    oldest = backup_name(max(0, newest.start_time - timedelta(days=kept_days).total_seconds()), newest.catalog_id)
    old = [name for name in await archive.names() if name < oldest and installation_of(name) == newest.catalog_id]
    for name in old:
        await archive.remove(name)
    return old
