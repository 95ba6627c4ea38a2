"""Every setting of the service. Each is read from the environment variable PRESSMARK_<NAME>."""

from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PRESSMARK_", env_ignore_empty=True, use_attribute_docstrings=True)

    listen: str = "127.0.0.1:7373"
    """Where the API listens."""
    opensearch_url: str | None = None
    """An existing OpenSearch with the k-NN plugin. Unset, `pressmark up` runs its own."""
    index_prefix: str = Field(default="pressmark", pattern=r"^[a-z0-9][a-z0-9_-]*$")
    """Starts the name of every index, so that several installations can share a cluster."""
    blob_url: str | None = None
    """Where originals and parse results are kept. Unset, `pressmark up` uses its data folder."""
    cache_dir: Path | None = None
    """Where OpenSearch and the model are downloaded to, once for all data folders. Unset, the user's cache folder."""
    conda_channel: str = "conda-forge"
    """The channel that OpenSearch and its JDK are fetched from: a name, or the URL of a mirror."""
    maven_url: str = "https://repo.maven.apache.org/maven2"
    """The Maven repository that the k-NN plugin is fetched from."""

    token_issuer: str = "pressmark-local"
    """The `iss` claim that tokens must have."""
    token_audience: str = "pressmark"
    """The `aud` claim that tokens must have."""
    token_public_key: Path | None = None
    """A PEM file with the issuer's public key. `pressmark up` also accepts the key in its data folder."""
    token_jwks_url: str | None = None
    """Where the issuer publishes its keys, instead of `token_public_key`."""

    max_file_mb: PositiveInt = 256
    """The largest file that is accepted."""
    parse_seconds: PositiveFloat = 120
    """A parser process is killed when one file takes longer than this."""
    parse_memory_mb: PositiveInt = 2048
    """A parser process is killed when it holds more memory than this."""
    max_unpacked_mb: PositiveInt = 2048
    """The most that an Office or OpenDocument file may unpack to."""
    max_pages: PositiveInt = 5000
    """The most pages or slides that a file may have."""
    max_cells: PositiveInt = 5_000_000
    """The most cells that a workbook, a CSV file or a table may have."""
    max_nesting: PositiveInt = 200
    """How deeply the elements of a file may be nested."""
