"""The ZIP archive of XML parts that an Office or OpenDocument file is. Nothing outside the archive is ever opened."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from typing import IO, NamedTuple, TypeAlias
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from pressmark_server.parse import limits, rejection

Element: TypeAlias = etree._Element

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
# "Strict" files are the usual ones under other names.
_STRICT_NAMESPACE = re.compile(rb'(?<=["\'])http://purl\.oclc\.org/ooxml/(\w+)/')
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
_PICTURE_FOLDER = re.compile(r"\b(?:media|pictures|embeddings)/")
_PROPERTIES = {"creator": "author", "modified": "modified", "contentStatus": "status"}


class Link(NamedTuple):
    """A part that another names. `kind` is the last word of the relationship's type, such as "styles"."""

    kind: str
    part: str


class Package:
    def __init__(self, content: bytes) -> None:
        try:
            self._archive = ZipFile(BytesIO(content))
        except (BadZipFile, ValueError, NotImplementedError) as error:
            raise rejection.unreadable("The file is a damaged or incomplete Office file or ZIP archive.") from error
        # A member is never unpacked past the size that it declares.
        limits.check_unpacked(sum(member.file_size for member in self._archive.infolist()))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._archive.infolist()}
        self.links = cache(self._read_links)

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._members[part.lower()])

    def read(self, part: str) -> bytes:
        return self._archive.read(self._members[part.lower()])

    def xml(self, part: str) -> Element:
        """The part's root. Of content that is given in several forms, only the first is left."""
        with self.open(part) as stream:
            data = _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", stream.read())
        try:
            root = etree.fromstring(data, _PARSER)
        except etree.XMLSyntaxError as error:
            # The parser has a limit of its own, of 2,048 levels.
            if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT and "depth" in error.msg:
                limits.check_nesting(2048)
            raise
        depth, level = 0, [root]
        while level:
            limits.check_nesting(depth := depth + 1)
            level = [child for element in level for child in element]
        for alternatives in list(root.iter(f"{_COMPATIBILITY}AlternateContent")):
            del alternatives[1:]
        etree.strip_tags(root, f"{_COMPATIBILITY}*")
        return root

    def stream(self, part: str, *names: str, sieve: Callable[[bytes], bytes] = bytes) -> Iterator[Element]:
        """The elements of these names, one at a time, from a part that may be too large to hold.

        `sieve` may drop from each piece of the XML what is not worth parsing.
        """
        parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], resolve_entities=False)
        for piece in self.pieces(part):
            parser.feed(sieve(piece))
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                yield element
                element.clear()
                while (before := element.getprevious()) is not None and (parent := element.getparent()) is not None:
                    parent.remove(before)
        parser.close()

    def pieces(self, part: str) -> Iterator[bytes]:
        with self.open(part) as stream:
            yield from iter(partial(stream.read, 2**18), b"")

    def is_mostly_pictures(self) -> bool:
        sizes = {name: member.compress_size for name, member in self._members.items()}
        return 2 * sum(size for name, size in sizes.items() if _PICTURE_FOLDER.search(name)) > sum(sizes.values())

    def linked(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind == kind]

    def linked_xml(self, part: str, kind: str) -> Element:
        """The root of the first such part, or an empty element."""
        return next(map(self.xml, self.linked(part, kind)), etree.Element("none"))

    def main_part(self) -> str:
        return next(iter(self.linked("", "officeDocument")), "")

    def properties(self) -> dict[str, str]:
        """What the program that saved the file noted about it."""
        found = {local_name(element): element.text or "" for element in self.linked_xml("", "core-properties")}
        return {key: value for name, key in _PROPERTIES.items() if (value := found.get(name, "").strip())}

    def with_part(self, part: str, root: Element) -> bytes:
        """A copy of the file in which one part is replaced."""
        with ZipFile(saved := BytesIO(), "w") as copy:
            for name, member in self._members.items():
                copy.writestr(member.filename, etree.tostring(root) if name == part else self._archive.read(member))
        return saved.getvalue()

    def _read_links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self:
            return {}
        links = {}
        for link in self.xml(listing):
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
            if link.get("TargetMode") != "External" and target in self:
                links[link.get("Id", "")] = Link(link.get("Type", "").rpartition("/")[2], target)
        return links


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, path: str, name: str, default: str = "") -> str:
    """An attribute of the first element at `path`."""
    found = element.find(path)
    return default if found is None else found.get(name, default)


def is_true(value: str | None) -> bool:
    return value in ("1", "true", "on")


def opendocument_text(element: Element) -> str:
    if local_name(element) in ("s", "tab", "line-break"):
        return "\t" if local_name(element) == "tab" else " "
    return (element.text or "") + "".join(opendocument_text(child) + (child.tail or "") for child in element)
