import asyncio
import time

from pressmark import JobState
from pressmark_server.index.tidy import Tidier


def test_a_purge_ends_though_the_document_changes_faster_than_it_can_be_tidied(server, client, monkeypatch):
    collect_blobs = Tidier._collect_blobs

    async def past_the_next_renewal(*arguments):
        await asyncio.sleep(server.settings.lease_seconds / 2)
        return await collect_blobs(*arguments)

    def is_purged():
        client.ingest("r", f"Review at {time.time()}.".encode(), filename="r.md", allow=["support"])
        time.sleep(0.3)
        return client.get_job(deletion.id).state == JobState.JOB_STATE_READY

    monkeypatch.setattr(Tidier, "_collect_blobs", past_the_next_renewal)
    deletion = client.delete("r")
    assert server.eventually(is_purged)
