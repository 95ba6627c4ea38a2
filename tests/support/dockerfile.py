"""Carries out deploy/Dockerfile with no container engine. The image's /opt is a folder, and its system is this one."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from uv import find_uv_bin

REPOSITORY = Path(__file__).parents[2]
# A builder has to know the way to its mirrors. Nothing else of this environment reaches the steps.
_OF_THE_NETWORK = re.compile(r"(PIP|UV|SSL)_.*|HF_(ENDPOINT|HUB_DISABLE_XET)|.*_(PROXY|CA_BUNDLE)", re.IGNORECASE)


@dataclass
class Image:
    folder: Path
    env: dict = field(default_factory=dict)
    entrypoint: list = field(default_factory=list)
    user: str = "0"
    system_steps: list = field(default_factory=list)
    """Left out, since they would change this machine."""

    def files(self):
        return {path: path.lstat().st_mtime_ns for path in self.folder.rglob("*")}


def build(home):
    (system := home / "bin").mkdir()
    (system / "python").symlink_to(Path(sys.executable).resolve())
    base = {"PATH": f"{system}:/usr/bin:/bin", "LANG": "C.UTF-8"}
    builder = {name: value for name, value in os.environ.items() if _OF_THE_NETWORK.fullmatch(name)}
    downloads = subprocess.check_output([find_uv_bin(), "cache", "dir"], text=True).strip()
    builder |= {"HOME": str(home), "UV_CACHE_DIR": downloads}
    image, opt = Image(home / "opt"), f"{home}/opt/"

    for word, rest in _instructions():
        rest = rest.replace("/opt/", opt)
        match word, shlex.split(rest):
            case "FROM", _:
                image.env, workdir = dict(base), home
            case "ARG", [pair]:
                builder.update([pair.split("=", 1)])
            case "ENV", pairs:
                image.env |= dict(Template(pair).substitute(image.env).split("=", 1) for pair in pairs)
            case "WORKDIR", [path]:
                (workdir := Path(path)).mkdir(parents=True)
            case "COPY", ["--from=build", source, target] if source == target:
                for left_behind in set(image.folder.iterdir()) - {Path(source)}:
                    shutil.rmtree(left_behind)
            case "COPY", [*sources, target]:
                for source in sources:
                    _copy(source, workdir / target)
            case "RUN", ["apt-get", *_]:
                image.system_steps.append(rest)
            case "RUN", _:
                subprocess.run(["/bin/sh", "-c", rest], cwd=workdir, env=builder | image.env, check=True)
            case "USER", [user]:
                image.user = user
            case "ENTRYPOINT", _:
                # What comes before it is the init, one of the system's packages.
                words = json.loads(rest)
                image.entrypoint = words[words.index("--") + 1 :]
            case _:
                assert word == "CMD", f"cannot carry out {word} {rest}"
    return image


def _instructions():
    text = (REPOSITORY / "deploy/Dockerfile").read_text().replace("\\\n", " ")
    return re.findall(r"^([A-Z]+) (.*)$", text, re.MULTILINE)


def _copy(source, target):
    assert f"!{source}" in (REPOSITORY / ".dockerignore").read_text().split(), f".dockerignore hides {source}"
    if (REPOSITORY / source).is_dir():
        shutil.copytree(REPOSITORY / source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(REPOSITORY / source, target)
