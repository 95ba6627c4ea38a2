"""What keeps other web sites, and uploaded files, from acting through a signed-in browser."""

from aiohttp import web
from aiohttp.typedefs import Handler

from pressmark_server.console.site import SITE

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# For the review page alone: the pages of an Office file come inside one answer, so that none has to be kept.
INLINE_PICTURES = {
    "Content-Security-Policy": _HEADERS["Content-Security-Policy"].replace("img-src 'self'", "img-src 'self' data:")
}
# For bytes that came from an upload: if a browser shows them as a page after all, it has no script and no origin.
INERT = {"Content-Security-Policy": "default-src 'none'; sandbox"}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    # No copy of a document stays in the browser, to outlive its withdrawal or the session.
    response.headers["Cache-Control"] = "no-cache" if request.path.startswith("/static/") else "no-store"
    response.headers["Server"] = "Pressmark"


@web.middleware
async def own_site_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any name can be made to resolve to this machine, and any page can post to it."""
    url = request.app[SITE].url
    try:
        asked = request.url
    except ValueError:
        raise web.HTTPBadRequest from None
    if asked.host not in (url.host, *_LOOPBACK_NAMES):
        raise web.HTTPMisdirectedRequest(text="This console has another address. See PRESSMARK_CONSOLE_URL.")
    origin = request.headers.get("Origin")
    if request.method == "POST" and origin not in (None, str(url.origin()), str(asked.origin())):
        raise web.HTTPForbidden(text="The request came from another site.")
    return await handler(request)
