"""From a bearer token to an identity."""

import asyncio
import json
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from urllib.request import urlopen

import jwt
from cachetools import TLRUCache

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.identity import Identity
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.settings.serving import Issuer

# No HMAC: with one, whoever knows the public key could sign.
_ALGORITHMS = ["EdDSA", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]
_CLOCK_SKEW_SECONDS = 5
_FETCH_SECONDS = 10
# A verified token is remembered this long at most, so that a key which its issuer withdraws soon stops working.
_REMEMBER_SECONDS = 60
_REMEMBER_BYTES = 8 * 2**20
_MAX_NAME_BYTES = 512


class Verifier:
    def __init__(self, issuers: Sequence[Issuer]) -> None:
        self._issuers = {issuer.issuer: _Trusted(issuer) for issuer in issuers}
        self._verified: TLRUCache[str, tuple[Identity, float, int]] = TLRUCache(
            _REMEMBER_BYTES,
            ttu=lambda _, entry, now: min(entry[1], now + _REMEMBER_SECONDS),
            timer=time.time,
            getsizeof=lambda entry: entry[2],
        )

    async def verify(self, token: str) -> Identity:
        if entry := self._verified.get(token):
            return entry[0]
        # In a thread, because it may fetch the issuer's keys.
        identity, expiry = await asyncio.to_thread(self._verify, token)
        self._verified[token] = (identity, expiry, len(token))
        return identity

    def _verify(self, token: str) -> tuple[Identity, float]:
        try:
            name = jwt.decode(token, options={"verify_signature": False}).get("iss")
            if not isinstance(name, str) or name not in self._issuers:
                raise bad_token("the token's issuer is not one that this server trusts")
            trusted = self._issuers[name]
            claims = trusted.claims(token)
        except jwt.PyJWKClientConnectionError as error:
            raise unavailable("The token's issuer") from error
        except jwt.ExpiredSignatureError:
            raise bad_token("the token has expired") from None
        except jwt.InvalidAudienceError:
            raise bad_token("the token is for another audience") from None
        except jwt.ImmatureSignatureError:
            raise bad_token("the token is not valid yet") from None
        except jwt.MissingRequiredClaimError as error:
            raise bad_token(f"the token has no `{error.claim}` claim") from None
        except (jwt.PyJWTError, TypeError, ValueError):  # The last two: an algorithm that does not fit the key.
            raise bad_token("the token is not a JWT that a trusted issuer signed") from None
        return _identity(claims, trusted.issuer), float(claims["exp"])


def bad_token(message: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_BAD_TOKEN, message)


class _Trusted:
    def __init__(self, issuer: Issuer) -> None:
        self.issuer = issuer

    def claims(self, token: str) -> dict[str, Any]:
        return jwt.decode(
            token,
            self._key(token),
            _ALGORITHMS,
            options={"require": ["exp", "sub", "tenant"]},
            audience=self.issuer.audience,
            issuer=self.issuer.issuer,
            leeway=_CLOCK_SKEW_SECONDS,
        )

    def _key(self, token: str) -> jwt.Key | jwt.PyJWK:
        algorithm = jwt.get_unverified_header(token).get("alg")
        if algorithm not in _ALGORITHMS:
            raise jwt.InvalidAlgorithmError
        if self.issuer.public_key:
            return jwt.Key.load(self.issuer.public_key, algorithm)
        return self._published_keys.get_signing_key_from_jwt(token)

    @cached_property
    def _published_keys(self) -> jwt.PyJWKClient:
        return jwt.PyJWKClient(self.issuer.jwks_url or self._discover(), timeout=_FETCH_SECONDS)

    def _discover(self) -> str:
        url = f"{self.issuer.issuer.rstrip('/')}/.well-known/openid-configuration"
        try:
            with urlopen(url, timeout=_FETCH_SECONDS) as response:
                return str(json.load(response)["jwks_uri"])
        except (OSError, ValueError, KeyError) as error:
            raise unavailable("The token's issuer") from error


def _identity(claims: dict[str, Any], issuer: Issuer) -> Identity:
    # How Microsoft Entra, and OpenID's distributed claims, say that the groups did not fit.
    if claims.get("hasgroups") or "groups" in (claims.get("_claim_names") or ()):
        raise bad_token("the token says that its groups were left out, so deny lists cannot be checked")
    subject, tenant = claims["sub"], claims["tenant"]
    if not all(isinstance(name, str) and 0 < len(name.encode()) <= _MAX_NAME_BYTES for name in (subject, tenant)):
        raise bad_token(f"the token's `sub` and `tenant` must be strings of 1 to {_MAX_NAME_BYTES} bytes")
    if issuer.tenants is not None and tenant not in issuer.tenants:
        raise bad_token("the token's issuer may not speak for its tenant")
    roles = _names(claims, "roles")
    if issuer.roles is not None:
        roles &= issuer.roles
    elif issuer.tenants is not None:
        roles -= {"operator"}  # That role reaches across tenants.
    return Identity(subject, tenant, _names(claims, "groups"), roles)


def _names(claims: dict[str, Any], claim: str) -> frozenset[str]:
    value = claims.get(claim, [])
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise bad_token(f"the token's `{claim}` must be a list of strings")
    return frozenset(names)
