from io import BytesIO
from pathlib import Path

import pytest

from pressmark.v1.content_pb2 import Verdict
from pressmark_server.parse.pipeline import parse_file

DATA = Path(__file__).parent.parent / "data"


@pytest.fixture
def parse():
    """Parses text, bytes, an Office document that can save itself or, given only a name, a file in tests/data."""

    def response(filename, source=None):
        if source is None:
            source = (DATA / filename).read_bytes()
        elif isinstance(source, str):
            source = source.encode()
        elif not isinstance(source, bytes):
            source.save(saved := BytesIO())
            source = saved.getvalue()
        return parse_file(filename, source)

    return response


@pytest.fixture
def published(parse):
    """The document of a file that must be accepted."""

    def document(filename, source=None):
        response = parse(filename, source)
        assert response.verdict == Verdict.VERDICT_PUBLISH, response.document.findings
        return response.document

    return document


@pytest.fixture
def held(parse):
    """The document of a file that must wait for a reviewer."""

    def document(filename, source=None):
        response = parse(filename, source)
        assert response.verdict == Verdict.VERDICT_REVIEW
        return response.document

    return document


@pytest.fixture
def texts(published):
    return lambda filename, source=None: [block.text for block in published(filename, source).blocks]
