"""The record of what a reader or a pass leaves out."""

from pressmark.v1.content_pb2 import Location, ParsedDocument


def record_removal(document: ParsedDocument, kind: str, count: int = 1, location: Location | None = None) -> None:
    """For what anyone may see in the original, such as a menu."""
    if count:
        document.removals.add(kind=kind, count=count, location=location)


def withhold(document: ParsedDocument, kind: str, count: int = 1, location: Location | None = None) -> None:
    """For what readers must not get from the original either."""
    record_removal(document, kind, count, location)
    if count:
        document.content_withheld = True
