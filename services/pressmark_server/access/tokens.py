"""From a bearer token to an identity."""

import time
from typing import Any

import jwt
from cachetools import TLRUCache

from pressmark_server.access.claims import bad_token, identify
from pressmark_server.access.identity import Identity
from pressmark_server.access.keys import PublishedKeys
from pressmark_server.settings import Settings
from pressmark_server.settings.serving import Issuer

# No HMAC: with one, whoever knows the public key could sign.
_ALGORITHMS = ["EdDSA", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]
_CLOCK_SKEW_SECONDS = 5
# A verified token is remembered this long at most, so that a key which its issuer withdraws soon stops working.
_REMEMBER_SECONDS = 60
_REMEMBER_BYTES = 8 * 2**20


class Verifier:
    def __init__(self, settings: Settings) -> None:
        self._issuers = {issuer.issuer: issuer for issuer in settings.issuers}
        self._published = {
            each.issuer: PublishedKeys(each, settings) for each in settings.issuers if not each.public_key
        }
        self._verified: TLRUCache[str, tuple[Identity, float, int]] = TLRUCache(
            _REMEMBER_BYTES,
            ttu=lambda _, entry, now: min(entry[1], now + _REMEMBER_SECONDS),
            timer=time.time,
            getsizeof=lambda entry: entry[2],
        )

    async def verify(self, token: str) -> Identity:
        if entry := self._verified.get(token):
            return entry[0]
        try:
            issuer, claims = await self._claims(token)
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
        identity = identify(claims, issuer)
        self._verified[token] = (identity, float(claims["exp"]), len(token))
        return identity

    async def _claims(self, token: str) -> tuple[Issuer, dict[str, Any]]:
        unverified = jwt.decode_complete(token, options={"verify_signature": False})
        name = unverified["payload"].get("iss")
        if not isinstance(name, str) or name not in self._issuers:
            raise bad_token("the token's issuer is not one that this server trusts")
        issuer = self._issuers[name]
        return issuer, jwt.decode(
            token,
            await self._key(issuer, unverified["header"]),
            _ALGORITHMS,
            options={"require": ["exp"]},
            audience=issuer.audience,
            issuer=issuer.issuer,
            leeway=_CLOCK_SKEW_SECONDS,
        )

    async def _key(self, issuer: Issuer, header: dict[str, Any]) -> jwt.Key | jwt.PyJWK:
        if header.get("alg") not in _ALGORITHMS:
            raise jwt.InvalidAlgorithmError
        if issuer.public_key:
            return jwt.Key.load(issuer.public_key, header["alg"])
        if key := await self._published[issuer.issuer].find(header.get("kid")):
            return key
        raise bad_token("the token is signed with a key that its issuer does not publish")
