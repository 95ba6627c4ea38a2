import pytest

from pressmark_server.models.hub import DEFAULT_MODEL
from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.settings import Settings


@pytest.fixture(scope="session")
def tokenizer():
    return Tokenizer(DEFAULT_MODEL, Settings().cache_dir)
