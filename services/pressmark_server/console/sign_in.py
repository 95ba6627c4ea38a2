"""Signing in, by a one-time link or at an issuer, and signing out."""

import re
import time
from urllib.parse import parse_qsl, urlencode

import jwt
from aiohttp import web

from pressmark_server.console.forms import BadField, Form
from pressmark_server.console.rendering import go_to, render
from pressmark_server.console.site import SITE, Site
from pressmark_server.console.visit import Visit, current_visit, page
from pressmark_server.errors import wrong_state

CALLBACK = "/sign-in/callback"
# Long enough to find a browser, or to type a password and a second factor.
SIGN_IN_SECONDS = 600
# However long its token lasts: a working day.
_SESSION_SECONDS = 12 * 3600

routes = web.RouteTableDef()


@routes.get("/sign-in")
async def show(request: web.Request) -> web.Response:
    values = {"visit": None, "current": await current_visit(request), "has_issuer": request.app[SITE].provider}
    return render(request, "sign_in", values)


@routes.post("/links")
async def make_link(request: web.Request) -> web.Response:
    """Whoever has a token may have a link for it. The code is a fragment, which no server, proxy or preview sees."""
    site, token = request.app[SITE], (await Form.posted(request)).text("token")
    if site.settings.tls_client_ca and site.settings.console_url:
        # A browser shows no certificate, so a link would let a token in without the one that gRPC asks for.
        raise wrong_state(
            "with PRESSMARK_TLS_CLIENT_CA a token alone is not enough; sign in at PRESSMARK_CONSOLE_ISSUER"
        )
    code = await site.vault.put("link", token, await _until(site, token, SIGN_IN_SECONDS))
    return web.json_response({"link": str(site.url.with_path("/sign-in").with_fragment(code))})


@routes.post("/sign-in")
async def use_link(request: web.Request) -> web.Response:
    token = await request.app[SITE].vault.take("link", (await Form.posted(request)).text("code"))
    if not token:
        raise BadField("sign_in.link_spent")
    return await _start_session(request, token, go_to("/"))


@routes.get("/sign-in/start")
async def go_to_issuer(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if not site.provider:
        raise web.HTTPNotFound
    url, started = await site.provider.start()
    response = web.Response(status=302, headers={"Location": url})
    site.set_cookie(response, "started", urlencode({**started, "next": request.query.get("next", "")}), SIGN_IN_SECONDS)
    return response


@routes.get(CALLBACK)
async def come_back(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if not site.provider:
        raise web.HTTPNotFound
    started = dict(parse_qsl(site.cookie(request, "started")))
    token = await site.provider.finish(started, request.query)
    is_own_page = re.fullmatch(r"/[a-z][!-~]*", started.get("next", ""))
    response = web.Response(status=302, headers={"Location": started["next"] if is_own_page else "/"})
    site.set_cookie(response, "started", "", 0)
    return await _start_session(request, token, response)


@routes.post("/sign-out")
@page
async def sign_out(visit: Visit) -> web.Response:
    await visit.site.vault.take("session", visit.site.cookie(visit.request, "session"))
    visit.site.set_cookie(response := go_to("/sign-in", done="signed_out"), "session", "", 0)
    return response


async def _start_session(request: web.Request, token: str, response: web.Response) -> web.Response:
    site = request.app[SITE]
    secret = await site.vault.put("session", token, await _until(site, token, _SESSION_SECONDS))
    await site.vault.take("session", site.cookie(request, "session"))
    site.set_cookie(response, "session", secret)
    return response


async def _until(site: Site, token: str, seconds: int) -> float:
    """Refuses a token that the API would."""
    await site.verifier.verify(token)
    return min(float(jwt.decode(token, options={"verify_signature": False})["exp"]), time.time() + seconds)
