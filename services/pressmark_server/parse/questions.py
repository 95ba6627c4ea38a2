"""A question and its answer become one block, so that no chunk has one without the other."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from pressmark.v1.content_pb2 import Block, BlockType, ParsedDocument
from pressmark_server.parse.slices import LINE_END, adjoin, joined, parts, replace_blocks

_ENDS_AN_ANSWER = (BlockType.BLOCK_TYPE_HEADING, BlockType.BLOCK_TYPE_TABLE, BlockType.BLOCK_TYPE_FAQ)
_MAY_ASK = (BlockType.BLOCK_TYPE_PARAGRAPH, BlockType.BLOCK_TYPE_LIST)
# In characters: a few lines.
_LONGEST_QUESTION = 400
_LINE_START = r"(?<![^\r\n])[ \t\u3000>]{0,8}"
_LABEL = r"[*_]{{0,2}}(?:(?:{0}) ?[\d一二三四五六七八九十]{{0,3}}[*_]{{0,2}} ?[:：]|[【\[](?:{0})\d{{0,3}}[】\]])"
_ASKED = _LABEL.format("Q|Ｑ|Question|问|问题|提问|問|問題") + r"|[*_]{0,2}(?:Q|问题)\d{0,3}[.、](?=.*[?？])"
_ANSWERED = _LABEL.format("A|Ａ|Answer|答|答案|回答|解答|答复")
_QUESTION = re.compile(rf"{_LINE_START}(?:[*_]{{0,2}}\d{{1,3}}[.、] ?)?(?:{_ASKED})", re.IGNORECASE)
_ANSWER = re.compile(rf"(?<![^\s?？*])(?:{_ANSWERED})", re.IGNORECASE)
# With no label, a question is a line that ends as one, and is either bold or followed by a labelled answer.
_BARE_QUESTION = re.compile(
    rf"{_LINE_START}(?:(?:\d{{1,3}}\. )?(?:\*\*|__)[^\r\n*]{{2,200}}[?？](?:\*\*|__)[ \t\\]*(?![^\r\n])"
    rf"|[^\r\n]{{2,200}}[?？][ \t]*(?=[\r\n]\s{{0,8}}(?:{_ANSWERED})))"
)
_ONE_LINE_QUESTION = re.compile(r"[^\r\n]{2,200}[?？][*_]{0,2}")


def pair_questions(document: ParsedDocument) -> None:
    """An answer runs up to the next question, heading, rule, table or page."""
    if any(_may_ask(block) and re.search("[?？答A]", block.text) for block in document.blocks):
        blocks = list(_paired(list(chain.from_iterable(map(_split_at_questions, document.blocks)))))
        if any(block.type == BlockType.BLOCK_TYPE_FAQ for block in blocks):
            replace_blocks(document, blocks)


def sides(pair: str) -> tuple[str, str]:
    """The question and the answer in an FAQ block's text, each with its label if it has one."""
    found = _ANSWER.search(pair, 1) or re.search(r"[\r\n]|(?<=[?？])(?![*_]|.*[\r\n])|$", pair)
    assert found
    return pair[: found.start()].strip(), pair[found.start() :].strip()


def label_of(side: str) -> str:
    """Such as "Q1: " or "**答：**", or nothing."""
    found = _QUESTION.match(side) or _ANSWER.match(side)
    return side[: len(side) - len(side[found.end() :].lstrip("*_ \t"))] if found else ""


def _may_ask(block: Block) -> bool:
    # A block that is joined to another keeps only one box.
    return block.type in _MAY_ASK and not block.location.HasField("box")


def _split_at_questions(block: Block) -> list[Block]:
    if not _may_ask(block) or not LINE_END.search(block.text):
        return [block]
    starts = {found.start() for pattern in (_QUESTION, _BARE_QUESTION) for found in pattern.finditer(block.text, 1)}
    # The second line of a question is no new one.
    cuts = [0]
    for start in sorted(starts):
        is_far = start - cuts[-1] > _LONGEST_QUESTION
        if is_far or _QUESTION.match(block.text, start) or not _awaits_answer(block.text[cuts[-1] : start]):
            cuts.append(start)
    return list(parts(block, pairwise([*cuts, len(block.text)]))) if cuts[1:] else [block]


def _awaits_answer(text: str) -> bool:
    return bool(_QUESTION.match(text)) and not _ANSWER.search(text)


def _paired(blocks: list[Block]) -> Iterator[Block]:
    run: list[Block] = []
    for block, following in pairwise([*blocks, Block()]):
        asks = _asks(block, following) and (bool(_QUESTION.match(block.text)) or not _is_unanswered(run))
        if run and (asks or block.type in _ENDS_AN_ANSWER or not adjoin(run[-1], block)):
            yield from _pair(run)
            run = []
        if run or asks:
            run.append(block)
        else:
            yield block
    yield from _pair(run)


def _is_unanswered(run: list[Block]) -> bool:
    return len(run) == 1 and _awaits_answer(run[0].text) and not re.search("[?？]", run[0].text)


def _asks(block: Block, following: Block) -> bool:
    if not _may_ask(block):
        return False
    if _QUESTION.match(block.text) or _BARE_QUESTION.match(block.text):
        return True
    return bool(_ONE_LINE_QUESTION.fullmatch(block.text) and _ANSWER.match(following.text))


def _pair(run: list[Block]) -> list[Block]:
    """ "Q1: sales rose" is no question: it needs a labelled answer, or a question mark with something after it."""
    labelled = any(_ANSWER.search(block.text) for block in run[:3])
    if labelled or (run and re.search(r"[?？]\W*+\w", "\n".join(block.text for block in run[:2]))):
        return [joined(run, BlockType.BLOCK_TYPE_FAQ)]
    return run
