"""Printing. Text from a file, a file name or the server goes through here, so that it cannot steer the terminal."""

import json
import re
from typing import TYPE_CHECKING, Any

import click
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

if TYPE_CHECKING:
    from rich.progress import Progress

# Control characters but the tab and the line feed, overrides of the writing direction, and undecodable bytes of names.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """The text with every unsafe character and line feed spelled out."""
    return _spelled_out(text).replace("\n", "\\n")


def say(text: str = "", **style: Any) -> None:
    """Prints one line."""
    click.secho(one_line(text), **style)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_dict(message: Message) -> dict[str, Any]:
    return MessageToDict(message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True)


def as_json(value: Message | dict[str, Any]) -> str:
    """A dict may hold messages, at any depth."""
    return _spelled_out(json.dumps(value, ensure_ascii=False, indent=2, default=as_dict))


def say_json(value: Message | dict[str, Any]) -> None:
    click.echo(as_json(value))


def progress_bar() -> "Progress":
    """Counts files on standard error, if that is a terminal. Each task has a `detail` field."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[detail]}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _spelled_out(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
