"""An OpenSearch for a benchmark that reaches it directly."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.settings import Settings


@contextmanager
def opensearch(options: Mapping[str, object] | None = None) -> Iterator[str]:
    """The URL of a node of its own, with these options, unless PRESSMARK_OPENSEARCH_URL names one."""
    settings = Settings()
    if settings.opensearch_url:
        yield settings.opensearch_url
    else:
        with TemporaryDirectory() as home, OpenSearchNode(fetch_opensearch(settings), Path(home), options) as node:
            yield node.wait()
