"""Every setting of the service. Each is read from the environment variable PRESSMARK_<NAME>."""

from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Issuer(BaseModel, extra="forbid"):
    """Someone whose tokens are trusted. With neither key nor `jwks_url`, its keys are found by OpenID discovery."""

    issuer: str
    audience: str = "pressmark"
    public_key: str | None = Field(default=None, pattern="^-----BEGIN (RSA )?PUBLIC KEY-----")
    jwks_url: str | None = None
    tenants: frozenset[str] | None = None
    roles: frozenset[str] | None = None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PRESSMARK_", env_ignore_empty=True, use_attribute_docstrings=True)

    listen: str = "127.0.0.1:7373"
    """Where the API listens."""
    opensearch_url: str | None = None
    """An existing OpenSearch with the k-NN plugin: one URL, or several with commas. Unset, `up` runs its own."""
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

    issuers: list[Issuer] = []
    """Whose tokens are accepted, as a JSON list. `pressmark up` adds the key in its data folder."""

    parse_target: str = "127.0.0.1:7374"
    """Where `pressmark serve parse` listens, and where the API and the workers find it."""
    shards: PositiveInt = 1
    """For the catalog and the first generation, when they are created."""
    kept_revisions: NonNegativeInt = 10
    """How many revisions of a document are kept besides the latest and the published one."""
    max_queued: PositiveInt = 100_000
    """A tenant with this many documents waiting gets QUEUE_FULL for the next."""
    lease_seconds: float = Field(default=15, ge=1)
    """How long a silent worker keeps its documents. It is also the deadline of each request to OpenSearch."""
    sweep_seconds: PositiveFloat = 6 * 3600
    """How often a worker looks through all chunks and blobs for what a stalled or killed process left."""
    standby_seconds: PositiveFloat = 24 * 3600
    """How long the previous generation stays up to date after a rebuild, so that it can be promoted again."""

    max_file_mb: PositiveInt = 256
    """The largest file that is accepted."""
    parse_seconds: PositiveFloat = 120
    """A parser process is killed when one file, or one page or picture of it, takes longer than this."""
    parse_memory_mb: PositiveInt = 4096
    """A parser process is killed when it holds more memory than this."""
    max_unpacked_mb: PositiveInt = 2048
    """The most that an Office or OpenDocument file may unpack to."""
    max_pages: PositiveInt = 5000
    """The most pages or slides that a file may have."""
    max_cells: PositiveInt = 5_000_000
    """The most cells that a workbook, a CSV file or a table may have."""
    max_nesting: PositiveInt = 200
    """How deeply the elements of a file may be nested."""
