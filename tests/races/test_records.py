"""Records that this process cannot read."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from pressmark import PressmarkError
from pressmark_server.catalog.v1.record_pb2 import Record
from pressmark_server.storage.formats import FORMAT


@pytest.mark.parametrize(
    ("stored", "message"),
    [(Record(format=FORMAT + 1).SerializeToString(), "a newer release"), (b"\xff", "a fault in Pressmark")],
    ids=["newer", "damaged"],
)
def test_it_is_left_as_it_is_and_fails_no_other_read(client, server, key, stored, message):
    client.ingest("sound.md", b"Review above 2000.", allow="support")
    index, source = server.stores.catalog.index, {"record": b64encode(stored).decode()}
    server.opensearch.index(index=index, id=key, body=source)
    with ThreadPoolExecutor(8) as pool:
        refused = [pool.submit(client.delete, "r") for _ in range(4)]
        assert {found.id for found in pool.map(client.get_document, ["sound.md"] * 40)} == {"sound.md"}
    for call in refused:
        with pytest.raises(PressmarkError, match=message):
            call.result()
    assert server.opensearch.get(index=index, id=key)["_source"] == source
