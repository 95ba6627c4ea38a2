"""LibreOffice, which turns old Word and PowerPoint files into new ones, and prints Office files for a reviewer."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from pressmark_server.parse import rejection

_PROVIDERS = "ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData"
# Those for HTTP, WebDAV, FTP, CMIS and the desktop's network folders, by their names in LibreOffice's registry.
_NETWORK_PROVIDERS = ("3", "4", "4a", "6", "12", "12a", "12b", "43", "999")
# No macro runs, and no picture, object or section that the file links to is loaded.
_SETTINGS = {
    "Office.Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Office.Writer/Content/Update": {"Link": "2"},
    # With only the settings above, version 7.4 still asks a linked picture's server whether it exists.
    **{f"{_PROVIDERS}/Provider{name}": {"ServiceName": ""} for name in _NETWORK_PROVIDERS},
}


def program() -> str | None:
    return shutil.which("soffice") or shutil.which("libreoffice")


def convert(content: bytes, old: str, new: str) -> bytes:
    """`old` and `new` are extensions, such as "doc" and "docx". `new` may go on with ":filter:options"."""
    if not (soffice := program()):
        raise rejection.unsupported(
            f"an old Office file (.{old}) and LibreOffice is not installed to convert it",
            f"Save it as {new.upper()}, or install LibreOffice where the parser runs.",
        )
    with TemporaryDirectory() as name:
        folder = Path(name)
        _write_profile(folder / "profile")
        (source := folder / f"file.{old}").write_bytes(content)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [soffice, profile, "--headless", "--convert-to", new, "--outdir", name, str(source)]
        # It exits with 0 whether or not it could read the file.
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if not (result := source.with_suffix(f".{new.partition(':')[0]}")).exists():
            raise rejection.unreadable(
                f"LibreOffice could not open the .{old} file: it is damaged or needs a password."
            )
        return result.read_bytes()


def _write_profile(folder: Path) -> None:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, settings in _SETTINGS.items()
        for name, value in settings.items()
    )
    (folder / "user").mkdir(parents=True)
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
