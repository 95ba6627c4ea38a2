"""What the benchmarks on question sets share: a fresh server, and a set's documents ingested as Markdown.

A set is a folder with documents.jsonl ({"id", "title", "markdown"}) and questions.jsonl (see score_search.py).
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from opensearchpy import OpenSearch
from score_search import read_lines

from pressmark import ChunkProfile, Client, IngestRequest, Job, JobState, ParseOptions, at_rest, ingest_request
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings


@contextmanager
def fresh_server(**env: str) -> Iterator[LocalServer]:
    """With its own OpenSearch, unless PRESSMARK_OPENSEARCH_URL names one."""
    with TemporaryDirectory() as home:
        server = LocalServer(Path(home, "data"), Path(home, "up.log"), env={"PRESSMARK_INDEX_PREFIX": "", **env})
        try:
            with server:
                yield server
        finally:
            if url := env.get("PRESSMARK_OPENSEARCH_URL", Settings().opensearch_url):
                with closing(OpenSearch(url.split(","))) as opensearch:
                    opensearch.indices.delete(index=f"{server.index_prefix}-*")


def connect(server: LocalServer, tenant: str) -> Client:
    return Client(server.target, token=server.folder.token(tenant, roles=["reader", "writer"]))


def uploads(folder: Path, profile: ChunkProfile | None = None) -> list[IngestRequest]:
    labels = {"allow": "everyone", "options": ParseOptions(chunk_profile=profile)}
    return [
        ingest_request(each["id"], each["markdown"].encode(), filename=f"{each['id']}.md", **labels)
        for each in read_lines(folder / "documents.jsonl")
    ]


def ingest(client: Client, requests: list[IngestRequest]) -> list[Job]:
    """Returns once every document is searchable."""
    jobs = [result.job for result in client.ingest_many(requests)]
    # The last is likely to finish last, so little is asked of the server while it works.
    while working := [job for job in jobs if not at_rest(job)]:
        client.wait(working[-1])
        jobs = client.refresh(jobs)
    if failed := [job for job in jobs if job.state != JobState.JOB_STATE_READY]:
        raise SystemExit(f"{len(failed)} documents are not ready. The first:\n{failed[0]}")
    return jobs
