"""Fetches OpenSearch, its JDK and the k-NN plugin, once, into a cache that all data folders share."""

import asyncio
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings

_VERSION = "3.5.0"
_PACKAGES = [f"opensearch=={_VERSION}", "openjdk 25.*"]
# conda-forge's build has no plugins.
_KNN_PATH = f"org/opensearch/plugin/opensearch-knn/{_VERSION}.0/opensearch-knn-{_VERSION}.0.zip"
_KNN_HASH = "sha256:99fdf3ac9ef95974e276298b83a58532bf21ba13bd5fd96a4b59465b7e613309"


@dataclass(frozen=True)
class Installation:
    prefix: Path

    @property
    def home(self) -> Path:
        return self.prefix / "libexec" / "opensearch"

    @property
    def java(self) -> Path:
        return self.prefix / "lib" / "jvm" / "bin" / "java"


def fetch_opensearch(settings: Settings) -> Installation:
    """Uses the network only until one download has run to its end; an interrupted one is picked up again."""
    cache = (settings.cache_dir or platformdirs.user_cache_path("pressmark")).expanduser().resolve()
    installation = Installation(cache / f"opensearch-{_VERSION}")
    complete = installation.prefix / "complete"
    if complete.exists():
        return installation

    print(f"Fetching OpenSearch {_VERSION} (about 360 MB, once) into {cache}", file=sys.stderr)
    downloads = cache / "opensearch-downloads"
    try:
        with FileLock(cache / "opensearch.lock"):
            if not complete.exists():
                shutil.rmtree(installation.prefix, ignore_errors=True)
                asyncio.run(_install_packages(installation, downloads, settings.conda_channel))
                _install_knn(installation, downloads, settings.maven_url)
                complete.touch()
                shutil.rmtree(downloads)
    except Exception as error:  # rattler's errors have no common base.
        raise ServiceError(
            ErrorReason.ERROR_REASON_UNAVAILABLE,
            f"OpenSearch could not be fetched into {cache}: {error}\n"
            "Run the command again, name mirrors in PRESSMARK_CONDA_CHANNEL and PRESSMARK_MAVEN_URL, "
            "or name an existing OpenSearch in PRESSMARK_OPENSEARCH_URL.",
        ) from error
    return installation


async def _install_packages(installation: Installation, downloads: Path, channel: str) -> None:
    import rattler  # Imported late, like pooch: a warm start needs neither.

    gateway = rattler.Gateway(downloads / "repodata", show_progress=True)
    records = await rattler.solve([channel], _PACKAGES, gateway, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, installation.prefix, cache_dir=downloads / "packages")


def _install_knn(installation: Installation, downloads: Path, repository: str) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    url = f"{repository.rstrip('/')}/{_KNN_PATH}"
    archive = pooch.retrieve(url, _KNN_HASH, path=downloads, progressbar=sys.stderr.isatty())
    shutil.unpack_archive(archive, installation.home / "plugins" / "opensearch-knn", "zip")
