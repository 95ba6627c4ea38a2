"""Downloads."""

from pathlib import Path

from pressmark_server.settings.group import Group


class Downloads(Group):
    cache_dir: Path | None = None
    """Where OpenSearch and the model are downloaded to, once for all data folders. Unset, the user's cache folder."""
    conda_channel: str = "conda-forge"
    """The channel that OpenSearch and its JDK are fetched from: a name, or the URL of a mirror."""
    maven_url: str = "https://repo.maven.apache.org/maven2"
    """The Maven repository that OpenSearch's plugins are fetched from."""
