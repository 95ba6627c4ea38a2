"""Makes the data set of today's format: `python tests/upgrades/make_data.py`. Never run it for a released format."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from opensearchpy import OpenSearch

from pressmark import Access, BlockCorrection, Client, ReviewPolicy
from pressmark.v1.evaluation_service_pb2 import Question
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings
from pressmark_server.storage.formats import FORMAT


def put(client, name, text, **options):
    return client.wait(client.ingest(name, text.encode(), filename=f"{name}.md", **options))


def fill(client):
    client.create_source(
        "policies", default_access=Access(allow=["support"]), review_policy=ReviewPolicy.REVIEW_POLICY_ALWAYS
    )
    for amount in (1000, 2000, 3000):
        put(client, "refunds", f"# 退款\n\n超过 {amount} 元的退款需要人工审核。\n", allow=["support"], batch_id="first")
    put(client, "hours", "The hotline is open from 8:00 to 2:00.", source_id="policies")
    [block] = client.get_parsed_document("hours", revision=1).blocks
    mended = BlockCorrection(block_id=block.id, text="The hotline is open from 8:00 to 22:00.")
    client.wait(client.approve("hours", 1, blocks=[mended]))
    put(client, "parcels", "A damaged parcel is replaced within a week.", source_id="policies")
    for name in ("withdrawn", "deleted-since", "narrowed-since"):
        put(client, name, f"The {name} leaflet.", allow=["support", "managers"])
    client.wait(client.delete("withdrawn", sequence=7))
    question = Question(question="退款需要审核吗？", relevant={"refunds": 1}, evidence=["需要人工审核"])
    client.store_question_set("daily", [question], groups="support")


def main():
    kept = Path(__file__).with_name(f"format-{FORMAT}")
    shutil.rmtree(kept, ignore_errors=True)
    with ExitStack() as opened:
        home = Path(opened.enter_context(TemporaryDirectory()))
        server = LocalServer(home / "data", home / "up.log")
        if url := Settings().opensearch_url:
            opened.callback(OpenSearch(url, timeout=60).indices.delete, index=f"{server.index_prefix}-*")
        opened.enter_context(server)
        token = server.folder.token("acme", ["support"], ["reader", "writer", "reviewer", "admin"])
        client = opened.enter_context(Client(server.target, token=token))
        fill(client)
        command = ["backup", kept / "backups", "--data", server.folder.path]
        subprocess.run([sys.executable, "-m", "pressmark_server", *command], check=True)
        client.wait(client.update("narrowed-since", allow=["managers"]))
        client.wait(client.delete("deleted-since"))
        shutil.copytree(server.folder.path / "blobs", kept / "blobs")
    [manifest] = kept.glob("backups/*/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"blob_url": "file:///blobs"}, indent=1) + "\n")


if __name__ == "__main__":
    main()
