"""What every request to one console shares."""

import hashlib
from dataclasses import dataclass

import grpc
from aiohttp import web
from yarl import URL

from pressmark_server.access.tokens import Verifier
from pressmark_server.console.oidc import Provider
from pressmark_server.console.vault import Vault
from pressmark_server.settings import Settings


@dataclass(frozen=True)
class Site:
    settings: Settings
    url: URL
    channel: grpc.aio.Channel
    verifier: Verifier
    vault: Vault
    provider: Provider | None

    def cookie(self, request: web.Request, name: str) -> str:
        return request.cookies.get(self._cookie_name(name), "")

    def set_cookie(self, response: web.StreamResponse, name: str, value: str, seconds: int | None = None) -> None:
        """Lax, because the browser comes back from the issuer by a link from another site."""
        secure = self.url.scheme == "https"
        response.set_cookie(
            self._cookie_name(name), value, max_age=seconds, httponly=True, secure=secure, samesite="Lax"
        )

    def _cookie_name(self, name: str) -> str:
        # Browsers share cookies among a host's ports, so each installation has its own names.
        installation = hashlib.sha256(self.settings.index_prefix.encode()).hexdigest()[:8]
        return f"{'__Host-' if self.url.scheme == 'https' else ''}pressmark-{installation}-{name}"


SITE = web.AppKey("site", Site)
