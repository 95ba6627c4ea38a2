"""Tries everything that the settings name, and says what to change."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from cryptography import x509

from pressmark.v1.parse_service_pb2 import ParseRequest
from pressmark_server.access.keys import PublishedKeys
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.listening import server_certificates
from pressmark_server.parse.remote import ParserAway, connect_parser
from pressmark_server.settings import Settings
from pressmark_server.settings.serving import Issuer
from pressmark_server.storage.blobs import try_blobs
from pressmark_server.storage.checks import check_cluster, check_writing
from pressmark_server.storage.cluster import Cluster

# A parser process that has only just been started takes several seconds to load.
_CHECK_SECONDS = 60
# cert-manager renews a certificate when a third of its life is left, so with a tenth left its renewal is failing.
_LAST_SHARE_OF_LIFE = 0.1
_CERTIFICATES = ("tls_cert", "parse_client_cert", "opensearch_client_cert")
_AUTHORITIES = ("tls_client_ca", "parse_ca", "opensearch_ca")


@dataclass(frozen=True)
class Result:
    check: str
    ok: bool
    message: str


async def examine(settings: Settings, *, with_api: bool, with_parser: bool) -> list[Result]:
    checks: dict[str, Callable[[], Awaitable[str]]] = {
        "OpenSearch": partial(_opensearch, settings),
        "blob store": partial(_blobs, settings),
    }
    if with_parser:
        checks["parse service"] = partial(_parser, settings)
    if with_api:
        checks["API"] = partial(_api, settings)
        checks |= {f"issuer {issuer.issuer}": partial(_issuer, issuer, settings) for issuer in settings.issuers}
    for name in (*_CERTIFICATES, *_AUTHORITIES):
        if path := getattr(settings, name):
            checks[f"PRESSMARK_{name.upper()}"] = partial(_dates, path, is_authority=name in _AUTHORITIES)
    return await asyncio.gather(*(_run(name, check) for name, check in checks.items()))


async def _run(name: str, check: Callable[[], Awaitable[str]]) -> Result:
    try:
        return Result(name, True, await asyncio.wait_for(check(), _CHECK_SECONDS))
    except ServiceError as error:
        return Result(name, False, error.message)
    except TimeoutError:
        return Result(name, False, f"no answer in {_CHECK_SECONDS} s")


async def _opensearch(settings: Settings) -> str:
    cluster = Cluster(settings)
    try:
        found = await check_cluster(cluster, settings.index_prefix)
        await check_writing(cluster, settings.index_prefix)
    finally:
        await cluster.close()
    return found


async def _blobs(settings: Settings) -> str:
    if not settings.blob_url:
        raise invalid("set PRESSMARK_BLOB_URL")
    await try_blobs(settings.blob_url)
    return "a blob was written, read, listed and deleted"


async def _parser(settings: Settings) -> str:
    async with connect_parser(settings, settings.parse_target) as parser:
        try:
            parsed = await parser.parse(ParseRequest(filename="doctor.txt", content=b"Is anybody there?"))
        except ParserAway as error:
            raise invalid(
                f"cannot reach {settings.parse_target} ({error.why}); "
                "check PRESSMARK_PARSE_TARGET, PRESSMARK_PARSE_CA and PRESSMARK_PARSE_CLIENT_CERT"
            ) from None
    if not parsed.document.blocks:
        raise invalid("it could not read a line of text; see its log")
    return f"{settings.parse_target} read a file"


async def _api(settings: Settings) -> str:
    server_certificates(settings, settings.listen)
    if not settings.issuers:
        raise invalid("set PRESSMARK_ISSUERS: with no issuer, no token can be accepted")
    protection = "mutual TLS" if settings.tls_client_ca else "TLS" if settings.tls_cert else "plaintext"
    return f"{settings.listen} in {protection}"


async def _issuer(issuer: Issuer, settings: Settings) -> str:
    if issuer.public_key:
        return "it has a fixed key"
    keys = await asyncio.to_thread(PublishedKeys(issuer, settings).fetch)
    return f"it publishes {len(keys)} signing key{'s' * (len(keys) > 1)}"


async def _dates(path: Path, *, is_authority: bool) -> str:
    """A chain lasts as long as its first certificate to end, and a bundle of authorities as long as its last."""
    try:
        found = x509.load_pem_x509_certificates(path.read_bytes())
    except (OSError, ValueError):
        raise invalid(f"no PEM certificate can be read from {path}") from None
    deciding = (max if is_authority else min)(found, key=lambda each: each.not_valid_after_utc)
    start, end, now = deciding.not_valid_before_utc, deciding.not_valid_after_utc, datetime.now(UTC)
    if now < start:
        raise invalid(f"it is not valid until {start:%Y-%m-%d %H:%M} UTC; check the clocks")
    if end - now < (end - start) * _LAST_SHARE_OF_LIFE:
        raise invalid(f"it {'expired' if end < now else 'expires'} at {end:%Y-%m-%d %H:%M} UTC; renew it")
    return f"valid until {end:%Y-%m-%d}"
