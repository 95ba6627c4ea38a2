"""One real OpenSearch for the run, and one `pressmark up` for each worker. Each test has a tenant of its own."""

import os
import uuid
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from lab import PATIENCE, Pause
from opensearchpy import OpenSearch
from PIL import Image, ImageDraw, ImageFont

from pressmark import Client
from pressmark_server.cli.main import main
from pressmark_server.local.install import fetch_opensearch
from pressmark_server.local.node import OpenSearchNode
from pressmark_server.local.process import LocalServer
from pressmark_server.settings import Settings


def pytest_xdist_setupnodes(config):
    """Parallel workers share one OpenSearch, which they find as they would an existing one."""
    if not (settings := Settings()).opensearch_url:
        config.add_cleanup((running := ExitStack()).close)
        home = Path(running.enter_context(TemporaryDirectory()))
        node = running.enter_context(OpenSearchNode(fetch_opensearch(settings), home / "opensearch"))
        os.environ["PRESSMARK_OPENSEARCH_URL"] = node.wait()


@pytest.fixture(scope="session")
def opensearch_url(tmp_path_factory):
    """PRESSMARK_OPENSEARCH_URL if it is set, else a node started for this run."""
    settings = Settings()
    if settings.opensearch_url:
        yield settings.opensearch_url
    else:
        with OpenSearchNode(fetch_opensearch(settings), tmp_path_factory.mktemp("opensearch")) as node:
            yield node.wait()


@pytest.fixture(scope="session")
def new_server(opensearch_url, tmp_path_factory):
    """Launches a `pressmark up` with its own folder on the run's OpenSearch. Entering it waits until it serves."""

    def launch(env=None, arguments=()):
        home = tmp_path_factory.mktemp("server")
        env = {"PRESSMARK_OPENSEARCH_URL": opensearch_url, "PRESSMARK_INDEX_PREFIX": "", **(env or {})}
        server = LocalServer(home / "data", home / "up.log", env=env, arguments=arguments)
        cleanup.callback(remove_indices, server.index_prefix)
        cleanup.callback(server.stop)
        return server

    def remove_indices(prefix):
        with closing(OpenSearch(opensearch_url, timeout=60)) as opensearch:
            opensearch.indices.delete(index=f"{prefix}*")

    with ExitStack() as cleanup:
        yield launch


@pytest.fixture(scope="session")
def server(new_server):
    """Has `target`, `folder`, `index_prefix` and `log_path`."""
    with new_server() as server:
        yield server


@pytest.fixture
def tenant():
    return f"tenant-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def connect(server, tenant):
    """Opens a client as a given caller, by default of this test's tenant."""

    def open_client(groups=(), roles=("reader", "writer"), tenant=tenant, subject="tester"):
        return clients.enter_context(Client(server.target, token=server.folder.token(tenant, groups, roles, subject)))

    with ExitStack() as clients:
        yield open_client


@pytest.fixture
def client(connect):
    return connect(groups=["support"])


@pytest.fixture(scope="session")
def printed():
    """Makes a picture of lines of text, 40 pixels apart from the point (40, 60)."""

    def picture(*lines, size=(720, 320), points=24):
        image = Image.new("RGB", size, "white")
        for number, line in enumerate(lines):
            ImageDraw.Draw(image).text((40, 60 + 40 * number), line, "black", ImageFont.load_default(points))
        return image

    return picture


@pytest.fixture(scope="session")
def image_file():
    """Saves pictures as the pages of a file."""

    def content(first, *rest, kind="PNG", **options):
        first.save(saved := BytesIO(), kind, save_all=bool(rest), append_images=rest, **options)
        return saved.getvalue()

    return content


@pytest.fixture
def pause(monkeypatch):
    """Stops the first call of an async function that `when` picks: before it runs, or `after`.

    Leaving the block lets the call go on, and waits until it has returned.
    """

    @contextmanager
    def pausing(owner, name, when=lambda *_: True, *, after=False):
        point, real, taken = Pause(), getattr(owner, name), []

        async def paused(*arguments, **options):
            if taken or not when(*arguments):
                return await real(*arguments, **options)
            taken.append(True)
            try:
                if not after:
                    await point.hold()
                result = await real(*arguments, **options)
                if after:
                    await point.hold()
                return result
            finally:
                point.is_left.set()

        monkeypatch.setattr(owner, name, paused)
        try:
            yield point
        finally:
            point.is_released.set()
        assert point.is_left.wait(PATIENCE)

    return pausing


@pytest.fixture
def run(tmp_path):
    """Runs the command, with no server named by the environment and an empty data folder unless told otherwise."""

    def run(*arguments, **env):
        defaults = {"PRESSMARK_TARGET": None, "PRESSMARK_TOKEN": None, "PRESSMARK_DATA": str(tmp_path / "data")}
        return CliRunner().invoke(main, list(map(str, arguments)), env=defaults | env, catch_exceptions=False)

    return run


@pytest.fixture
def local(run, server, tenant):
    """Runs a command against the local server, in this test's tenant."""
    return lambda *arguments: run(*arguments, "--data", server.folder.path, "--tenant", tenant)


@pytest.fixture
def folder(tmp_path):
    """Makes a folder that holds the given files."""

    def make(files, name="files"):
        (tmp_path / name).mkdir(exist_ok=True)
        for path, text in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(text)
        return tmp_path / name

    return make
