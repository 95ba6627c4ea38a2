"""Fetches OpenSearch, its JDK and its plugins, once, into a cache that all data folders share."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs
from filelock import FileLock

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.settings import Settings


@dataclass(frozen=True)
class _Plugin:
    name: str
    version: str
    sha256: str


@dataclass(frozen=True)
class _Release:
    """conda-forge's build has no plugins, so they come from Maven."""

    jdk: int
    knn: _Plugin
    security: _Plugin
    """Not of the very same version, but the nearest that could be fetched. The tests run each pair."""


_RELEASES = {
    "3.5.0": _Release(
        25,
        _Plugin("opensearch-knn", "3.5.0.0", "99fdf3ac9ef95974e276298b83a58532bf21ba13bd5fd96a4b59465b7e613309"),
        _Plugin("opensearch-security", "3.4.0.0", "fc164c084979f7f793d295b6bca56bf8bee76dafb762adef9f14fa872e0a7596"),
    ),
    "2.19.1": _Release(
        21,
        _Plugin("opensearch-knn", "2.19.1.0", "eab8c9818865bc035212eab5068cdacae164baa09d4c152f49b736d6f6b0e85c"),
        _Plugin("opensearch-security", "2.19.4.0", "1f673622c462c4171a8c53f9b1ad20e5b839834cb79b0d3b388da180a0e514e8"),
    ),
}


@dataclass(frozen=True)
class Installation:
    version: str
    prefix: Path
    secured: bool = False
    """It has the security plugin, and so its nodes ask for a password."""

    @property
    def home(self) -> Path:
        if self.secured:
            return self.prefix.with_name(f"{self.prefix.name}-secured")
        return self.prefix / "libexec" / "opensearch"

    @property
    def java(self) -> Path:
        return self.prefix / "lib" / "jvm" / "bin" / "java"


def fetch_opensearch(settings: Settings, *, secured: bool = False) -> Installation:
    """Uses the network only until one download has run to its end; an interrupted one is picked up again."""
    cache = (settings.cache_dir or platformdirs.user_cache_path("pressmark")).expanduser().resolve()
    version, downloads = settings.opensearch_version, cache / "opensearch-downloads"
    release, bare = _RELEASES[version], Installation(version, cache / f"opensearch-{version}")
    wanted = replace(bare, secured=secured)

    def install() -> None:
        shutil.rmtree(bare.prefix, ignore_errors=True)
        packages = [f"opensearch=={version}", f"openjdk {release.jdk}.*"]
        asyncio.run(_install_packages(packages, bare.prefix, downloads, settings.conda_channel))
        _install_plugin(release.knn, bare, downloads, settings.maven_url)

    def secure() -> None:
        # A node loads every plugin in its home, so this is a second home, of links to the files of the first.
        shutil.rmtree(wanted.home, ignore_errors=True)
        shutil.copytree(bare.home, wanted.home, copy_function=_link)
        _install_plugin(release.security, wanted, downloads, settings.maven_url)

    _once(bare.prefix, downloads, f"OpenSearch {version} (about 360 MB, once)", install)
    if secured:
        _once(wanted.home, downloads, "OpenSearch's security plugin (50 MB, once)", secure)
    return wanted


def _once(folder: Path, downloads: Path, what: str, install: Callable[[], None]) -> None:
    cache, complete = downloads.parent, folder / "complete"
    if complete.exists():
        return
    print(f"Fetching {what} into {cache}", file=sys.stderr)
    try:
        with FileLock(cache / "opensearch.lock"):
            if not complete.exists():
                install()
                complete.touch()
                shutil.rmtree(downloads)
    except Exception as error:  # rattler's errors have no common base.
        raise ServiceError(
            ErrorReason.ERROR_REASON_UNAVAILABLE,
            f"OpenSearch could not be fetched into {cache}: {error}\n"
            "Run the command again, name mirrors in PRESSMARK_CONDA_CHANNEL and PRESSMARK_MAVEN_URL, "
            "or name an existing OpenSearch in PRESSMARK_OPENSEARCH_URL.",
        ) from error


async def _install_packages(packages: list[str], prefix: Path, downloads: Path, channel: str) -> None:
    import rattler  # Imported late, like pooch: a warm start needs neither.

    gateway = rattler.Gateway(downloads / "repodata", show_progress=True)
    records = await rattler.solve([channel], packages, gateway, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, cache_dir=downloads / "packages")


def _install_plugin(plugin: _Plugin, installation: Installation, downloads: Path, repository: str) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name, version = plugin.name, plugin.version
    url = f"{repository.rstrip('/')}/org/opensearch/plugin/{name}/{version}/{name}-{version}.zip"
    archive = pooch.retrieve(url, f"sha256:{plugin.sha256}", path=downloads, progressbar=sys.stderr.isatty())
    folder = installation.home / "plugins" / name
    shutil.unpack_archive(archive, folder, "zip")
    # A node loads only a plugin that names the node's own version.
    descriptor = folder / "plugin-descriptor.properties"
    descriptor.write_text(re.sub(r"(?m)(?<=^opensearch\.version=).*", installation.version, descriptor.read_text()))


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # Not every file system has hard links.
        shutil.copy2(source, target)
