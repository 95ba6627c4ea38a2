"""How a request reaches OpenSearch: the addresses, TLS, and who is asking."""

import asyncio
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import orjson
from opensearchpy import AsyncHttpConnection, AsyncOpenSearch, AWSV4SignerAsyncAuth, JSONSerializer
from urllib3.util import make_headers

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.settings import Settings
from pressmark_server.tls import Certificates, check_plaintext

_CONNECTIONS = 64


class _Orjson(JSONSerializer):
    def loads(self, s: str) -> Any:
        return orjson.loads(s)


class Connection:
    def __init__(self, settings: Settings) -> None:
        if not settings.opensearch_url:
            raise invalid("set PRESSMARK_OPENSEARCH_URL")
        urls = [urlsplit(url.strip()) for url in settings.opensearch_url.split(",")]
        # Without a user or a password, which so can reach no error of the client's.
        addresses = [url._replace(netloc=url.netloc.rpartition("@")[2]) for url in urls]
        for address in addresses:
            if address.scheme == "http":
                check_plaintext(settings, address.netloc, "start PRESSMARK_OPENSEARCH_URL with https://")
        self._certificates = Certificates(
            settings.opensearch_ca, settings.opensearch_client_cert, settings.opensearch_client_key
        )
        has_tls = any(address.scheme == "https" for address in addresses)
        self._context = self._certificates.client_context() if has_tls else None
        self._signer = _Signer(settings.opensearch_aws_region) if settings.opensearch_aws_region else None
        login = _login(settings, urls[0])
        if login and self._signer:
            raise invalid("give OpenSearch either a user and a password or PRESSMARK_OPENSEARCH_AWS_REGION, not both")
        self._client = AsyncOpenSearch(
            [_host(address) for address in addresses],
            connection_class=AsyncHttpConnection,
            ssl_context=self._context,
            # In UTF-8, as OpenSearch reads it. The client would send Latin-1.
            headers=make_headers(basic_auth=":".join(login), basic_auth_encoding="utf-8") if login else None,
            http_auth=self._signer,
            maxsize=_CONNECTIONS,
            timeout=settings.lease_seconds,
            # A conditional write that had succeeded would come back from a retry as a conflict.
            max_retries=0,
            serializer=_Orjson(),
        )

    async def request(self, method: str, path: str, body: bytes | None, params: dict[str, str]) -> Any:
        if self._context and self._certificates.renew():
            self._certificates.load_into(self._context)
        if self._signer:
            await self._signer.renew()
        return await self._client.transport.perform_request(method, path, params=params, body=body)

    async def close(self) -> None:
        await self._client.close()


def _host(address: SplitResult) -> dict[str, Any]:
    """The client's own reading of a URL takes http:// without a port for port 9200."""
    has_tls = address.scheme == "https"
    port = address.port or (443 if has_tls else 80)
    return {"host": address.hostname, "port": port, "use_ssl": has_tls, "url_prefix": address.path}


def _login(settings: Settings, url: SplitResult) -> tuple[str, str] | None:
    user = settings.opensearch_username or unquote(url.username or "")
    given = settings.opensearch_password
    password = given.get_secret_value() if given else unquote(url.password or "")
    if bool(user) != bool(password):
        raise invalid("set PRESSMARK_OPENSEARCH_USERNAME and PRESSMARK_OPENSEARCH_PASSWORD together")
    return (user, password) if user else None


class _Signer:
    """SigV4. botocore finds the credentials, and renews those that expire, as a pod's do, over the network."""

    def __init__(self, region: str) -> None:
        try:
            from botocore.session import Session
        except ImportError:
            raise invalid("PRESSMARK_OPENSEARCH_AWS_REGION needs botocore: install pressmark[aws]") from None
        self._session, self._region = Session(), region
        self._credentials: Any = None
        self._renewing = asyncio.Lock()

    async def renew(self) -> None:
        if self._is_due():
            async with self._renewing:
                if self._is_due():
                    await asyncio.to_thread(self._renew)

    def __call__(self, **request: Any) -> dict[str, str]:
        return self._sign(**request)

    def _is_due(self) -> bool:
        return self._credentials is None or getattr(self._credentials, "refresh_needed", bool)()

    def _renew(self) -> None:
        try:
            credentials = self._session.get_credentials()
            self._sign = AWSV4SignerAsyncAuth(credentials.get_frozen_credentials(), self._region)
        except Exception:  # botocore's errors have no common base, and can quote a token.
            message = "no AWS credentials for OpenSearch could be had; check the AWS_* variables and the role"
            raise ServiceError(ErrorReason.ERROR_REASON_UNAVAILABLE, message) from None
        self._credentials = credentials
