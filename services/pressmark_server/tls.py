"""Certificates in files that may be replaced at any time, and the rule for where plaintext is allowed."""

import os
import socket
import ssl
import time
from dataclasses import dataclass
from pathlib import Path

import structlog

from pressmark.channel import is_loopback
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.settings import Settings

_LOOK_SECONDS = 1
_log = structlog.get_logger()


def check_plaintext(settings: Settings, address: str, remedy: str) -> None:
    """Refuses to do without TLS at this address, unless it is on this machine or the settings ask for that."""
    if not (is_loopback(address) or settings.allow_plaintext):
        raise invalid(
            f"{address} is beyond this machine, and would not be encrypted: {remedy}, "
            "or set PRESSMARK_ALLOW_PLAINTEXT=true"
        )


@dataclass(frozen=True, repr=False)
class Pems:
    ca: bytes | None
    cert: bytes | None
    key: bytes | None


class Certificates:
    """An authority to trust, and a certificate with its key to show. Any may be absent.

    Files that cannot be used, as halfway through a rotation, leave the last good ones in force.
    """

    def __init__(self, ca: Path | None, cert: Path | None, key: Path | None) -> None:
        if key and not cert:
            raise invalid(f"the key {key} is set without its certificate")
        self._ca, self._cert, self._key = ca, cert, key or cert
        self.pems = self._seen = self._read()
        self._looked = time.monotonic()
        self._verify()

    def renew(self) -> bool:
        """Whether `pems` has just changed. It is cheap enough to ask before each request."""
        if time.monotonic() < self._looked + _LOOK_SECONDS:
            return False
        self._looked = time.monotonic()
        try:
            if (found := self._read()) == self._seen:
                return False
            self._seen = found
            self._verify()
            if self._read() != found:
                return False
        except ServiceError as error:
            _log.warning("certificates not renewed", problem=error.message)
            return False
        self.pems = found
        _log.info("certificates renewed", path=str(self._cert or self._ca))
        return True

    def load_into(self, context: ssl.SSLContext) -> ssl.SSLContext:
        try:
            if self._ca:
                context.load_verify_locations(self._ca)
        except OSError:
            raise invalid(f"{self._ca} holds no PEM certificate") from None
        try:
            if self._cert:
                # With no password given, OpenSSL would ask for one on the terminal.
                context.load_cert_chain(self._cert, self._key, password="")
        except OSError:
            raise invalid(f"{self._cert} and {self._key} must be a PEM certificate and its unencrypted key") from None
        return context

    def client_context(self) -> ssl.SSLContext:
        """It trusts the system's authorities only if no other is named."""
        return self.load_into(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if self._ca else ssl.create_default_context())

    def _verify(self) -> None:
        self.load_into(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))

    def _read(self) -> Pems:
        try:
            return Pems(*(path.read_bytes() if path else None for path in (self._ca, self._cert, self._key)))
        except OSError as error:
            raise invalid(f"cannot read {error.filename}: {error.strerror}") from None


def explain(error: object) -> str:
    """Why a connection failed, in words that quote nothing of the request."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message}); name the authority that signed it"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}); see whether it speaks TLS, and whether it wants a client certificate"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, socket.gaierror):
        return "its name is not known"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    return "it hung up; see whether it speaks TLS, and whether it wants a client certificate"
