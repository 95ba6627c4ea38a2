"""Go, Java and Node.js from conda-forge, for `make clients` and for the tests of what it makes."""

import os
from functools import cache
from pathlib import Path

from programs import fetch_program

# conda-forge's Java has its own list of authorities, which lacks any that the machine adds for a company's proxy.
_MACHINE_TRUST = Path("/etc/ssl/certs/java/cacerts")


@cache
def environment():
    """This process's environment, with the toolchains first on PATH."""
    go = fetch_program("go-nocgo", "1.26.3", "go")
    maven = fetch_program("maven", "3.9.16", "mvn")
    node = fetch_program("nodejs", "26.10.0", "node")
    return {
        "MAVEN_OPTS": f"-Djavax.net.ssl.trustStore={_MACHINE_TRUST}" if _MACHINE_TRUST.exists() else "",
        **{name: value for name, value in os.environ.items() if name != "GOROOT"},
        "PATH": os.pathsep.join([*(str(program.parent) for program in (go, maven, node)), os.environ["PATH"]]),
        "CGO_ENABLED": "0",
        "JAVA_HOME": str(maven.parents[1] / "lib" / "jvm"),
    }
