"""Signing in at an OpenID Connect issuer, by authorization code with PKCE, state and nonce."""

import hmac
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx2
import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration
from authlib.integrations.base_client.async_app import AsyncOAuth2Mixin
from authlib.integrations.base_client.async_openid import AsyncOpenIDMixin
from authlib.integrations.httpx_client import AsyncOAuth2Client

from pressmark_server.access.claims import bad_token
from pressmark_server.errors import unavailable
from pressmark_server.settings import Settings
from pressmark_server.settings.serving import Issuer
from pressmark_server.tls import Certificates, check_plaintext

_log = structlog.get_logger()


class _Client(AsyncOAuth2Mixin[Any], AsyncOpenIDMixin, BaseApp[Any]):
    """Authlib's client, put together as it is for the frameworks that Authlib knows."""

    client_cls = AsyncOAuth2Client


class Provider:
    def __init__(self, issuer: Issuer, settings: Settings, redirect_uri: str) -> None:
        secret, address = settings.console_client_secret, urlsplit(issuer.issuer)
        if address.scheme != "https":
            check_plaintext(settings, address.netloc, "give PRESSMARK_CONSOLE_ISSUER an https:// address")
        trusted = Certificates(issuer.ca, None, None).client_context()
        self._redirect_uri = redirect_uri
        self._client = _Client(
            FrameworkIntegration("console"),
            client_id=settings.console_client_id,
            client_secret=secret.get_secret_value() if secret else None,
            server_metadata_url=f"{issuer.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": settings.console_scope, "code_challenge_method": "S256", "verify": trusted},
        )

    async def start(self) -> tuple[str, dict[str, str]]:
        """Where to send the browser, and what it must bring back for `finish`."""
        with _explained():
            started = await self._client.create_authorization_url(self._redirect_uri)
        return started.pop("url"), started

    async def finish(self, started: Mapping[str, str], answer: Mapping[str, str]) -> str:
        """The access token."""
        state, nonce, verifier = (started.get(name) for name in ("state", "nonce", "code_verifier"))
        if not (state and nonce and hmac.compare_digest(state.encode(), answer.get("state", "").encode())):
            raise bad_token("this sign-in was not started in this browser, or took too long")
        if "code" not in answer:
            raise bad_token("the issuer did not sign you in")
        with _explained():
            tokens = await self._client.fetch_access_token(
                self._redirect_uri, code=answer["code"], code_verifier=verifier
            )
            if not await self._client.parse_id_token(tokens, nonce):
                raise bad_token("the issuer sent no ID token")
        return str(tokens.get("access_token"))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (httpx2.HTTPError, ValueError) as error:
        _log.warning("the console's issuer did not answer", problem=str(error))
        raise unavailable("The issuer") from error
    except AuthlibBaseError as error:
        _log.warning("sign-in refused", error=error.error)
        raise bad_token(f"the issuer's answer was not accepted ({error.error})") from None
