import pytest

from pressmark_server.parse.pipeline import parse_file


@pytest.fixture
def parse():
    def document(content, name="file.md"):
        return parse_file(name, content.encode() if isinstance(content, str) else content).document

    return document
