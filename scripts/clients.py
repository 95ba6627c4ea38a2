"""Writes the generated parts of clients/ from the protos: clients.py [ROOT], where ROOT is another place to write."""

import platform
import subprocess
import sys
from pathlib import Path

from service_config import service_config
from toolchains import environment

ROOT = Path(__file__).parents[1]
# A package can only carry files from within its own folder.
SERVICE_CONFIGS = [
    "clients/service-config.json",
    "clients/go/service-config.json",
    "clients/java/src/main/resources/pressmark/service-config.json",
    "clients/typescript/src/service-config.json",
]


def run(*command: str | Path, folder: str = ".") -> None:
    subprocess.run(command, cwd=ROOT / folder, env=environment(), check=True)


def fetch_plugins() -> None:
    """Those for Java and TypeScript. `go tool` builds its own."""
    machine = platform.machine().replace("aarch64", "aarch_64")
    run("mvn", "-B", "-q", "dependency:copy@plugins", f"-Dplatform=linux-{machine}", folder="clients/java")
    for plugin in ROOT.glob("clients/java/target/plugins/*"):
        plugin.chmod(0o755)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", folder="clients/typescript")


if __name__ == "__main__":
    output = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT
    fetch_plugins()
    run(Path(sys.executable).with_name("buf"), "generate", "--timeout=0", "--output", output)
    for name in SERVICE_CONFIGS:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_text(service_config())
