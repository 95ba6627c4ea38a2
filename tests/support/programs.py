"""Programs from conda-forge, fetched once into Pressmark's cache."""

import asyncio

import platformdirs
import rattler
from filelock import FileLock

from pressmark_server.settings import Settings


def fetch_program(package, version, program=None):
    """Returns the path of `program`, which is named like its package unless given. Its siblings lie beside it."""
    settings = Settings()
    cache = (settings.cache_dir or platformdirs.user_cache_path("pressmark")).expanduser()
    prefix = cache / f"{package}-{version}"

    async def install():
        gateway = rattler.Gateway(cache / "programs" / "repodata")
        wanted, machine = [f"{package}=={version}"], rattler.VirtualPackage.detect()
        records = await rattler.solve([settings.conda_channel], wanted, gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=cache / "programs" / "packages", show_progress=False)

    with FileLock(cache / f"{package}.lock"):
        if not (prefix / "complete").exists():
            asyncio.run(install())
            (prefix / "complete").touch()
    return prefix / "bin" / (program or package)
