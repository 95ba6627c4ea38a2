"""The keys that an issuer publishes, followed through its rotations and outages."""

import asyncio
import json
import math
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

import jwt
import structlog

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.settings import Settings
from pressmark_server.settings.serving import Issuer
from pressmark_server.tls import Certificates, check_plaintext, explain

# Keys are fetched again at this age, which is how long a withdrawn one goes on working.
_FRESH_SECONDS = 300
# While the issuer does not answer, the last keys serve up to this age, the usual life of a token.
_STALE_SECONDS = 3600
_STALE_RETRY_SECONDS = 30
# Anyone can send a token that names an unknown key. The issuer is asked no more often than this for all of them.
_PAUSE_SECONDS = 1
_FETCH_SECONDS = 5
_log = structlog.get_logger()


class PublishedKeys:
    def __init__(self, issuer: Issuer, settings: Settings) -> None:
        self._issuer, self._settings = issuer, settings
        self._check_url(issuer.jwks_url or issuer.issuer)
        self._keys: list[jwt.PyJWK] = []
        self._tried = self._fetched = -math.inf
        self._fetching = asyncio.Lock()

    async def find(self, key_id: object) -> jwt.PyJWK | None:
        """None only if the issuer, asked just now, has no such key."""
        asked = time.monotonic()
        is_usable = self._match(key_id) is not None and asked < self._fetched + _STALE_SECONDS
        if is_usable and (asked < self._fetched + _FRESH_SECONDS or asked < self._tried + _STALE_RETRY_SECONDS):
            return self._match(key_id)
        async with self._fetching:
            if self._tried < asked:
                await asyncio.sleep(max(0, self._tried + _PAUSE_SECONDS - time.monotonic()))
                await self._refresh()
        if self._fetched < asked and not is_usable:
            raise unavailable("The token's issuer")
        return self._match(key_id)

    def fetch(self) -> list[jwt.PyJWK]:
        """Its errors are for the operator, not for a caller."""
        url = self._issuer.jwks_url or self._discover()
        try:
            found = jwt.PyJWKSet.from_dict(self._get(url)).keys
        except jwt.PyJWTError:
            found = []
        if not (keys := [key for key in found if key.public_key_use in ("sig", None)]):
            raise _problem(f"{url} lists no signing key")
        return keys

    def _match(self, key_id: object) -> jwt.PyJWK | None:
        if key_id is None and len(self._keys) == 1:
            return self._keys[0]
        return next((key for key in self._keys if key.key_id == key_id), None)

    async def _refresh(self) -> None:
        self._tried = time.monotonic()
        try:
            self._keys = await asyncio.to_thread(self.fetch)
        except ServiceError as error:
            _log.warning("an issuer's keys were not fetched", issuer=self._issuer.issuer, problem=error.message)
        else:
            self._fetched = self._tried

    def _discover(self) -> str:
        url = f"{self._issuer.issuer.rstrip('/')}/.well-known/openid-configuration"
        found = self._get(url)
        if found.get("issuer") != self._issuer.issuer:
            raise _problem(f"{url} calls the issuer {found.get('issuer')!r}; `issuer` must be just that")
        keys_url = found.get("jwks_uri")
        if not (isinstance(keys_url, str) and keys_url.startswith(("https://", "http://"))):
            raise _problem(f"{url} has no `jwks_uri`")
        self._check_url(keys_url)
        return keys_url

    def _check_url(self, url: str) -> None:
        if (parts := urlsplit(url)).scheme != "https":
            check_plaintext(self._settings, parts.netloc, "give the issuer an https:// address")

    def _get(self, url: str) -> dict[str, Any]:
        """Reads the authority and the token anew each time, since Kubernetes replaces both."""
        context = Certificates(self._issuer.ca, None, None).client_context() if url.startswith("https:") else None
        try:
            headers = {"accept": "application/json, application/jwk-set+json", "user-agent": "pressmark"}
            if self._issuer.token_file:
                headers["authorization"] = f"Bearer {self._issuer.token_file.read_text().strip()}"
            opener = build_opener(_NoRedirects(), HTTPSHandler(context=context))
            with opener.open(Request(url, headers=headers), timeout=_FETCH_SECONDS) as response:
                found = json.load(response)
        except HTTPError as error:
            error.close()
            raise _problem(f"{url} answered HTTP {error.code}") from None
        except (OSError, HTTPException) as error:
            raise _problem(f"{url}: {explain(error.reason if isinstance(error, URLError) else error)}") from None
        except ValueError:
            found = None
        if not isinstance(found, dict):
            raise _problem(f"{url} did not answer with a JSON object")
        return found


class _NoRedirects(HTTPRedirectHandler):
    """One could lead to plaintext, and would take the token along."""

    def redirect_request(self, *_: object) -> None:
        return None


def _problem(message: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, message)
