"""The console's HTTP server, for as long as a block runs."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import grpc
import structlog
from aiohttp import web
from yarl import URL

from pressmark.channel import channel_options, is_loopback
from pressmark_server.access.tokens import Verifier
from pressmark_server.console import failures, guards, sign_in
from pressmark_server.console.oidc import Provider
from pressmark_server.console.pages import batches, documents, home, originals, quality, review, search, sources, upload
from pressmark_server.console.site import SITE, Site
from pressmark_server.console.vault import Vault
from pressmark_server.errors import invalid
from pressmark_server.listening import https_context
from pressmark_server.settings import Settings
from pressmark_server.storage.cluster import Cluster

_PAGES = (sign_in, home, review, originals, search, upload, documents, batches, sources, quality)
_USUAL_PORT, _ANY_PORT = 7380, "127.0.0.1:0"
# A token of 3,000 groups, or a reviewer's corrections. An upload is streamed, and the API limits it.
_FORM_BYTES = 4 * 2**20
# Requests that are running get this long to finish at a stop, as calls do.
_GRACE_SECONDS = 2


@asynccontextmanager
async def serve_console(settings: Settings, cluster: Cluster, api_target: str) -> AsyncIterator[str]:
    """`api_target` serves the API in plaintext, to this process alone. Yields the console's address in a browser."""
    listen = settings.console_listen or _ANY_PORT
    tls = https_context(settings, listen)
    if not (settings.console_url or is_loopback(listen)):
        raise invalid("the console listens beyond loopback, so set PRESSMARK_CONSOLE_URL to its address")
    with _bind(settings.console_listen) as listener:
        host, port = listener.getsockname()[:2]
        url = URL(settings.console_url or URL.build(scheme="https" if tls else "http", host=host, port=port)).origin()
        async with grpc.aio.insecure_channel(api_target, channel_options(api_target)) as channel:
            vault = Vault(cluster, settings.index_prefix)
            site = Site(settings, url, channel, Verifier(settings), vault, _provider(settings, url))
            # No access log: addresses hold queries, and the issuer's codes.
            runner = web.AppRunner(_application(site), access_log=None, shutdown_timeout=_GRACE_SECONDS)
            await runner.setup()
            try:
                await web.SockSite(runner, listener, ssl_context=tls).start()
                structlog.get_logger().info("console serving", url=str(url))
                yield str(url)
            finally:
                await runner.cleanup()


def _application(site: Site) -> web.Application:
    application = web.Application(middlewares=[guards.own_site_only, failures.explained], client_max_size=_FORM_BYTES)
    application[SITE] = site
    application.on_response_prepare.append(guards.add_headers)
    for module in _PAGES:
        application.add_routes(module.routes)
    application.router.add_static("/static", Path(__file__).parent / "static")
    return application


def _provider(settings: Settings, url: URL) -> Provider | None:
    if not settings.console_issuer:
        return None
    if not (issuer := next((each for each in settings.issuers if each.issuer == settings.console_issuer), None)):
        raise invalid("PRESSMARK_CONSOLE_ISSUER must be one of PRESSMARK_ISSUERS")
    return Provider(issuer, settings, str(url.with_path(sign_in.CALLBACK)))


def _bind(listen: str | None) -> socket.socket:
    if not listen:
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", _USUAL_PORT))
    host, _, port = (listen or _ANY_PORT).rpartition(":")
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), int(port)), family=family)
    except (OSError, OverflowError):
        raise invalid(f"PRESSMARK_CONSOLE_LISTEN must be a free HOST:PORT of this machine, not {listen}") from None
