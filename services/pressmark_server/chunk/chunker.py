"""A ParsedDocument to chunks: section by section, sized by the model's tokenizer. docs/chunking.md has the rules."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pressmark.v1.content_pb2 import Block, BlockType, Chunk, ParsedDocument
from pressmark.v1.parse_service_pb2 import ChunkProfile
from pressmark_server.chunk.flow import Extent, Flow
from pressmark_server.chunk.section import Passage, SectionCutter
from pressmark_server.models.tokenizer import Tokenizer

# Raise it whenever the same ParsedDocument could give other chunks.
CHUNKER_VERSION = "4"
# The best of the sizes that docs/benchmarks.md compares.
DEFAULT_CHUNK_TOKENS = 150
# Title and headings together: 120 Chinese characters or about 60 English words. A token covers at least one byte,
# so even the worst of them leave over a quarter of a 512-token window for the text. A smaller window has less.
_CONTEXT_BYTES, _FULL_WINDOW = 360, 512
_CONTEXT_SEPARATOR = " > "


class Chunker:
    """Safe to share between threads."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer

    def chunk(self, document: ParsedDocument, profile: ChunkProfile | None = None) -> list[Chunk]:
        """The chunks in reading order, complete but for `id`."""
        profile = profile or ChunkProfile()
        sections = _sections(document, _context_bytes(self._tokenizer.window))
        return [chunk for section in sections for chunk in self._chunk_section(document, section, profile)]

    def _chunk_section(self, document: ParsedDocument, blocks: list[Block], profile: ChunkProfile) -> Iterator[Chunk]:
        path = list(blocks[0].heading_path)
        context = _context(document.title, path, _context_bytes(self._tokenizer.window))
        flow = Flow(blocks)
        taken, window = self._tokenizer.count(context), self._tokenizer.window
        asked = profile.max_tokens or window
        ceiling = min(window, max(asked, taken + asked // 2))
        target = profile.max_tokens or DEFAULT_CHUNK_TOKENS
        cutter = SectionCutter(flow, self._tokenizer, target, ceiling - taken, profile.overlap_percent)
        waiting = list(cutter.passages())[::-1]
        before: list[Extent] = []
        while waiting:
            passage = waiting.pop()
            extents = _extents(flow, passage)
            text = flow.quote(extents)
            token_count = self._tokenizer.count(_with_context(context, text))
            if token_count > ceiling and len(text) > 1:
                waiting += reversed(cutter.halve(passage))
                continue
            sources = flow.blocks(extents)
            yield Chunk(
                text=text,
                heading_path=path,
                block_ids=dict.fromkeys(block.id for block in sources),
                locations=flow.locations(extents),
                content_hash=hashlib.sha256(text.encode()).hexdigest(),
                token_count=token_count,
                parser_version=document.parser_version,
                chunker_version=CHUNKER_VERSION,
                embedding_version=self._tokenizer.version,
                quality_flags=sorted({flag for block in sources for flag in block.quality_flags}),
                repeated_length=len(flow.quote(_repeated(extents, before))),
            )
            before = extents


def embedded_text(title: str, chunk: Chunk, window: int = _FULL_WINDOW) -> str:
    """What the model reads of a chunk: the document's title, the heading path and the text."""
    return _with_context(_context(title, chunk.heading_path, _context_bytes(window)), chunk.text)


def _with_context(context: str, text: str) -> str:
    return f"{context}\n{text}" if context else text


def _context_bytes(window: int) -> int:
    return _CONTEXT_BYTES * min(window, _FULL_WINDOW) // _FULL_WINDOW


def _names(title: str, path: Sequence[str]) -> list[str]:
    return [name for name in (path if path and path[0] == title else [title, *path]) if name]


def _context(title: str, path: Sequence[str], limit: int) -> str:
    """The title and headings on one line. If they are too long, the longest of them lose their ends."""
    names = _names(title, path)
    share = _share(names, limit)
    if share is None:
        return _CONTEXT_SEPARATOR.join(names)
    line = _CONTEXT_SEPARATOR.encode().join(_as_tokenized(name)[:share] for name in names)
    return line[:limit].decode(errors="ignore")


def _share(names: list[str], limit: int) -> int | None:
    """How many bytes each name may keep, or None if all of them fit."""
    left = limit - len(_CONTEXT_SEPARATOR) * (len(names) - 1)
    for done, size in enumerate(sorted(len(_as_tokenized(name)) for name in names)):
        share = max(0, left // (len(names) - done))
        if size > share:
            return share
        left -= size
    return None


def _as_tokenized(name: str) -> bytes:
    """The start of a name after the tokenizer's normalization, which can turn one character into eighteen."""
    return unicodedata.normalize("NFKC", name[: _CONTEXT_BYTES + 1]).encode()


def _sections(document: ParsedDocument, limit: int) -> Iterator[list[Block]]:
    """Runs of blocks under one heading, on one sheet or slide, in one attachment.

    A heading is found through the heading path of the chunks below it. Where that fails, it is a section itself.
    """
    blocks = [block for block in document.blocks if block.text.strip() or block.heading_level]
    section: list[Block] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        is_heading = block.type == BlockType.BLOCK_TYPE_HEADING
        if section and (is_heading or _place(block) != _place(section[0])):
            yield section
            section = []
        if not is_heading:
            section.append(block)
        elif block.text.strip() and (
            not _stands_under(following, block) or _is_shortened(document.title, block.heading_path, limit)
        ):
            yield [block]
    if section:
        yield section


def _place(block: Block) -> tuple[list[str], str, int, str]:
    return list(block.heading_path), block.location.sheet, block.location.slide, block.location.attachment


def _stands_under(block: Block | None, heading: Block) -> bool:
    if block is None:
        return False
    above = block.heading_path[:-1] if block.type == BlockType.BLOCK_TYPE_HEADING else block.heading_path[:]
    return bool(above) and above[: len(heading.heading_path)] == heading.heading_path[:]


def _is_shortened(title: str, path: Sequence[str], limit: int) -> bool:
    share = _share(_names(title, path), limit)
    return share is not None and len(_as_tokenized(path[-1])) > share


def _extents(flow: Flow, passage: Passage) -> list[Extent]:
    """The parts of a passage. What repeats is a part of its own, except at the place where it really stands."""
    extents: list[Extent] = []
    for extent in (*passage.lead, passage.body):
        if extents and flow.is_blank(extents[-1].end, extent.start):
            extents[-1] = Extent(extents[-1].start, extent.end)
        else:
            extents.append(extent)
    return extents


def _repeated(extents: list[Extent], before: list[Extent]) -> list[Extent]:
    """The opening of a chunk, as far as the chunk before it has the same parts of the flow."""
    repeated = []
    for start, end in extents:
        shared = next((min(end, other.end) for other in before if other.start <= start < other.end), start)
        if shared > start:
            repeated.append(Extent(start, shared))
        if shared < end:
            break
    return repeated
