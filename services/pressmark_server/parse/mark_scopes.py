"""Which blocks a mark covers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pressmark.v1.content_pb2 import Block, BlockType
from pressmark_server.parse.mark_words import DEPRECATED, Wording, undecorated
from pressmark_server.parse.slices import LINE

# A notice is a sentence or two, and a title that is no heading is a few words.
LONGEST_NOTICE, _LONGEST_TITLE = 300, 60
_BOLD_LINE = re.compile(r"(\*\*|__)[^\r\n]{1,80}?\1\S{0,12}[ \t]*(?![^\r\n])")
_SHORT_LINE = re.compile(r"(?![-*|]|\d+[.、)])[^\r\n。，；.,;!?！？]{1,40}(?![^\r\n])")
_CALL_OUT = re.compile(r"^(?:!!!|:::) ?\w*")
_STRUCK = re.compile(r"#*\s*~~[^~]+~~[\s#]*")
_PROSE = (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_FAQ)
# Among such headings, as in a list of changes or of a coupon's states, "Deprecated" alone is a topic.
_STATE = re.compile(r"added|changed|fixed|removed|active|stable|experimental|新增|变更|修复|移除|[已未待]\w{2,3}", re.I)


class Scope(NamedTuple):
    """The blocks `[start, stop)` that a mark covers, less the first `offset` characters of the first of them."""

    start: int
    stop: int
    offset: int = 0


def marked_scopes(blocks: list[Block], wording: Wording, *, anywhere: bool = False) -> Iterator[Scope]:
    """In order, and apart from each other. With `anywhere`, a mark on one list item or table cell counts too."""
    titles = {index: _title(block) for index, block in enumerate(blocks) if block.heading_level}
    lists_states = wording is DEPRECATED and any(map(_is_state, titles.values()))
    reached, above = 0, None
    for index, block in enumerate(blocks):
        above = index if index in titles else above
        if index < reached:
            continue
        if index in titles:
            title = titles[index]
            is_struck = wording is DEPRECATED and _STRUCK.fullmatch(block.text)
            is_topic = lists_states and wording.mention.fullmatch(title)
            is_marked = is_struck or (wording.is_mentioned(title) and wording.title.fullmatch(title) and not is_topic)
            scope = Scope(index, _section_end(blocks, index, block.heading_level)) if is_marked else None
        elif not wording.is_mentioned(block.text) or block.type == BlockType.BLOCK_TYPE_CODE:
            continue
        else:
            scope = _scope_of_text(blocks, index, above, wording) if block.type in _PROSE else None
            if anywhere and not scope and any(_marks_a_phrase(text, wording) for text in _phrases(block)):
                scope = Scope(index, index + 1)
        if scope:
            yield scope._replace(start=max(scope.start, reached))
            reached = scope.stop


def _is_state(title: str) -> bool:
    return bool(_STATE.fullmatch(title)) and not DEPRECATED.is_mentioned(title)


def _title(heading: Block) -> str:
    return undecorated(heading.heading_path[-1][:LONGEST_NOTICE]) if heading.heading_path else ""


def _scope_of_text(blocks: list[Block], index: int, above: int | None, wording: Wording) -> Scope | None:
    """`above` is the index of the last heading."""
    block = blocks[index]
    opens_section = above == index - 1
    for number, found in enumerate(LINE.finditer(block.text)):
        if len(found[0]) > LONGEST_NOTICE or not wording.is_mentioned(found[0]):
            continue
        line = undecorated(found[0])
        before = undecorated(block.text[max(0, found.start() - LONGEST_NOTICE) : found.start()])
        if before and before[-1] not in "。！？.!?）)】]" and not _CALL_OUT.match(before) and line[:1].islower():
            # A sentence goes on from the line above.
            continue
        is_first = not re.search(r"\w", _CALL_OUT.sub("", before))
        is_notice = wording.notice.fullmatch(line)
        is_title = len(line) <= _LONGEST_TITLE and wording.title.fullmatch(line) and not line.endswith(("。", "."))
        if block.type == BlockType.BLOCK_TYPE_FAQ:
            unlabelled = re.sub(r"^\w{1,8}[:：] ?", "", line)
            if number < 2 and (is_notice or wording.title.fullmatch(unlabelled) or wording.label.fullmatch(unlabelled)):
                return Scope(index, index + 1)
        elif "<summary" in found[0] and (is_notice or is_title):
            closing = (at + 1 for at in range(index, len(blocks)) if "</details>" in blocks[at].text)
            return Scope(index, next(closing, len(blocks)))
        elif is_notice:
            return _scope_of_notice(
                blocks, index, above, 0 if is_first else found.start(), line, found.end() == len(block.text)
            )
        elif wording.label.fullmatch(line) and is_first and opens_section and blocks[index - 1].heading_level > 1:
            return Scope(index - 1, _section_end(blocks, index, blocks[index - 1].heading_level))
        elif is_title and is_first and (_BOLD_LINE.match(found[0]) or not wording.label.fullmatch(line)):
            return Scope(index, _passage_end(blocks, index))
        elif wording.label.fullmatch(line) and is_first and line[0] in "[【(（":
            return Scope(index, index + 1)
    return None


def _scope_of_notice(
    blocks: list[Block], index: int, above: int | None, offset: int, line: str, is_last: bool
) -> Scope:
    """Under a heading, or if it speaks of "this section", a notice covers the whole section. Else what follows it."""
    if index == offset == 0 or re.search(r"本文|[此该]文[档件]|本手册|this (?:document|page|guide)", line, re.I):
        return Scope(0, len(blocks))
    says_following = re.search(r"以下|下列|下面|following|below", line, re.I)
    if above is not None:
        level = blocks[above].heading_level
        opens_section = above == index - 1 and not offset and not (says_following and level == 1)
        if opens_section or re.search(r"[本此该]小?[节章]|this (?:section|chapter)", line, re.I):
            return Scope(above, _section_end(blocks, index, level))
    following = blocks[index + 1].heading_level if index + 1 < len(blocks) else 0
    if following and says_following and is_last:
        return Scope(index, _section_end(blocks, index + 1, following), offset)
    if says_following or re.search(r"[本此该]|this", line, re.I):
        return Scope(index, _section_end(blocks, index, None), offset)
    # The bare word may be a badge under a name that is no heading.
    is_badge = _SHORT_LINE.fullmatch(blocks[index].text[:offset].strip())
    return Scope(index, _passage_end(blocks, index), 0 if is_badge else offset)


def _section_end(blocks: list[Block], index: int, level: int | None) -> int:
    return next((at for at in range(index + 1, len(blocks)) if _ends(blocks[index], blocks[at], level)), len(blocks))


def _ends(first: Block, block: Block, level: int | None) -> bool:
    """A heading of this level or above does, or one of any level if there is none. So does another slide."""
    return 0 < block.heading_level <= (level or block.heading_level) or block.location.slide != first.location.slide


def _passage_end(blocks: list[Block], index: int) -> int:
    """A title that is no heading heads the text up to the next line like it, or only its own paragraph."""
    text = blocks[index].text
    like_it = _BOLD_LINE if _BOLD_LINE.match(text) else _SHORT_LINE
    if like_it is _SHORT_LINE and not LINE.fullmatch(text):
        return index + 1
    later = range(index + 1, len(blocks))
    return next(
        (at for at in later if _ends(blocks[index], blocks[at], None) or like_it.match(blocks[at].text)), len(blocks)
    )


def _phrases(block: Block) -> list[str]:
    cells = (cell.text for row in block.table.rows for cell in row.cells)
    return [block.table.title, *block.table.notes, *cells] if block.table.rows else LINE.findall(block.text)


def _marks_a_phrase(text: str, wording: Wording) -> bool:
    """Here only the full words count, since "(internal)" beside a noun mostly tells its kind."""
    if len(text) > LONGEST_NOTICE or not re.search(r"[仅僅只].{0,5}[内內]部|internal(?:[ -]use)?[ -]only", text, re.I):
        return False
    phrase = re.sub(r"^(?:[-+•]|\d+[.)、]) ?", "", undecorated(text))
    return any(pattern.fullmatch(phrase) for pattern in (wording.notice, wording.label, wording.title))
