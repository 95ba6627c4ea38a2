"""The YAML between two lines of dashes, or TOML between two lines of plus signs, at the top of a text file."""

import re
import tomllib
from decimal import Decimal

import yaml

# Front matter is a few labels. Anything this long is text between two rules, and slow to try as YAML.
_MOST_CHARACTERS = 64_000
# Several times as deep as a site generator's menus or schemas go.
_DEEPEST = 20
# As in Pandoc, dashes with a blank line under them are a rule.
_FENCED = re.compile(
    r"\s*---[ \t]*(?:\r\n?|\n)(?=[ \t]*\S)(.*?)(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL
)
_TOML = re.compile(r"\s*\+\+\+[ \t]*[\r\n](.*?)(?<=[\r\n])\+\+\+[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_STARTS_WITH_KEY = re.compile(r"\s*[\w-]+[ \t]*[:：]")


def read_front_matter(text: str) -> tuple[dict[str, str] | None, int]:
    """The labels, and the offset at which the front matter ends: 0 if there is none. None if it is malformed."""
    if toml := _TOML.match(text, 0, _MOST_CHARACTERS):
        try:
            return _flatten(tomllib.loads("\n".join(toml[1].splitlines()), parse_float=Decimal)), toml.end()
        except (ValueError, RecursionError):
            return None, toml.end()
    fenced = _FENCED.match(text, 0, _MOST_CHARACTERS)
    if not fenced:
        return {}, 0
    try:
        if _is_simple(fenced[1]):
            # BaseLoader keeps values as typed: `version: 1.10` is not the number 1.1.
            labels = yaml.load(fenced[1], yaml.BaseLoader)
            if isinstance(labels, dict):
                return _flatten(labels), fenced.end()
    except (yaml.YAMLError, ValueError):
        pass
    return (None, fenced.end()) if _STARTS_WITH_KEY.match(fenced[1]) else ({}, 0)


def _is_simple(source: str) -> bool:
    """A few lines of aliases can stand for gigabytes, and deep nesting takes PyYAML quadratic time."""
    depth = 0
    for event in yaml.parse(source, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
            return False
    return True


def _flatten(labels: dict[str, object], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in labels.items():
        name = prefix + _plain(key).lower()
        flat |= _flatten(value, f"{name}.") if isinstance(value, dict) else {name: _plain(value)}
    return flat


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_plain(key)}: {_plain(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    if isinstance(value, bool):
        return str(value).lower()
    # A YAML escape can name half of a surrogate pair, which no record can hold.
    return str(value).strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
