"""From the claims of a verified token to an identity, as its issuer's entry says to read them."""

from typing import Any

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.identity import Identity
from pressmark_server.errors import ServiceError
from pressmark_server.settings.serving import Claim, Issuer

_MAX_NAME_BYTES = 512


def bad_token(message: str) -> ServiceError:
    return ServiceError(ErrorReason.ERROR_REASON_BAD_TOKEN, message)


def identify(claims: dict[str, Any], issuer: Issuer) -> Identity:
    # How Microsoft Entra, and OpenID's distributed claims, say that the groups did not fit.
    left_out = claims.get("_claim_names") or ()
    if claims.get("hasgroups") or "groups" in left_out or _path(issuer.groups_claim)[0] in left_out:
        raise bad_token("the token says that its groups were left out, so deny lists cannot be checked")
    subject, groups = _name(claims, issuer.subject_claim), _names(claims, issuer.groups_claim)
    return Identity(subject, _tenant(claims, issuer), groups, _roles(claims, issuer))


def _tenant(claims: dict[str, Any], issuer: Issuer) -> str:
    named = issuer.tenant or _name(claims, issuer.tenant_claim)
    tenant = named if issuer.tenant_map is None else issuer.tenant_map.get(named)
    if not tenant or (issuer.tenants is not None and tenant not in issuer.tenants):
        raise bad_token("the token's issuer may not speak for its tenant")
    return tenant


def _roles(claims: dict[str, Any], issuer: Issuer) -> frozenset[str]:
    roles = _names(claims, issuer.roles_claim)
    if issuer.role_map is not None:
        roles = frozenset(role for name in roles for role in issuer.role_map.get(name, ()))
    if issuer.roles is not None:
        return roles & issuer.roles
    is_limited = (issuer.tenant, issuer.tenant_map, issuer.tenants) != (None, None, None)
    # That role reaches across tenants, so an issuer for some of them grants it only where its entry names it.
    return roles - {"operator"} if is_limited and issuer.role_map is None else roles


def _name(claims: dict[str, Any], claim: Claim) -> str:
    if (name := _value(claims, claim)) is None:
        raise bad_token(f"the token has no `{_shown(claim)}` claim")
    if not (isinstance(name, str) and 0 < len(name.encode(errors="replace")) <= _MAX_NAME_BYTES):
        raise bad_token(f"the token's `{_shown(claim)}` must be a string of 1 to {_MAX_NAME_BYTES} bytes")
    return name


def _names(claims: dict[str, Any], claim: Claim) -> frozenset[str]:
    value = _value(claims, claim)
    names = [] if value is None else [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise bad_token(f"the token's `{_shown(claim)}` must be a list of strings")
    return frozenset(names)


def _value(claims: dict[str, Any], claim: Claim) -> object:
    value: object = claims
    for name in _path(claim):
        if value is not None and not isinstance(value, dict):
            raise bad_token(f"the token's `{_shown(claim)}` is not where its issuer's entry says")
        value = value.get(name) if value else None
    return value


def _path(claim: Claim) -> tuple[str, ...]:
    return (claim,) if isinstance(claim, str) else claim


def _shown(claim: Claim) -> str:
    return " > ".join(_path(claim))
