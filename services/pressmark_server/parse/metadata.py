"""`key: value` lines at the head of a document, which say something about it and are not part of its text."""

import re
from collections.abc import Iterator

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument, SourceType
from pressmark_server.parse.outline import title_index
from pressmark_server.parse.removals import record_removal

# Form alone cannot tell "owner: support" from "Tea: 3 yuan", so at least half of a paragraph's keys must be of these.
_DOCUMENT_KEY = re.compile(
    r"(?:(?:doc|document|last|source|content|policy) )?"
    r"(?:category|categories|owner|version|revision|authors?|date|created|updated|modified|published|reviewed|reviewer"
    r"|approver|approved|effective|expires|expiry|valid|status|tags|keywords|department|team|audience|language|lang"
    r"|source|title|type|id|classification|visibility|access|permissions?|allow|deny|tenant|authority|maintainer)"
    r"(?: (?:date|time|at|on|by|from|until|id|no|number|groups?|level))?"
    r"|(?:文档|文件)?(?:分类|类别|类型|负责人|所有者|责任人|维护人|版本号?|作者|编号|状态|标签|关键[词字]|来源|密级|权限|语言|日期|标题)"
    r"|(?:最后)?(?:生效|失效|发布|更新|创建|修订|修改)(?:日期|时间)?|(?:所属|责任|发布)?部门|(?:审核|审批|批准|编制)人|租户"
)
# One of these makes a paragraph content, whatever else is in it.
_CONTENT_KEY = re.compile(
    r"[qa]\d*|question|answer|notes?|warning|caution|important|tip|example|price|cost|fee|step \d+"
    r"|[问答注]|问题|回答|答案|注意|备注|说明|提示|警告|[售单]价|价格"
)
# A key of up to 30 characters and a value of up to 80: a label that fits a line. Either may be in Markdown's bold.
_LINE = re.compile(r"\**(?P<key>[^\W\d_][\w .-]{0,29}?)\**\s*[:：](?!//)\**\s*(?P<value>\S.{0,79}?)[\s*\\]*")
# A value that ends like a sentence is one. A full stop counts after four words or more, so that "Acme Inc." does not.
_SENTENCE = re.compile(r".*[。！？!?；]|(?:\S+\s+){3,}\S*\.")
_VERSION_KEYS = ("版本", "版本号", "文档版本", "文件版本", "document version", "doc version")


def lift_metadata_lines(document: ParsedDocument) -> None:
    """Moves paragraphs of such lines, at the very start or next to the title, from the blocks to the metadata."""
    if document.source_type == SourceType.SOURCE_TYPE_EMAIL:
        return
    blocks = document.blocks
    found = dict(_metadata_paragraphs(document, range(len(blocks))))
    title = title_index(document)
    if title is not None and _is_at_head(document, title):
        found.update(_metadata_paragraphs(document, range(title - 1, -1, -1)))
        found.update(_metadata_paragraphs(document, range(title + 1, len(blocks))))
    if len(found) == len(blocks):
        return
    for index in sorted(found):
        for key, value in found[index].items():
            document.metadata.setdefault(key, value)
        record_removal(document, "metadata_line", len(found[index]), blocks[index].location)
    for index in sorted(found, reverse=True):
        del blocks[index]
        if index < len(blocks):
            blocks[index].space_before = ""


def normalize_metadata_keys(document: ParsedDocument) -> None:
    """Lower-cases the keys, and gives the version under the key `version` however the document names it."""
    metadata = {key.lower(): value for key, value in sorted(document.metadata.items())}
    for key in _VERSION_KEYS:
        if key in metadata:
            metadata.setdefault("version", metadata[key])
    document.metadata.clear()
    document.metadata.update(metadata)


def _is_at_head(document: ParsedDocument, title: int) -> bool:
    return all(block.type != BlockType.BLOCK_TYPE_HEADING for block in document.blocks[:title])


def _metadata_paragraphs(document: ParsedDocument, indexes: range) -> Iterator[tuple[int, dict[str, str]]]:
    """Goes on for as long as the paragraphs have the form, since in some formats each line is a paragraph."""
    for index in indexes:
        pairs = _pairs(document.blocks[index])
        if not pairs:
            return
        keys = [re.sub(r"[ _.-]+", " ", key).strip() for key in pairs]
        known = sum(bool(_DOCUMENT_KEY.fullmatch(key)) for key in keys)
        if 2 * known >= len(keys) and not any(map(_CONTENT_KEY.fullmatch, keys)):
            yield index, pairs


def _pairs(block: Block) -> dict[str, str]:
    """The paragraph's keys and values, or nothing unless every line is a short pair with a key of its own."""
    if block.type != BlockType.BLOCK_TYPE_PARAGRAPH:
        return {}
    pairs: dict[str, str] = {}
    for line in block.text.splitlines():
        match = _LINE.fullmatch(line.strip())
        if not match or _SENTENCE.fullmatch(match["value"]) or match["key"].lower() in pairs:
            return {}
        pairs[match["key"].lower()] = match["value"]
    return pairs
