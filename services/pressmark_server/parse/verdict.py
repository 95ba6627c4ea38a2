"""Whether a document that could be read may be published. docs/formats.md lists the findings and thresholds."""

from pressmark.v1.content_pb2 import (
    Block,
    BlockType,
    Finding,
    Location,
    ParsedDocument,
    QualityFlag,
    SourceType,
    TableQuality,
    Verdict,
)
from pressmark_server.parse.descriptions import locations_in
from pressmark_server.parse.garbled import is_garbled

# A document that has lost two fifths of its worth misleads more often than it helps. A judgement, as are the weights.
MIN_QUALITY_SCORE = 0.6
# What a character of a table in doubt is worth, where one that was read soundly is worth 1.
_TABLE_FAULTS = {
    TableQuality.TABLE_QUALITY_HEADER_DOUBTFUL: (0.8, "It is not clear which rows of a table are its header."),
    TableQuality.TABLE_QUALITY_MERGES_UNRESOLVED: (0.7, "It is not clear which rows a table's merged cells cover."),
    TableQuality.TABLE_QUALITY_FAILED: (0, "The rows and columns of a table could not be told apart."),
}
# The document is held when a tenth of its text is in garbled blocks.
_GARBLED_DOCUMENT = 0.1
# Fewer bytes of text than a short paragraph, from a file large enough to hold a scanned page or a web application.
_LITTLE_TEXT, _LARGE_FILE = 100, 100_000
# Or less than a byte of text for each 10 kB, while there is under a page of it. Illustrated slides have ten times that.
_PAGE_OF_TEXT, _FILE_BYTES_A_TEXT_BYTE = 2000, 10_000
# Printing on one side of the paper leaves half of the pages empty.
_EMPTY_PAGES_NOTED, _EMPTY_PAGES_HELD, _FEWEST_EMPTY_PAGES = 0.3, 0.5, 3
# Forms and FAQs repeat a sentence here and there. Shorter blocks, such as "None.", repeat freely.
_REPEATS_NOTED, _REPEATS_HELD, _FEWEST_REPEATS, _SHORTEST_REPEAT = 0.3, 0.5, 4, 30
# Times the rest of the text. One page in small print, shown as an illustration, has as much text as a whole deck.
_DOUBTFUL_PICTURES_HELD = 2
# About a screenful.
MOST_OF_A_KIND = 20


def judge(document: ParsedDocument, size_bytes: int) -> Verdict.ValueType:
    """Adds the findings that any format can have, and the quality score."""
    blocks = list(document.blocks)
    size = sum(len(block.text) for block in blocks) or 1
    lost = (
        _check_garbled(document, blocks, size)
        + _check_tables(document, blocks)
        + _check_repeats(document, blocks, size)
    )
    score = max(0, 1 - lost / size) * (1 - _check_empty_pages(document, blocks))
    if _check_length(document, blocks, size_bytes):
        score /= 2
    _flag_pictures(blocks)
    _check_picture_text(document, blocks, size)
    document.quality_score = round(score, 3)
    if score < MIN_QUALITY_SCORE and not any(finding.holds for finding in document.findings):
        message = f"The quality score is {score:.2f}, which is under {MIN_QUALITY_SCORE}."
        _add(document, "low_quality", message, "Mend what the other findings name.", holds=True)
    _condense_findings(document)
    return Verdict.VERDICT_REVIEW if any(finding.holds for finding in document.findings) else Verdict.VERDICT_PUBLISH


def _add(
    document: ParsedDocument, kind: str, message: str, next_action: str, *, holds: bool, at: Location | None = None
) -> None:
    document.findings.add(kind=kind, message=message, next_action=next_action, holds=holds, location=at)


def _flag(block: Block, flag: QualityFlag.ValueType) -> None:
    if flag not in block.quality_flags:
        block.quality_flags.append(flag)


def _check_garbled(document: ParsedDocument, blocks: list[Block], size: int) -> int:
    """Returns how many characters are in garbled blocks."""
    garbled = [block for block in blocks if block.type != BlockType.BLOCK_TYPE_CODE and is_garbled(block.text)]
    for block in garbled:
        _flag(block, QualityFlag.QUALITY_FLAG_GARBLED)
    lost = sum(len(block.text) for block in garbled)
    if first := next(iter(garbled), None) or next((block for block in blocks if "\ufffd" in block.text), None):
        _add(
            document,
            "garbled_text",
            f"Text is garbled here{f', and in {len(garbled) - 1:,} more blocks' if garbled[1:] else ''}.",
            "Export the file again from its source. If it is text, save it as UTF-8.",
            holds=lost >= _GARBLED_DOCUMENT * size,
            at=first.location,
        )
    return lost


