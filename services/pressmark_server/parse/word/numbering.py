"""Automatic numbers, which Word does not store but counts as it lays the document out."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from pressmark_server.parse.list_numbers import list_number
from pressmark_server.parse.office_parts import Element, attribute, is_true
from pressmark_server.parse.word.styles import VALUE, Style, Styles, W, value

BULLET = "-"
_ZERO_PADDED = re.compile(r"0+1(?=,)")


class _List(NamedTuple):
    # Lists with the same definition count on from one another.
    definition: str
    levels: dict[int, Element]
    restarts: dict[int, int]


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {one.get(f"{W}abstractNumId", ""): one for one in root.iterfind(f"{W}abstractNum")}
        self._instances = {one.get(f"{W}numId", ""): one for one in root.iterfind(f"{W}num")}
        self._list = cache(self._read_list)
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def next_label(self, style: Style) -> tuple[str, int]:
        """Counts a paragraph. Returns its number or bullet, if it has one, and its depth in the list from 0."""
        numbered = self._list(style.format.get("numId", ""))
        depth = self._depth(style, numbered)
        if (level := numbered.levels.get(depth)) is None:
            return "", 0
        counts = self._counts[numbered.definition]
        for outer in range(depth):
            counts.setdefault(outer, _start(numbered, outer))
        if depth in numbered.restarts:
            counts[depth] = numbered.restarts.pop(depth)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(numbered, depth)
        for inner in [inner for inner in counts if inner > depth]:
            if inner not in numbered.levels or depth < int(value(numbered.levels[inner], "lvlRestart", str(inner))):
                del counts[inner]
        if value(level, "numFmt") == "bullet":
            return BULLET, depth

        def number(place: re.Match[str]) -> str:
            shown = int(place[1]) - 1
            count = counts.get(shown, _start(numbered, shown))
            in_digits = is_true(value(level, "isLgl")) or shown not in numbered.levels
            return str(count) if in_digits else _written(count, numbered.levels[shown])

        return re.sub(r"%([1-9])", number, attribute(level, f"{W}lvlText", VALUE)).strip(), depth

    def _depth(self, style: Style, numbered: _List) -> int:
        """A level may name the style that it belongs to, in place of the style naming the level."""
        if "ilvl" in style.format:
            return int(style.format["ilvl"])
        own = style.format.get("pStyle")
        return next((depth for depth, level in numbered.levels.items() if value(level, "pStyle") == own), 0)

    def _read_list(self, list_id: str) -> _List:
        instance = self._instances.get(list_id)
        definition = None if instance is None else self._definitions.get(value(instance, "abstractNumId"))
        if instance is None or definition is None:
            return _List("", {}, {})
        linked = self._instances.get(self._styles.style(value(definition, "numStyleLink")).format.get("numId", ""))
        if linked is not None:
            definition = self._definitions.get(value(linked, "abstractNumId"), definition)
        levels = [*definition.iterfind(f"{W}lvl"), *instance.iterfind(f"{W}lvlOverride/{W}lvl")]
        return _List(
            definition.get(f"{W}abstractNumId", ""),
            {_level_number(level): level for level in levels},
            {
                _level_number(override): int(start)
                for override in instance.iterfind(f"{W}lvlOverride")
                if (start := value(override, "startOverride"))
            },
        )


def _level_number(level: Element) -> int:
    return int(level.get(f"{W}ilvl", "0"))


def _start(numbered: _List, depth: int) -> int:
    return int(value(numbered.levels[depth], "start", "0")) if depth in numbered.levels else 1


def _written(count: int, level: Element) -> str:
    if padded := _ZERO_PADDED.match(attribute(level, f"{W}numFmt", f"{W}format")):
        return str(count).zfill(len(padded[0]))
    return list_number(count, value(level, "numFmt"))
