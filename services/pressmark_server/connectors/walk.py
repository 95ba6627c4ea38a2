"""The files under a folder, as a person would count them. `pressmark ingest` and the folder connector share it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

# Marks a data folder, which holds the signing key and every tenant's originals.
DATA_FOLDER_MARKER = ".pressmark"
# What systems and file servers keep for themselves. Windows hides its own by an attribute, which copying loses.
_SYSTEM_NAMES = {
    *("thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *("lost+found", "#recycle", "#snapshot", "@eadir", "@recycle"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    """Its path under the folder that is walked."""
    path: Path
    problem: str = ""
    """Why it cannot be read, if the walk has shown that already."""
    is_folder: bool = False
    """A folder is listed only if it has a problem."""


def walk(root: Path, wanted: Callable[[Entry], bool] = lambda _: True) -> Iterator[Entry]:
    """Passes over hidden files, data folders, and the files and folders that are not `wanted`."""

    def entry(path: Path, problem: str = "", *, is_folder: bool = False) -> Entry:
        return Entry(unicode_name(path.relative_to(root).as_posix()), path, problem, is_folder)

    errors: list[OSError] = []
    for parent, folders, files in os.walk(root, onerror=errors.append):
        if DATA_FOLDER_MARKER in files:
            folders.clear()
            continue
        for path in (Path(parent, name) for name in sorted(filter(is_visible, files))):
            # Reading a pipe or a device could take for ever. Unlike Path.is_file, this raises nothing.
            regular = os.path.isfile(path)  # noqa: PTH113
            if wanted(
                file := entry(path, "" if regular else "it is a broken link, out of reach, or not an ordinary file")
            ):
                yield file
        visible = sorted(filter(is_visible, folders))
        folders[:] = [name for name in visible if wanted(entry(Path(parent, name), is_folder=True))]
        for path in (Path(parent, name) for name in folders):
            if os.path.islink(path):  # noqa: PTH114
                yield entry(
                    path, "links to folders are not followed; give this one as a path of its own", is_folder=True
                )
    for error in errors:
        yield entry(Path(error.filename), why_unreadable(error), is_folder=True)


def is_visible(name: str) -> bool:
    """Office names its lock files "~$...", and LibreOffice ".~lock..."."""
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_NAMES


def unicode_name(name: str) -> str:
    """Bytes of a file's name that are not UTF-8 are spelled out, which keeps such names apart."""
    return os.fsencode(name).decode(errors="backslashreplace")


def why_unreadable(error: OSError) -> str:
    return f"it cannot be read: {error.strerror}"