def _check_tables(document: ParsedDocument, blocks: list[Block]) -> float:
    """Returns how many characters the doubts are worth."""
    lost = 0.0
    for block in blocks:
        if block.table.quality in _TABLE_FAULTS:
            worth, message = _TABLE_FAULTS[block.table.quality]
            lost += (1 - worth) * len(block.text)
            _flag(block, QualityFlag.QUALITY_FLAG_DOUBTFUL_TABLE)
            kind = "doubtful_table" if worth else "failed_table"
            advice = "Compare it with the original. One header row and no merged cells read best."
            _add(document, kind, message, advice, holds=not worth, at=block.location)
    return lost


def _check_repeats(document: ParsedDocument, blocks: list[Block], size: int) -> int:
    """Returns how many characters are in blocks that say again what an earlier one said."""
    seen: set[str] = set()
    repeats = []
    for block in blocks:
        is_prose = block.type in (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST)
        if is_prose and len(block.text.encode()) >= _SHORTEST_REPEAT:
            repeats += [block] if block.text in seen else []
            seen.add(block.text)
    lost = sum(len(block.text) for block in repeats)
    if len(repeats) < _FEWEST_REPEATS or lost < _REPEATS_NOTED * size:
        return 0
    holds = lost > _REPEATS_HELD * size
    message = f"{lost / size:.0%} of the text is blocks that repeat earlier ones."
    _add(
        document, "repeated_blocks", message, "Check that the file is as intended.", holds=holds, at=repeats[0].location
    )
    return lost if holds else lost // 2


def _check_empty_pages(document: ParsedDocument, blocks: list[Block]) -> float:
    """Returns the share of the score that is lost. Only the pages up to the last one with a block are known."""
    numbered = [block for block in blocks if not block.location.attachment]
    filled = {at.page for block in numbered for at in locations_in(block) if at.page}
    empty = sorted(set(range(1, max(filled, default=0))) - filled)
    share = len(empty) / max(filled, default=1)
    if len(empty) < _FEWEST_EMPTY_PAGES or share < _EMPTY_PAGES_NOTED:
        return 0
    message = f"{len(empty):,} of {max(filled):,} pages gave no text."
    advice = "Check that they are blank in the original."
    _add(document, "empty_pages", message, advice, holds=share > _EMPTY_PAGES_HELD, at=Location(page=empty[0]))
    return share / 2


def _check_length(document: ParsedDocument, blocks: list[Block], size_bytes: int) -> bool:
    """An e-mail's size is that of its attachments, which are judged on their own. A scan's is that of its pixels."""
    text_bytes = sum(len(block.text[:_PAGE_OF_TEXT].encode()) for block in blocks[:_PAGE_OF_TEXT])
    is_short = text_bytes < _LITTLE_TEXT or text_bytes < min(_PAGE_OF_TEXT, size_bytes / _FILE_BYTES_A_TEXT_BYTE)
    is_exempt = document.source_type == SourceType.SOURCE_TYPE_EMAIL or document.scanned_pages
    if size_bytes < _LARGE_FILE or not is_short or is_exempt:
        return False
    message = f"A file of {size_bytes // 1000:,} kB gave only {text_bytes:,} bytes of text."
    advice = "If its content is in pictures, or is loaded by a script, send a copy that has it as text."
    _add(document, "little_text", message, advice, holds=True)
    return True


def _flag_pictures(blocks: list[Block]) -> None:
    for block in blocks:
        if block.type == BlockType.BLOCK_TYPE_IMAGE and not block.image.alt_text:
            _flag(block, QualityFlag.QUALITY_FLAG_NO_ALT_TEXT)


def _check_picture_text(document: ParsedDocument, blocks: list[Block], size: int) -> None:
    """Text that OCR is not sure of was left out of a picture's block. It holds a document that is largely that."""
    doubtful = [
        b for b in blocks if b.image.ocr_text and QualityFlag.QUALITY_FLAG_LOW_OCR_CONFIDENCE in b.quality_flags
    ]
    lost = sum(len(block.image.ocr_text) for block in doubtful)
    for block in doubtful:
        message = "The text in a picture was left out of search, because some that matters may have been misread."
        advice = "If it should be found, give it as text or put in a sharper picture."
        _add(
            document,
            "doubtful_picture",
            message,
            advice,
            holds=lost > _DOUBTFUL_PICTURES_HELD * size,
            at=block.location,
        )


def _condense_findings(document: ParsedDocument) -> None:
    """An attachment is checked on its own and again in its message. A long list of one kind ends with a count."""
    kinds: dict[tuple[str, bool], dict[bytes, Finding]] = {}
    for finding in document.findings:
        kinds.setdefault((finding.kind, finding.holds), {})[finding.SerializeToString()] = finding
    del document.findings[:]
    for (kind, holds), unique in kinds.items():
        findings = list(unique.values())
        document.findings.extend(findings[:MOST_OF_A_KIND])
        if rest := findings[MOST_OF_A_KIND:]:
            message = f"There are {len(rest):,} more findings of this kind, from here on."
            _add(document, kind, message, rest[0].next_action, holds=holds, at=rest[0].location)
