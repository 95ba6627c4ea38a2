"""The console of the run's server, reached over HTTP as a browser would reach it."""

import asyncio
import threading
from contextlib import AsyncExitStack, ExitStack
from datetime import timedelta

import httpx2
import pytest
from selectolax.lexbor import LexborHTMLParser

from pressmark import JobState
from pressmark.v1.document_pb2 import Access
from pressmark.v1.source_pb2 import Preset
from pressmark_server.console.server import serve_console
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster

ALL_ROLES = ("reader", "writer", "reviewer", "admin")


class Visitor(httpx2.Client):
    """Keeps cookies, and posts forms as the console's script does."""

    def sign_in(self, token):
        code = self.post("/links", data={"token": token}).json()["link"].partition("#")[2]
        self.post("/sign-in", data={"code": code}).raise_for_status()
        return self

    def page(self, path, /, **query):
        return LexborHTMLParser(self.get(path, params=query or None, follow_redirects=True).raise_for_status().text)

    def text(self, path, /, **query):
        return " ".join(self.page(path, **query).css_first("main").text(separator=" ").split())

    @property
    def csrf(self):
        return {"X-CSRF-Token": self.page("/").css_first("meta[name=csrf-token]").attributes["content"]}

    def post_form(self, path, /, **fields):
        return self.post(path, data=fields, headers=self.csrf)

    def submit(self, form, /, **changes):
        """Sends a form of a page with what it shows, but for `changes`."""
        fields = {}
        for field in form.css("[name]"):
            given = field.attributes
            if field.tag == "select":
                given = {**given, **(field.css_first("[selected]") or field.css_first("option")).attributes}
            if given.get("type") != "checkbox" or "checked" in given:
                fields[given["name"]] = field.text() if field.tag == "textarea" else given.get("value") or ""
        return self.post_form(form.attributes["action"], **fields | changes)


@pytest.fixture(scope="session")
def console_url(server):
    return server.folder.console_file.read_text()


@pytest.fixture
def token(server, tenant):
    def make(roles=ALL_ROLES, groups=("support",), tenant=tenant, lifetime=timedelta(hours=1)):
        return server.folder.token(tenant, groups, roles, "olga", lifetime)

    return make


@pytest.fixture
def visitor(console_url):
    """Opens a browser that has not signed in."""
    with ExitStack() as visitors:
        yield lambda url=console_url: visitors.enter_context(Visitor(base_url=url, trust_env=False, timeout=60))


@pytest.fixture
def olga(visitor, token):
    """Has signed in, with every role."""
    return visitor().sign_in(token())


@pytest.fixture
def staff(connect):
    return connect(["support"], ALL_ROLES)


@pytest.fixture
def hold(staff):
    """Sends a file to a source that is always reviewed."""
    access = Access(allow=["support", "sales"])
    staff.create_source("prices", preset=Preset.PRESET_PRICE_SHEET, default_access=access, time_zone="Asia/Shanghai")

    def send(name, content, **labels):
        labels = {"effective_time": "2020-01-01", **labels}
        job = staff.wait(staff.ingest(name, content, filename=name, source_id="prices", **labels))
        assert job.state == JobState.JOB_STATE_NEEDS_REVIEW
        return job

    return send


@pytest.fixture
def reviewer(visitor, token):
    return visitor().sign_in(token(["reviewer"]))


@pytest.fixture
def another_console(server, opensearch_url):
    """Starts a console in this process, on the stores and API of the run's server. Returns its URL."""
    loop, running = asyncio.new_event_loop(), AsyncExitStack()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    async def start(issuers=(), **options):
        settings = Settings(
            opensearch_url=opensearch_url,
            index_prefix=server.index_prefix,
            issuers=[server.folder.issuer(), *issuers],
            **{"console_listen": "127.0.0.1:0", **options},
        )
        running.push_async_callback((cluster := Cluster(settings)).close)
        return await running.enter_async_context(serve_console(settings, cluster, server.target))

    yield lambda **options: asyncio.run_coroutine_threadsafe(start(**options), loop).result()
    asyncio.run_coroutine_threadsafe(running.aclose(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
