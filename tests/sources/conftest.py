import pytest

from pressmark import Access


@pytest.fixture
def admin(connect):
    return connect(roles=["admin"], subject="li")


@pytest.fixture
def reviewer(connect):
    return connect(roles=["reviewer"], subject="wang")


@pytest.fixture
def register(admin):
    """Registers a source, by default "s", that support may read."""
    return lambda source_id="s", **fields: admin.create_source(
        source_id, **{"default_access": Access(allow=["support"]), **fields}
    )


@pytest.fixture
def put(client):
    """Uploads text as the document "r" of the source "s", unless told otherwise, and waits."""

    def upload(text, document_id="r", **options):
        content = text.encode() if isinstance(text, str) else text
        return client.wait(client.ingest(document_id, content, **{"filename": "r.md", "source_id": "s", **options}))

    return upload


@pytest.fixture
def shown(client):
    return lambda reader=client, **options: [hit.chunk.text for hit in reader.search("review", **options).hits]


@pytest.fixture
def holds():
    return lambda job: sorted(finding.kind for finding in job.findings if finding.holds)
