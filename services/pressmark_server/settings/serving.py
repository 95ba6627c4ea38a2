"""Listening, and who may call."""

from pydantic import BaseModel, Field

from pressmark_server.settings.group import Group


class Issuer(BaseModel, extra="forbid"):
    """Someone whose tokens are trusted. With neither key nor `jwks_url`, its keys are found by OpenID discovery."""

    issuer: str
    audience: str = "pressmark"
    public_key: str | None = Field(default=None, pattern="^-----BEGIN (RSA )?PUBLIC KEY-----")
    jwks_url: str | None = None
    tenants: frozenset[str] | None = None
    roles: frozenset[str] | None = None


class Serving(Group):
    listen: str = "127.0.0.1:7373"
    """Where the API listens."""
    parse_target: str = "127.0.0.1:7374"
    """Where `pressmark serve parse` listens, and where the API and the workers find it."""
    issuers: list[Issuer] = Field(default=[])
    """Whose tokens are accepted, as a JSON list. `pressmark up` adds the key in its data folder."""
