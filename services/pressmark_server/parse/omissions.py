"""What the readers of office files leave out, and how a document records it."""

from collections import Counter

from pressmark.v1.content_pb2 import Location, ParsedDocument, ParseStatus
from pressmark_server.parse.removals import record_removal, withhold

# Anyone who opens the original sees these, so leaving them out keeps nothing from a reader.
_IN_PLAIN_SIGHT = {"header_or_footer", "table_of_contents", "placeholder_text", "repeated_header"}


class Omissions(Counter[str]):
    """How many things of each kind were left out."""

    def record(self, document: ParsedDocument, location: Location | None = None) -> None:
        for kind, count in sorted((+self).items()):
            (record_removal if kind in _IN_PLAIN_SIGHT else withhold)(document, kind, count, location)
        if self["embedded_object"]:
            document.findings.add(
                kind="embedded_object",
                message="A file that is embedded in this one was not read.",
                next_action="Send the embedded file on its own if it should be searchable.",
                location=location,
            )


def note_open_changes(document: ParsedDocument, count: int) -> None:
    if count:
        document.findings.add(
            kind="open_tracked_changes",
            message=f"Tracked changes are still open ({count}). The text was read as if all were accepted.",
            next_action="Accept or reject them, and send the file again if any were rejected.",
        )


def hold_as_partial(
    document: ParsedDocument, kind: str, message: str, next_action: str, location: Location | None = None
) -> None:
    document.parse_status = ParseStatus.PARSE_STATUS_PARTIAL
    document.findings.add(kind=kind, message=message, next_action=next_action, location=location, holds=True)
