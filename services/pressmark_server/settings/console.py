"""The console."""

from pydantic import Field, SecretStr

from pressmark_server.settings.group import Group


class Console(Group):
    console_listen: str | None = Field(default=None, pattern=r"^.+:\d{1,5}$")
    """Where the API role serves the console. Unset, it is 127.0.0.1:7380 if that is free, else any free port there."""
    console_url: str | None = Field(default=None, pattern=r"^https?://[^/?#@\s]+/?$")
    """The console's address in a browser, with no path. Needed if it listens beyond loopback or behind a proxy."""
    console_issuer: str | None = None
    """The one of `issuers` at which people sign in, by OpenID Connect. Unset, they sign in by one-time links."""
    console_client_id: str = "pressmark-console"
    """The console's id at that issuer. Its redirect address is the console's with `/sign-in/callback`."""
    console_client_secret: SecretStr | None = None
    """The console's secret at that issuer. Unset, it is a public client."""
    console_scope: str = "openid profile"
    """What the console asks that issuer for. The access token that comes back must be one that the API accepts."""
