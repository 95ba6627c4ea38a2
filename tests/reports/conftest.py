import pytest


@pytest.fixture
def admin(connect):
    return connect(roles=["admin", "reviewer"], subject="wang")


@pytest.fixture
def put(client):
    """Uploads a text, and waits until its job is at rest."""

    def upload(document_id, text, filename="rules.md", **options):
        return client.wait(client.ingest(document_id, text.encode(), filename=filename, allow="support", **options))

    return upload
