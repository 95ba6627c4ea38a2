"""One request by a person who has signed in."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps

from aiohttp import web
from aiohttp.typedefs import Handler

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.identity import Identity
from pressmark_server.api.permissions import ROLES
from pressmark_server.console.api import Api
from pressmark_server.console.forms import Form
from pressmark_server.console.rendering import render
from pressmark_server.console.site import SITE, Site
from pressmark_server.console.vault import derive
from pressmark_server.console.wording import Words
from pressmark_server.errors import ServiceError

# Each page of the menu, and the calls without which it would be empty.
_MENU = {
    "review": ["ReviewService.ListHeld"],
    "search": ["SearchService.Search", "SearchService.Explain"],
    "upload": ["DocumentService.Upload"],
    "documents": ["DocumentService.ListDocuments"],
    "batches": ["JobService.ListBatches"],
    "sources": ["SourceService.CreateSource"],
    "quality": ["ReportService.GetQualityReport"],
}


class SignedOut(Exception):
    pass


@dataclass(frozen=True)
class Visit:
    request: web.Request
    site: Site
    caller: Identity
    api: Api
    csrf_token: str

    @property
    def words(self) -> Words:
        return Words.of(self.request)

    @property
    def query(self) -> Form:
        return Form(self.request.query)

    @property
    def menu(self) -> list[str]:
        return [name for name, rpcs in _MENU.items() if any(map(self.may, rpcs))]

    def may(self, rpc: str) -> bool:
        """Only for leaving out what would be refused. The API does the refusing."""
        return not self.caller.roles.isdisjoint(ROLES[rpc])

    def require(self, rpc: str) -> None:
        """Says so before a person fills in a form, or sends a file, that the API would refuse."""
        if not self.may(rpc):
            raise ServiceError(ErrorReason.ERROR_REASON_MISSING_ROLE, "")

    async def form(self) -> Form:
        return await Form.posted(self.request)

    def render(self, template: str, /, **values: object) -> web.Response:
        return render(self.request, template, {"visit": self, **values})

    async def render_long(self, template: str, /, **values: object) -> web.Response:
        """For thousands of cells or lines, which would keep the API's calls waiting."""
        return await asyncio.to_thread(self.render, template, **values)


VISIT = web.RequestKey("visit", Visit)


async def current_visit(request: web.Request) -> Visit | None:
    site = request.app[SITE]
    secret = site.cookie(request, "session")
    if not (token := secret and await site.vault.get("session", secret)):
        return None
    try:
        caller = await site.verifier.verify(token)
    except ServiceError as error:
        if error.reason == ErrorReason.ERROR_REASON_BAD_TOKEN:
            return None
        raise
    return Visit(request, site, caller, Api(site.channel, token), derive(secret, "csrf").hex())


def page(handler: Callable[[Visit], Awaitable[web.StreamResponse]]) -> Handler:
    """Needs a session and, for a POST, that session's CSRF token, which only the console's own pages can read."""

    @wraps(handler)
    async def admitted(request: web.Request) -> web.StreamResponse:
        if not (visit := await current_visit(request)):
            raise SignedOut
        request[VISIT] = visit
        given = request.headers.get("X-CSRF-Token", "").encode(errors="replace")
        if request.method == "POST" and not hmac.compare_digest(given, visit.csrf_token.encode()):
            return web.json_response({"message": visit.words("error.stale_page"), "stale": True}, status=403)
        return await handler(visit)

    return admitted
