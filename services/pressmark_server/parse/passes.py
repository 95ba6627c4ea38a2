"""What is done to every document after its reader, whatever the format."""

import re
from collections.abc import Callable
from itertools import islice

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.parse import rejection
from pressmark_server.parse.cleaning import drop_repeated_copyright_lines, even_white_space
from pressmark_server.parse.descriptions import default_ocr_status, describe_structures, relate_images
from pressmark_server.parse.marks import drop_deprecated_sections, hold_internal_sections, note_draft_mark
from pressmark_server.parse.metadata import lift_metadata_lines, normalize_metadata_keys
from pressmark_server.parse.outline import set_heading_paths, set_title
from pressmark_server.parse.questions import pair_questions
from pressmark_server.parse.ticket_fields import hold_tables_of_tickets

# Enough to get past an English abstract or a cover page, and little enough to cost well under a millisecond.
LANGUAGE_SAMPLE_CHARACTERS = 4000
# A Han character says about as much as a short word, so characters are counted against words.
_HAN = re.compile(r"[\u3400-\u9fff]")
_KANA = re.compile(r"[\u3040-\u30ff]")
_LATIN_WORD = re.compile(r"[A-Za-z\u00c0-\u024f]+")
_OTHER_WORD = re.compile(r"[^\W\d_A-Za-z\u00c0-\u024f\u3400-\u9fff]+")
# Japanese is a third or more kana; Chinese that quotes it stays far below this.
JAPANESE_KANA_PER_HAN = 0.2


def reject_if_empty(document: ParsedDocument) -> None:
    if not any(_has_text(block) for block in document.blocks):
        hidden = " that is not hidden" if document.content_withheld else ""
        raise rejection.empty(f"The file has no text{hidden}.")


def _has_text(block: Block) -> bool:
    is_picture = block.type == BlockType.BLOCK_TYPE_IMAGE
    return bool(block.image.alt_text or block.image.ocr_text if is_picture else block.text.strip())


def number_blocks(document: ParsedDocument) -> None:
    for number, block in enumerate(document.blocks, 1):
        block.id = f"b{number}"


def set_language(document: ParsedDocument) -> None:
    sample = ""
    for block in document.blocks:
        sample += block.text[: LANGUAGE_SAMPLE_CHARACTERS - len(sample)] + " "
        if len(sample) >= LANGUAGE_SAMPLE_CHARACTERS:
            break
    han, other = (0, 0) if sample.isascii() else (len(_HAN.findall(sample)), len(_OTHER_WORD.findall(sample)))
    # Counted only until they outnumber the rest.
    latin = len(list(islice(_LATIN_WORD.finditer(sample), han + other + 1)))
    if han >= latin and han > other and len(_KANA.findall(sample)) < han * JAPANESE_KANA_PER_HAN:
        document.language = "zh"
    elif latin > han + other:
        document.language = "en"


PASSES: tuple[Callable[[ParsedDocument], None], ...] = (
    even_white_space,
    drop_repeated_copyright_lines,
    reject_if_empty,
    lift_metadata_lines,
    normalize_metadata_keys,
    pair_questions,
    drop_deprecated_sections,
    hold_internal_sections,
    hold_tables_of_tickets,
    set_title,
    note_draft_mark,
    set_heading_paths,
    number_blocks,
    describe_structures,
    relate_images,
    default_ocr_status,
    set_language,
)
