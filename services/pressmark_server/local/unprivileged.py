"""OpenSearch refuses to run as root. This runs it as `nobody` without opening any folder to other users."""

import os
import pwd
import re
import shutil
from pathlib import Path

from pressmark_server.errors import invalid

# Bit numbers from <linux/capability.h>.
_CAP_DAC_READ_SEARCH = 2


def drop_root(folder: Path) -> list[str]:
    """Hands `folder` to `nobody`, and returns the words that make a command run as `nobody`; none unless we are root.

    The way to the data and to the cache leads through folders that only root may enter, so the process keeps the
    one capability that lets it pass. Other processes of `nobody` lack it, and stay locked out.
    """
    if os.geteuid() != 0:
        return []
    setpriv = shutil.which("setpriv")
    if setpriv is None:
        raise invalid("OpenSearch cannot run as root; run as an ordinary user, or install setpriv (util-linux)")
    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.rglob("*")):
        os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
    # Docker withholds the narrower capability, which only reads.
    capability = "dac_read_search" if _holds(_CAP_DAC_READ_SEARCH) else "dac_override"
    return [
        setpriv,
        f"--reuid={nobody.pw_uid}",
        f"--regid={nobody.pw_gid}",
        "--clear-groups",
        "--no-new-privs",
        f"--inh-caps=-all,+{capability}",
        f"--ambient-caps=+{capability}",
        # Without this, access(2), by which Java asks whether a file exists, ignores the capability.
        "--securebits=+no_setuid_fixup",
    ]


def _holds(capability: int) -> bool:
    (mask,) = re.findall(r"^CapEff:\s*(\w+)", Path("/proc/self/status").read_text(), re.MULTILINE)
    return bool(int(mask, 16) >> capability & 1)
