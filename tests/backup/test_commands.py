"""What `backup` and `restore` refuse, and what is left when one is cut short. They start from the kept data set."""

import asyncio
import json
import shutil
import time
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from lab import Lab
from opensearchpy import OpenSearch
from seaweed import BUCKET, KEY_ID, SECRET, seaweed

from pressmark import Client
from pressmark.v1.document_pb2 import Guards
from pressmark_server.backup import archive, indices
from pressmark_server.backup.archive import Archive
from pressmark_server.catalog import changes
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.record import document_key
from pressmark_server.catalog.revocation_store import Revocations
from pressmark_server.catalog.store import Catalog
from pressmark_server.catalog.v1.revocation_pb2 import Revocation
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.index.generations import Generations
from pressmark_server.local.folder import DataFolder
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster
from pressmark_server.storage.formats import FORMAT

KEPT = Path(__file__).parents[1] / f"upgrades/format-{FORMAT}"
DOCUMENTS = 4
REFUNDS = document_key("acme", "refunds")


class Site:
    """Stores that no service runs on."""

    def __init__(self, url, home, run):
        shutil.copytree(KEPT, home)
        self.url, self.backups, self.blobs, self._run = url, home / "backups", home / "blobs", run
        self.prefix = f"backup-{uuid.uuid4().hex[:8]}"
        [self.first] = self.backups.iterdir()

    def command(self, name, *arguments, place=None, **env):
        stores = {"OPENSEARCH_URL": self.url, "INDEX_PREFIX": self.prefix, "BLOB_URL": self.blobs.as_uri()}
        settings = {f"PRESSMARK_{name}": value for name, value in stores.items()} | {"PRESSMARK_DATA": None}
        return self._run(name, place or self.backups, "--json", *arguments, **settings | env)

    def does(self, *arguments, **options):
        result = self.command(*arguments, **options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def refuses(self, *arguments, **options):
        result = self.command(*arguments, **options)
        assert result.exit_code == 1, result.output
        return result.output

    def as_process(self, work):
        """Opens the catalog as a starting process does."""

        async def run():
            cluster = Cluster(Settings(opensearch_url=self.url))
            try:
                await (catalog := Catalog(cluster, self.prefix)).create(1)
                return await work(catalog)
            finally:
                await cluster.close()

        return asyncio.run(run())

    def has_refunds(self):
        return bool(self.as_process(lambda catalog: catalog.get(REFUNDS)).versions)


@pytest.fixture
def site(opensearch_url, tmp_path, run):
    site = Site(opensearch_url, tmp_path / "site", run)
    with closing(OpenSearch(opensearch_url, timeout=60)) as site.opensearch:
        yield site
        site.opensearch.indices.delete(index=f"{site.prefix}-*")


def delete_refunds(catalog):
    return catalog.change(
        REFUNDS, lambda record: changes.delete(record, Call("acme", "refunds", "a", 1, Guards(), 0), 1)
    )


async def fail(*_, **__):
    raise unavailable("OpenSearch")


def test_an_installation_with_data_is_replaced_only_when_asked_and_its_processes_write_no_more(site):
    site.does("restore")
    assert "--replace" in site.refuses("restore")
    assert "still uses these blobs" in twin(site)

    async def outlive_a_restore(catalog):
        await asyncio.to_thread(site.does, "restore", "--replace")
        await delete_refunds(catalog)

    with pytest.raises(ServiceError, match="must be restarted"):
        site.as_process(outlive_a_restore)
    assert site.has_refunds()


def twin(site):
    """Tries a fresh backup under another prefix."""
    site.does("backup", place=site.backups.with_name("fresh"))
    return site.refuses("restore", place=site.backups.with_name("fresh"), PRESSMARK_INDEX_PREFIX=f"{site.prefix}-twin")


def test_no_process_starts_on_an_interrupted_restore_and_it_can_be_run_again(site, monkeypatch):
    assert not site.has_refunds()  # An empty installation needs no --replace.
    with monkeypatch.context() as patch:
        patch.setattr(Generations, "create_first", fail)
        site.refuses("restore")
    with pytest.raises(ServiceError, match="a restore has not finished"):
        site.has_refunds()
    assert "a restore has not finished" in site.refuses("backup")
    assert site.does("restore")["documents"] == DOCUMENTS
    assert site.has_refunds()


def backdate(site):
    """So that a catalog made now is newer than the backup, whatever the clock says."""
    manifest = json.loads((site.first / "manifest.json").read_text()) | {"start_time": 1000.0}
    site.first = site.first.rename(site.backups / archive.backup_name(1000, manifest["catalog_id"]))
    (site.first / "manifest.json").write_text(json.dumps(manifest))


def test_a_delete_that_an_empty_stand_in_accepted_holds(site):
    backdate(site)
    site.as_process(delete_refunds)
    assert {"tenant": "acme", "document_id": "refunds"} in site.does("restore", "--replace")["deleted"]


def test_a_tenant_that_was_erased_while_an_empty_catalog_stood_in_stays_erased(site):
    async def erase(catalog):
        notes = Revocations(site.blobs.as_uri(), await catalog.open(), is_new=True)
        await notes.add("tenant", document_key("acme", ""), Revocation(after=time.time_ns() // 1000, tenant="acme"))

    backdate(site)
    site.as_process(erase)
    assert site.does("restore")["documents"] == 0
    assert site.opensearch.count(index=f"{site.prefix}-sources")["count"] == 0


def test_a_backup_that_was_cut_short_is_passed_over_and_old_ones_are_removed(site, monkeypatch):
    site.does("restore")
    shutil.rmtree(site.first)
    monkeypatch.setattr(archive, "_PART_BYTES", 1000)
    monkeypatch.setattr(indices, "_PAGE", 2)
    whole = site.does("backup")["backup"]
    with monkeypatch.context() as patch:
        patch.setattr(Archive, "finish", fail)
        site.refuses("backup", "--keep-days", 0)
    _, torn = sorted(path.name for path in site.backups.iterdir())
    assert "no whole backup" in site.refuses("restore", "--backup", torn)
    restored = site.does("restore", "--replace")
    assert (restored["backup"], restored["documents"]) == (whole, DOCUMENTS)

    foreign = shutil.copytree(site.backups / whole, site.backups / archive.backup_name(1000, "0" * 16))
    (site.backups / "notes").mkdir()
    made = site.does("backup", "--keep-days", 0)
    assert made["removed"] == [whole, torn]
    assert {path.name for path in site.backups.iterdir()} == {made["backup"], foreign.name, "notes"}


def test_nothing_is_touched_unless_the_backup_and_the_notes_are_sound(site):
    assert "check PRESSMARK_INDEX_PREFIX" in site.refuses("backup")
    assert "there is no folder" in site.refuses("restore", place=site.backups / "nowhere")
    assert "no whole backup" in site.refuses("restore", place=site.blobs)
    assert "s3://BUCKET" in site.refuses("restore", place="ftp://127.0.0.1/backups")
    assert "-revocations" in site.refuses("restore", PRESSMARK_BLOB_URL=site.backups.as_uri())

    file = site.first / "manifest.json"
    manifest = json.loads(file.read_text())
    other = shutil.copytree(site.first, site.backups / archive.backup_name(manifest["start_time"], "0" * 16))
    (other / "manifest.json").write_text(json.dumps(manifest | {"catalog_id": "0" * 16}))
    assert "different catalogs" in site.refuses("restore")
    shutil.rmtree(other)

    part = next(site.first.glob("log-*"))
    part.write_bytes(part.read_bytes()[:-1])
    assert f"{part.name} of the backup" in site.refuses("restore")
    for text, problem in ((json.dumps({"format": FORMAT + 1}), "a newer release"), ("{", "damaged"), ("[]", "damaged")):
        file.write_text(text)
        assert problem in site.refuses("restore")
    assert not site.opensearch.indices.get(index=f"{site.prefix}-*")


def test_a_data_folder_is_restored_while_stopped_and_backed_up_while_running(site, tmp_path):
    folder = DataFolder(tmp_path / "data")
    site.prefix = folder.index_prefix()
    shutil.copytree(site.blobs, folder.path / "blobs")
    local = {"PRESSMARK_DATA": str(folder.path), "PRESSMARK_INDEX_PREFIX": None, "PRESSMARK_BLOB_URL": None}
    assert site.does("restore", **local)["documents"] == DOCUMENTS
    with folder.claimed(), folder.announced("127.0.0.1:1"):
        assert "stop it first" in site.refuses("restore", "--replace", **local)
        assert site.does("backup", **local)["entries"]["sources"] == 1


@pytest.mark.platform
def test_backups_and_notes_in_s3(site, tmp_path):
    (tmp_path / "s3").mkdir()
    with seaweed(tmp_path / "s3") as (url, bucket):
        for path in site.blobs.glob("*/*/*"):
            bucket.put(f"blobs/{path.parents[1].name}/{path.name.replace('.', '/')}", path.read_bytes())
        env = {
            "PRESSMARK_BLOB_URL": f"s3://{BUCKET}/blobs",
            "AWS_ENDPOINT_URL": url,
            "AWS_ALLOW_HTTP": "true",
            "AWS_ACCESS_KEY_ID": KEY_ID,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        restored = site.does("restore", **env)
        assert (restored["documents"], len(restored["narrowed"]), restored["lost"]) == (DOCUMENTS, 1, [])
        place = f"s3://{BUCKET}/backups/"
        first = site.does("backup", place=place, **env)["backup"]
        assert site.does("backup", "--keep-days", 0, place=place, **env)["removed"] == [first]
        assert site.does("restore", "--replace", place=place, **env)["documents"] == DOCUMENTS


@pytest.mark.platform
def test_a_data_folder_gets_back_its_own_opensearch(tmp_path, run):
    own = {"PRESSMARK_OPENSEARCH_URL": "", "PRESSMARK_INDEX_PREFIX": "", "PRESSMARK_BLOB_URL": ""}
    with LocalServer(tmp_path / "data", tmp_path / "up.log", env=own) as server:
        token = server.folder.token(roles=["reader", "writer"])
        with Client(server.target, token=token) as client:
            client.wait(client.ingest("a", b"Review above 3000.", filename="a.md", allow=["everyone"]))
        assert run("backup", tmp_path / "backups", **own).exit_code == 0
    shutil.rmtree(tmp_path / "data/opensearch")
    assert "Restored 1 document" in run("restore", tmp_path / "backups", **own).output
    with (
        LocalServer(tmp_path / "data", tmp_path / "up.log", env=own) as server,
        Client(server.target, token=token) as client,
    ):
        assert Lab.eventually(lambda: client.search("review").hits)[0].document_id == "a"
