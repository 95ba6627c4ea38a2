"""Which files a list of paths stands for, and their document ids."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from pressmark import ErrorReason, Failure
from pressmark_server.cli.terminal import one_line
from pressmark_server.connectors.walk import unicode_name, walk, why_unreadable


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


def unreadable(why: OSError | str) -> Failure:
    message = why if isinstance(why, str) else why_unreadable(why)
    return Failure(reason=ErrorReason.ERROR_REASON_UNREADABLE_FILE, message=message)


def _walk(root: Path) -> Iterator[Input]:
    for entry in walk(root):
        yield Input(unicode_name(str(root)) if entry.path == root else entry.name, entry.path, entry.problem)
