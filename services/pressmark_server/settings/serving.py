"""Listening, TLS, who may call, and how much."""

from typing import Annotated, Literal, Self, TypeAlias

from cryptography.hazmat.primitives.serialization import load_pem_public_key
from pydantic import (
    BaseModel,
    Field,
    FilePath,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from pressmark_server.settings.group import Group

Role: TypeAlias = Literal["reader", "writer", "reviewer", "admin", "operator"]
Claim: TypeAlias = str | Annotated[tuple[str, ...], Field(min_length=1)]
"""A claim's name, or the names on the way to one that is nested."""


class Issuer(BaseModel, extra="forbid"):
    """Someone whose tokens are trusted. With neither key nor `jwks_url`, its keys are found by OpenID discovery."""

    issuer: str
    audience: str | Annotated[tuple[str, ...], Field(min_length=1)] = "pressmark"
    public_key: str | None = None
    jwks_url: str | None = Field(default=None, pattern="^https?://")
    ca: FilePath | None = None
    token_file: FilePath | None = None
    subject_claim: Claim = "sub"
    tenant_claim: Claim = "tenant"
    groups_claim: Claim = "groups"
    roles_claim: Claim = "roles"
    tenant: str | None = Field(default=None, min_length=1)
    tenant_map: dict[str, str] | None = None
    role_map: dict[str, frozenset[Role]] | None = None
    tenants: frozenset[str] | None = None
    roles: frozenset[Role] | None = None

    @field_validator("public_key")
    @classmethod
    def _is_a_key(cls, pem: str | None) -> str | None:
        try:
            if pem is not None:
                load_pem_public_key(pem.encode())
        except ValueError:
            raise ValueError("`public_key` must be a PEM public key, with \\n between its lines") from None
        return pem

    @model_validator(mode="after")
    def _has_one_meaning(self) -> Self:
        if self.public_key and self.jwks_url:
            raise ValueError("give an issuer `public_key` or `jwks_url`, not both")
        if not (self.public_key or self.jwks_url or self.issuer.startswith(("https://", "http://"))):
            raise ValueError("an issuer whose name is not a URL needs `public_key` or `jwks_url`")
        if self.tenant and (self.tenant_map is not None or self.tenant_claim != "tenant"):
            raise ValueError("an issuer with a fixed `tenant` takes no `tenant_claim` or `tenant_map`")
        return self


class TenantLimits(BaseModel, extra="forbid"):
    """Each stands in, for one tenant, for the setting of the same name."""

    calls_per_second: PositiveFloat | None = None
    upload_mb_per_second: PositiveFloat | None = None
    max_file_mb: PositiveInt | None = None
    max_queued: PositiveInt | None = None
    max_documents: PositiveInt | None = None


class Serving(Group):
    listen: str = "127.0.0.1:7373"
    """Where the API listens."""
    listen_socket: str | None = None
    """The path of a Unix socket where this role listens too, without TLS. `up` makes one when its commands need it."""
    health_listen: str | None = None
    """A further address of any role, with only the gRPC health service and never TLS, for Kubernetes' probes."""
    tls_cert: FilePath | None = None
    """The PEM certificate, with its chain, of the API or the parse service. All TLS files are read again on change."""
    tls_key: FilePath | None = None
    """Its private key. Unset, the key is in the certificate's file."""
    tls_client_ca: FilePath | None = None
    """Turns on mutual TLS: each caller must show a certificate from one of these authorities."""
    allow_plaintext: bool = False
    """Lets a role listen, or reach the parse service, OpenSearch or an issuer, beyond loopback without TLS."""
    parse_target: str = "127.0.0.1:7374"
    """Where `pressmark serve parse` listens, and where the API and the workers find it."""
    parse_ca: FilePath | None = None
    """Reaches the parse service by TLS, and checks its certificate against these authorities."""
    parse_client_cert: FilePath | None = None
    """The certificate that the API and the workers show to the parse service."""
    parse_client_key: FilePath | None = None
    """Its private key. Unset, the key is in the certificate's file."""
    connection_seconds: PositiveFloat = 60
    """After this long a client is asked to connect afresh, and so finds new replicas. Its running calls go on."""
    stop_delay_seconds: NonNegativeFloat | None = None
    """How long after SIGTERM new calls are still taken, while balancers catch up. Unset, 5, or 0 on loopback."""
    stop_grace_seconds: NonNegativeFloat = 20
    """How long the running calls then get to finish."""
    issuers: list[Issuer] = Field(default=[])
    """Whose tokens are accepted, as a JSON list. `pressmark up` adds the key in its data folder."""
    calls_per_second: PositiveFloat = 5000
    """What one API process takes from a tenant, past which it answers RATE_LIMITED. Writes are counted apart."""
    upload_mb_per_second: PositiveFloat = 500
    """The same for the bytes of a tenant's files."""
    max_documents: PositiveInt | None = None
    """A tenant with this many documents gets TENANT_FULL for a further one. Unset, there is no limit."""
    tenant_limits: dict[str, TenantLimits] = Field(default={})
    """Other limits for named tenants, as JSON: `{"acme": {"calls_per_second": 50, "max_file_mb": 20}}`."""

    @field_validator("issuers")
    @classmethod
    def _each_once(cls, issuers: list[Issuer]) -> list[Issuer]:
        if len({issuer.issuer for issuer in issuers}) < len(issuers):
            raise ValueError("an issuer is listed twice; one entry can have a list as its `audience`")
        return issuers
