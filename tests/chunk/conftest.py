import pytest

from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL


@pytest.fixture(scope="session")
def tokenizer():
    return Tokenizer(DEFAULT_MODEL, Settings().cache_dir)
