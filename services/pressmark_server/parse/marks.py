"""What a document says of its own sections: deprecated ones stay out of search, and internal ones hold it."""

import re

from pressmark.v1.content_pb2 import Block, Location, ParsedDocument, QualityFlag, SourceType
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.mark_scopes import LONGEST_NOTICE, marked_scopes
from pressmark_server.parse.mark_words import DEPRECATED, INTERNAL, Wording
from pressmark_server.parse.removals import withhold
from pressmark_server.parse.slices import parts, replace_blocks

_STATUS_KEYS = re.compile(r"(?:文档)?(?:状态|密级|权限|标签)|status|state|tags|classification|visibility|access")
# Their text is what people said or stored, and has no sections that an author could mark.
_UNMARKED = (SourceType.SOURCE_TYPE_TICKET, SourceType.SOURCE_TYPE_RECORDS)


def drop_deprecated_sections(document: ParsedDocument) -> None:
    """A document that is deprecated as a whole is held instead, since nothing of it would be left to review."""
    blocks = list(document.blocks)
    scopes = (
        []
        if document.source_type in (*_UNMARKED, SourceType.SOURCE_TYPE_EMAIL)
        else list(marked_scopes(blocks, DEPRECATED))
    )
    kept: list[Block] = []
    reached = 0
    for start, stop, offset in scopes:
        kept += [*blocks[reached:start], *parts(blocks[start], [(0, offset)])]
        reached = stop
    kept += blocks[reached:]
    if _metadata_marks(document, DEPRECATED, "deprecated") or (scopes and all(block.heading_level for block in kept)):
        document.findings.add(
            kind="deprecated_document",
            holds=True,
            message="The whole document is marked as deprecated.",
            next_action="Reject it, and delete any published revision. If it is current, remove the mark.",
        )
    elif scopes:
        for start, stop, _ in scopes:
            withhold(document, "deprecated_section", stop - start, blocks[start].location)
            document.findings.add(
                kind="deprecated_section",
                message="A section that is marked as deprecated or historical was left out.",
                next_action="If it is current, remove the mark.",
                location=blocks[start].location,
            )
        replace_blocks(document, kept)


def hold_internal_sections(document: ParsedDocument) -> None:
    """The text stays, so that the reviewer sees it."""
    blocks = list(document.blocks)
    if _metadata_marks(document, INTERNAL, "internal"):
        hold_as_internal(document, None)
    for start, stop, _ in () if document.source_type in _UNMARKED else marked_scopes(blocks, INTERNAL, anywhere=True):
        hold_as_internal(document, blocks[start].location)
        for block in blocks[start:stop]:
            if QualityFlag.QUALITY_FLAG_INTERNAL_ONLY not in block.quality_flags:
                block.quality_flags.append(QualityFlag.QUALITY_FLAG_INTERNAL_ONLY)


def hold_as_internal(document: ParsedDocument, location: Location | None) -> None:
    document.findings.add(
        kind="internal_only",
        holds=True,
        message=f"{'A section' if location else 'The document'} is marked as for internal use only.",
        next_action="Approve it if all who are allowed the document may read that. If not, remove it or narrow access.",
        location=location,
    )


def note_draft_mark(document: ParsedDocument) -> None:
    """In the metadata or the title. A reader may have found one elsewhere, such as in a watermark."""
    lines = [document.title, *(value for key, value in document.metadata.items() if _STATUS_KEYS.fullmatch(key))]
    is_marked = _is_on(document, "draft") or any(is_draft_mark(re.sub("[:：]", " | ", line)) for line in lines)
    document.draft |= is_marked and document.source_type not in _UNMARKED


def _is_on(document: ParsedDocument, switch: str) -> bool:
    keys = (switch, f"{switch}_only", f"{switch}-only")
    return any(document.metadata.get(key, "").lower() in ("true", "yes", "是") for key in keys)


def _metadata_marks(document: ParsedDocument, wording: Wording, switch: str) -> bool:
    """As `status: deprecated`, or as `deprecated: true`."""
    for key, value in document.metadata.items():
        values = value.split(", ") if _STATUS_KEYS.fullmatch(key) else ()
        if any(wording.notice.fullmatch(f"status: {one}") for one in values):
            return True
        if key in ("title", "audience") and wording.title.fullmatch(value[:LONGEST_NOTICE]):
            return True
    return _is_on(document, switch)
