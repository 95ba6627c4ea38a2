"""OpenSearch and the blob store."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, FilePath, NonNegativeInt, PositiveInt, SecretStr, field_validator

from pressmark_server.settings.group import Group


class Storage(Group):
    opensearch_url: str | None = Field(default=None, repr=False)
    """An existing OpenSearch with the k-NN plugin: one URL, or several with commas. Unset, `up` runs its own."""
    opensearch_username: str | None = None
    """The user for basic authentication. It comes before a user in the URL."""
    opensearch_password: SecretStr | None = None
    """That user's password."""
    opensearch_ca: FilePath | None = None
    """The PEM certificates that OpenSearch's own is checked against. Unset, the system's."""
    opensearch_client_cert: FilePath | None = None
    """A PEM certificate to show to OpenSearch."""
    opensearch_client_key: FilePath | None = None
    """Its private key. Unset, the key is in the certificate's file."""
    opensearch_aws_region: str | None = None
    """Signs each request for Amazon OpenSearch Service in this region (SigV4), with the usual AWS credentials."""
    opensearch_version: Literal["3.5.0", "2.19.1"] = "3.5.0"
    """The OpenSearch that `up` and the tests fetch and run. An older one cannot open the data of a newer one."""
    index_prefix: str = Field(default="pressmark", pattern=r"^[a-z0-9][a-z0-9_-]*$")
    """Starts the name of every index, so that several installations can share a cluster."""
    shards: PositiveInt = 1
    """For the catalog, the gate's fingerprints and the first generation, when they are created."""
    replicas: NonNegativeInt | None = None
    """Of each index, when it is created. Unset, one whenever the cluster has a second node."""
    blob_url: str | None = None
    """Where originals and parse results are kept. Unset, `pressmark up` uses its data folder."""

    @field_validator("opensearch_url")
    @classmethod
    def _http_urls(cls, urls: str | None) -> str | None:
        if urls is not None and not all(map(_is_http_url, urls.split(","))):
            raise ValueError("each must be like https://HOST:PORT; a password goes in PRESSMARK_OPENSEARCH_PASSWORD")
        return urls


def _is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:  # Its message can quote a password.
        return False
    # An @ further on means that a password with a slash in it was taken for the host and the path.
    rest = parts.path + parts.query + parts.fragment
    return parts.scheme in ("http", "https") and bool(parts.hostname) and port != 0 and "@" not in rest
