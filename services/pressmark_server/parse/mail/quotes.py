"""The earlier messages that a reply quotes. Each is kept once."""

import re
from collections.abc import Iterator
from itertools import groupby

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.parse.removals import record_removal
from pressmark_server.parse.slices import LINE_END, replace_blocks

QUOTE_MARK = "> "
_QUOTED = re.compile(r"(?:> ?)*")
# Outlook, Foxmail and QQ Mail mark no quoted line: all that follows one of these is the earlier message.
_HISTORY_STARTS = re.compile(
    r"^(?:-{2,}\s*(?:Original Message|Forwarded message|原始邮件|原邮件|回复的原邮件|转发的?邮件)"
    r"|\*?(?:From|发件人|寄件者)\s?[:：].*(?:@|\n\*?(?:Sent|Date|To|发送时间|日期|收件人)\s?[:：]))",
    re.I | re.M,
)
# Two messages may well both say "Yes." or "Thanks," so fewer bytes than this go only with the text around them.
_SHORTEST_REPEAT = 20


def plain_paragraphs(text: str, *, flowed: bool, delete_space: bool) -> Iterator[Block]:
    """A quoted paragraph keeps one mark for each level, at its start. `flowed` is RFC 3676's soft line breaks."""
    lines = ((_QUOTED.findall(line)[0], line) for line in LINE_END.split(text))
    levels = ((marks.count(">"), line[len(marks) :]) for marks, line in lines)
    for (depth, filled), run in groupby(levels, key=lambda line: (line[0], bool(line[1].strip()))):
        if filled:
            paragraph = "\n".join(line for _, line in run)
            if flowed:
                paragraph = re.sub(r"(?<!^--) \n", "" if delete_space else " ", paragraph, flags=re.M)
            yield Block(type=BlockType.BLOCK_TYPE_PARAGRAPH, text=QUOTE_MARK * depth + paragraph.strip())


def drop_repeated_quotes(document: ParsedDocument) -> None:
    """Leaves out a quotation of what the file has elsewhere, in its writer's own message or in an earlier quotation."""
    blocks = list(document.blocks)
    quoted = list(_are_quoted(blocks))
    seen = {key for block, is_quoted in zip(blocks, quoted, strict=True) if not is_quoted for key in _keys(block)}
    kept = []
    dropping = False
    for block, is_quoted in zip(blocks, quoted, strict=True):
        whole, *lines = keys = _keys(block)
        is_repeat = is_quoted and (whole in seen or seen.issuperset(lines))
        dropping = is_repeat and (dropping or len(whole.encode()) >= _SHORTEST_REPEAT)
        if not dropping:
            kept.append(block)
        seen.update(keys)
    if len(kept) < len(blocks):
        record_removal(document, "repeated_quotation", len(blocks) - len(kept))
        replace_blocks(document, kept)


def _are_quoted(blocks: list[Block]) -> Iterator[bool]:
    for _, message in groupby(blocks, key=lambda block: (block.location.message, block.location.attachment)):
        in_history = False
        for block in message:
            is_body = block.location.paragraph > 0 and not block.location.attachment
            yield is_body and (in_history or block.text.startswith(QUOTE_MARK))
            in_history = in_history or (is_body and _HISTORY_STARTS.search(block.text) is not None)


def _keys(block: Block) -> list[str]:
    """Its text and each of its lines, without the white space and marks that quoting changes."""
    return [re.sub(r"[\s>]+", "", text) for text in (block.text, *block.text.split("\n"))]
