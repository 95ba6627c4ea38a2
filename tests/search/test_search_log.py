"""From a search id to the chunks that it returned, and the jobs that supplied them."""

import asyncio
from base64 import b64decode

import pytest

from pressmark import NotFoundError, PermissionDeniedError, SearchResponse
from pressmark_server.access.identity import Identity
from pressmark_server.errors import ServiceError
from pressmark_server.index.search_log import SearchLog


def test_an_admin_gets_from_a_search_id_to_the_batch_until_the_tenant_is_erased(client, connect, tenant):
    text = b"# A\n\nReview above 3000.\n\n# B\n\nShip."
    job = client.wait(client.ingest("r", text, filename="r.md", allow="support", batch_id="march"))
    response, admin = client.search("review", 1, expand="neighbors"), connect(roles=["admin"])
    logged = admin.get_search(response.search_id)
    assert (logged.caller, logged.generation, logged.mode) == ("tester", response.generation, response.mode)
    assert logged.create_time.ToDatetime() > job.create_time.ToDatetime()
    [hit] = logged.hits
    assert hit.chunk_ids == [chunk.id for chunk in client.list_chunks("r")]
    assert (hit.trace_id, admin.get_job(hit.trace_id).batch_id) == (job.id, "march")

    with pytest.raises(PermissionDeniedError):
        client.get_search(response.search_id)
    with pytest.raises(NotFoundError):
        connect(roles=["admin"], tenant=f"{tenant}-other").get_search(response.search_id)
    connect(roles=["operator"]).erase_tenant(tenant)
    with pytest.raises(NotFoundError):
        admin.get_search(response.search_id)


def test_another_process_soon_sees_a_search_and_no_text_is_stored(client, server, tenant, in_process):
    client.wait(client.ingest("r", b"Review xyzzy.", filename="r.md", allow="support"))
    search_id = client.search("plugh xyzzy").search_id

    async def stored(stores):
        async with asyncio.timeout(60):
            while not (source := await SearchLog(stores.cluster, server.index_prefix, 1)._read(search_id)):
                await asyncio.sleep(0.1)
        return source

    source = in_process(stored)
    entry = b64decode(source.pop("search"))
    assert source.keys() == {"tenant", "time"}
    assert (b"r:1:0:" in entry, b"xyzzy" in entry, b"plugh" in entry) == (True, False, False)


def test_searches_outlast_an_outage_and_a_shutdown_but_not_their_time_or_their_tenant(server, in_process):
    async def work(stores):
        def log(days=1):
            return SearchLog(stores.cluster, f"{server.index_prefix}-apart", days)

        async def kept():
            return [tenant for tenant in "ab" if await log()._read(tenant)]

        first = log()
        for tenant in "ab":
            first.add(Identity("li", tenant, frozenset(), frozenset()), SearchResponse(search_id=tenant))
        await first._flush()  # There is no index yet, so it fails.
        await first.create()
        await first.close()
        await log().expire()
        assert await kept() == ["a", "b"]
        await log().erase_tenant("a")
        assert await kept() == ["b"]
        assert (await log().get("b", "b")).caller == "li"
        with pytest.raises(ServiceError, match="not found"):
            await log(days=1e-9).get("b", "b")
        await log(days=1e-9).expire()
        assert await kept() == []

    in_process(work)
