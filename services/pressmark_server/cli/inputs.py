"""Which files a list of paths stands for, and their document ids."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from pressmark import ErrorReason, Failure
from pressmark_server.cli.terminal import one_line

# Windows hides these by an attribute, which copying loses.
_HIDDEN_ON_WINDOWS = {"thumbs.db", "desktop.ini"}
# Marks a data folder, which holds the signing key and every tenant's originals.
_DATA_FOLDER_MARKER = ".pressmark"


@dataclass(frozen=True, slots=True)
class Input:
    document_id: str
    path: Path
    problem: str = ""
    """Why it cannot be sent, if the walk has shown that already."""


def find_inputs(paths: Sequence[Path]) -> list[Input]:
    """A file's id is its path under the folder given; a file given by itself has its name."""
    found: dict[str, Input] = {}
    for path in paths:
        for item in _walk(path) if path.is_dir() else [Input(unicode_name(path.name), path)]:
            first = found.setdefault(item.document_id, item)
            if first is not item and os.path.realpath(first.path) != os.path.realpath(item.path):
                raise click.UsageError(
                    one_line(f"{first.path} and {item.path} would both be the document {item.document_id}. ")
                    + "Give a folder that holds both, or rename one"
                )
    return list(found.values())


def unicode_name(name: str) -> str:
    """Bytes of a file's name that are not UTF-8 are spelled out, which keeps such names apart."""
    return os.fsencode(name).decode(errors="backslashreplace")


def unreadable(why: OSError | str) -> Failure:
    message = why if isinstance(why, str) else f"it cannot be read: {why.strerror}"
    return Failure(reason=ErrorReason.ERROR_REASON_UNREADABLE_FILE, message=message)


def _walk(root: Path) -> Iterator[Input]:
    def item(path: Path, problem: str = "") -> Input:
        return Input(unicode_name(str(root) if path == root else path.relative_to(root).as_posix()), path, problem)

    errors: list[OSError] = []
    for parent, folders, files in os.walk(root, onerror=errors.append):
        if _DATA_FOLDER_MARKER in files:
            folders.clear()
            continue
        folders[:] = sorted(filter(_visible, folders))
        for path in (Path(parent, name) for name in sorted(filter(_visible, files))):
            # Reading a pipe or a device could take for ever. Unlike Path.is_file, this raises nothing.
            regular = os.path.isfile(path)  # noqa: PTH113
            yield item(path, "" if regular else "it is a broken link, out of reach, or not an ordinary file")
        for path in (Path(parent, name) for name in folders):
            if os.path.islink(path):  # noqa: PTH114
                yield item(path, "links to folders are not followed; give this one as a path of its own")
    for error in errors:
        yield item(Path(error.filename), unreadable(error).message)


def _visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _HIDDEN_ON_WINDOWS
