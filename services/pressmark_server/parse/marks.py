"""What a document says of its own sections: deprecated ones stay out of search, and internal ones hold it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType, Location, ParsedDocument, QualityFlag, SourceType
from pressmark_server.parse.drafts import is_draft_mark
from pressmark_server.parse.mark_words import DEPRECATED, INTERNAL, Wording, undecorated
from pressmark_server.parse.removals import withhold
from pressmark_server.parse.slices import parts, replace_blocks

_LINE = re.compile(r"[^\r\n]+")
# A notice is a sentence or two, and a title that is no heading is a few words.
_LONGEST_NOTICE, _LONGEST_TITLE = 300, 60
_BOLD_LINE = re.compile(r"(\*\*|__)[^\r\n]{1,80}?\1\S{0,12}[ \t]*(?![^\r\n])")
_SHORT_LINE = re.compile(r"(?![-*|]|\d+[.、)])[^\r\n。，；.,;!?！？]{1,40}(?![^\r\n])")
_STRUCK = re.compile(r"#*\s*~~[^~]+~~[\s#]*")
_PROSE = (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_FAQ)
# Among such headings, as in a list of changes or of a coupon's states, "Deprecated" alone is a topic.
_STATE = re.compile(r"added|changed|fixed|removed|active|stable|experimental|新增|变更|修复|移除|[已未待]\w{2,3}", re.I)
_STATUS_KEYS = re.compile(r"(?:文档)?(?:状态|密级|权限|标签)|status|state|tags|classification|visibility|access")
# Their text is what people said or stored, and has no sections that an author could mark.
_UNMARKED = (SourceType.SOURCE_TYPE_TICKET, SourceType.SOURCE_TYPE_RECORDS)


class _Scope(NamedTuple):
    """The blocks `[start, stop)` that a mark covers, less the first `offset` characters of the first of them."""

    start: int
    stop: int
    offset: int = 0


def drop_deprecated_sections(document: ParsedDocument) -> None:
    """A document that is deprecated as a whole is held instead, since nothing of it would be left to review."""
    blocks = list(document.blocks)
    scopes = (
        [] if document.source_type in (*_UNMARKED, SourceType.SOURCE_TYPE_EMAIL) else list(_scopes(blocks, DEPRECATED))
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
    for start, stop, _ in () if document.source_type in _UNMARKED else _scopes(blocks, INTERNAL, anywhere=True):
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
        if key in ("title", "audience") and wording.title.fullmatch(value[:_LONGEST_NOTICE]):
            return True
    return _is_on(document, switch)


def _scopes(blocks: list[Block], wording: Wording, *, anywhere: bool = False) -> Iterator[_Scope]:
    """In order, and apart from each other. With `anywhere`, a mark on one list item or table cell counts too."""
    lists_states = any(block.heading_level and _is_state(_title(block)) for block in blocks)
    reached = 0
    for index, block in enumerate(blocks):
        if index < reached or block.type == BlockType.BLOCK_TYPE_CODE:
            continue
        if block.heading_level:
            title = _title(block)
            is_struck = wording is DEPRECATED and _STRUCK.fullmatch(block.text)
            is_topic = lists_states and wording is DEPRECATED and wording.mention.fullmatch(title)
            is_marked = is_struck or (wording.title.fullmatch(title) and not is_topic)
            scope = _Scope(index, _section_end(blocks, index, block.heading_level)) if is_marked else None
        elif not wording.mention.search(block.text):
            continue
        else:
            scope = _scope_of_text(blocks, index, wording) if block.type in _PROSE else None
            if anywhere and not scope and any(_marks_a_phrase(text, wording) for text in _phrases(block)):
                scope = _Scope(index, index + 1)
        if scope:
            yield scope._replace(start=max(scope.start, reached))
            reached = scope.stop


def _is_state(title: str) -> bool:
    return bool(_STATE.fullmatch(title)) and not DEPRECATED.mention.search(title)


def _title(heading: Block) -> str:
    return undecorated(heading.heading_path[-1][:_LONGEST_NOTICE]) if heading.heading_path else ""


def _scope_of_text(blocks: list[Block], index: int, wording: Wording) -> _Scope | None:
    block = blocks[index]
    opens_section = index > 0 and blocks[index - 1].heading_level > 0
    for number, found in enumerate(_LINE.finditer(block.text)):
        if len(found[0]) > _LONGEST_NOTICE or not wording.mention.search(found[0]):
            continue
        line = undecorated(found[0])
        before = undecorated(block.text[max(0, found.start() - _LONGEST_NOTICE) : found.start()])
        if (
            before
            and before[-1] not in "。！？.!?）)】]"
            and not before.startswith(("!!!", ":::"))
            and line[0].islower()
        ):
            # A sentence goes on from the line above.
            continue
        is_first = not re.sub(r"^(?:!!!|:::) ?\w*|\W", "", before)
        is_notice = wording.notice.fullmatch(line)
        is_title = len(line) <= _LONGEST_TITLE and wording.title.fullmatch(line) and not line.endswith(("。", "."))
        if block.type == BlockType.BLOCK_TYPE_FAQ:
            unlabelled = re.sub(r"^\w{1,8}[:：] ?", "", line)
            if number < 2 and (is_notice or wording.title.fullmatch(unlabelled) or wording.label.fullmatch(unlabelled)):
                return _Scope(index, index + 1)
        elif is_notice:
            return _scope_of_notice(
                blocks, index, 0 if is_first else found.start(), line, found.end() == len(block.text)
            )
        elif wording.label.fullmatch(line) and is_first and opens_section and blocks[index - 1].heading_level > 1:
            return _Scope(index - 1, _section_end(blocks, index, blocks[index - 1].heading_level))
        elif is_title and is_first and (_BOLD_LINE.match(found[0]) or not wording.label.fullmatch(line)):
            return _Scope(index, _passage_end(blocks, index))
        elif wording.label.fullmatch(line) and is_first and line[0] in "[【(（":
            return _Scope(index, index + 1)
    return None


def _scope_of_notice(blocks: list[Block], index: int, offset: int, line: str, is_last: bool) -> _Scope:
    """Under a heading, or if it speaks of "this section", a notice covers the whole section. Else what follows it."""
    above = next((at for at in range(index - 1, -1, -1) if blocks[at].heading_level), None)
    if index == offset == 0 or re.search(r"本文|[此该]文[档件]|本手册|this (?:document|page|guide)", line, re.I):
        return _Scope(0, len(blocks))
    says_following = re.search(r"以下|下列|下面|following|below", line, re.I)
    if above is not None:
        level = blocks[above].heading_level
        opens_section = above == index - 1 and not offset and not (says_following and level == 1)
        if opens_section or re.search(r"[本此该]小?[节章]|this (?:section|chapter)", line, re.I):
            return _Scope(above, _section_end(blocks, index, level))
    following = blocks[index + 1].heading_level if index + 1 < len(blocks) else 0
    if following and says_following and is_last:
        return _Scope(index, _section_end(blocks, index + 1, following), offset)
    if says_following or re.search(r"[本此该]|this", line, re.I):
        return _Scope(index, _section_end(blocks, index, None), offset)
    # The bare word may be a badge under a name that is no heading.
    is_badge = _SHORT_LINE.fullmatch(blocks[index].text[:offset].strip())
    return _Scope(index, _passage_end(blocks, index), 0 if is_badge else offset)


def _section_end(blocks: list[Block], index: int, level: int | None) -> int:
    return next((at for at in range(index + 1, len(blocks)) if _ends(blocks[index], blocks[at], level)), len(blocks))


def _ends(first: Block, block: Block, level: int | None) -> bool:
    """A heading of this level or above does, or one of any level if there is none. So does another slide."""
    return 0 < block.heading_level <= (level or block.heading_level) or block.location.slide != first.location.slide


def _passage_end(blocks: list[Block], index: int) -> int:
    """A title that is no heading heads the text up to the next line like it, or only its own paragraph."""
    text = blocks[index].text
    like_it = _BOLD_LINE if _BOLD_LINE.match(text) else _SHORT_LINE
    if like_it is _SHORT_LINE and not _LINE.fullmatch(text):
        return index + 1
    later = range(index + 1, len(blocks))
    return next(
        (at for at in later if _ends(blocks[index], blocks[at], None) or like_it.match(blocks[at].text)), len(blocks)
    )


def _phrases(block: Block) -> list[str]:
    cells = (cell.text for row in block.table.rows for cell in row.cells)
    return [block.table.title, *block.table.notes, *cells] if block.table.rows else _LINE.findall(block.text)


def _marks_a_phrase(text: str, wording: Wording) -> bool:
    """Here only the full words count, since "(internal)" beside a noun mostly tells its kind."""
    if len(text) > _LONGEST_NOTICE or not re.search(r"[仅僅只].{0,5}[内內]部|internal(?:[ -]use)?[ -]only", text, re.I):
        return False
    phrase = re.sub(r"^(?:[-+•]|\d+[.)、]) ?", "", undecorated(text))
    return any(pattern.fullmatch(phrase) for pattern in (wording.notice, wording.label, wording.title))
