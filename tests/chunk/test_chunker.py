import hashlib
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressmark.v1.content_pb2 import Block, BlockType, Chunk, Location, ParsedDocument, Table, TableCell, TableRow
from pressmark.v1.parse_service_pb2 import ChunkProfile
from pressmark_server.chunk.chunker import CHUNKER_VERSION, DEFAULT_CHUNK_TOKENS, Chunker, embedded_text
from pressmark_server.parse import markdown, plain_text
from pressmark_server.parse.outline import set_heading_paths
from pressmark_server.parse.passes import number_blocks
from pressmark_server.parse.questions import pair_questions

WORDS = ["refund", "parcel", "within", "seven", "days", "manager", "review", "licence", "the", "customer", "must"]


def sentences(count, seed=0):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=chance.randint(6, 16))).capitalize() + "." for _ in range(count)]


def pipe_table(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + " --- |" * len(rows[0]), *lines[1:]])


@pytest.fixture(scope="module")
def cut(tokenizer):
    """Chunks a text, and checks what must hold of every chunk."""

    def run(text, title="Handbook", reader=markdown, **profile):
        document = reader.read(text)
        document.title = title
        pair_questions(document)
        set_heading_paths(document)
        number_blocks(document)
        chunks = Chunker(tokenizer).chunk(document, ChunkProfile(**profile))
        covered = bytearray(len(text))
        for chunk in chunks:
            assert chunk.text.strip()
            assert "\n".join(text[at.span.start : at.span.end] for at in chunk.locations) == chunk.text
            assert chunk.token_count == tokenizer.count(embedded_text(title, chunk)) <= tokenizer.window
            if size := profile.get("max_tokens"):
                context = tokenizer.count(embedded_text(title, Chunk(heading_path=chunk.heading_path)))
                assert chunk.token_count <= max(size, context + size // 2)
            for at in chunk.locations:
                covered[at.span.start : at.span.end] = b"\1" * (at.span.end - at.span.start)
        paths = {name for chunk in chunks for name in chunk.heading_path}
        for block in document.blocks:
            if block.type == BlockType.BLOCK_TYPE_HEADING:
                assert block.heading_path[-1] in paths
            else:
                span = block.location.span
                assert all(covered[at] or text[at].isspace() for at in range(span.start, span.end))
        return chunks

    return run


def test_each_section_is_a_chunk_under_its_headings(cut, tokenizer):
    text = "## 售后规则\n\nS-42 收货七日内可申请退货。\n\n### 例外\n\n已激活的授权不能退货。"
    rule, exception = cut(text, title="售后规则")
    assert (rule.text, rule.heading_path) == ("S-42 收货七日内可申请退货。", ["售后规则"])
    assert (exception.text, exception.heading_path) == ("已激活的授权不能退货。", ["售后规则", "例外"])
    assert (exception.locations[0].line, exception.block_ids) == (7, ["b4"])
    assert exception.content_hash == hashlib.sha256(exception.text.encode()).hexdigest()
    assert (exception.chunker_version, exception.embedding_version) == (CHUNKER_VERSION, tokenizer.version)
    assert embedded_text("售后规则", exception) == "售后规则 > 例外\n已激活的授权不能退货。"
    assert embedded_text("手册", exception) == "手册 > 售后规则 > 例外\n已激活的授权不能退货。"


def test_neighbouring_blocks_make_one_location(cut):
    [chunk] = cut("One.\r\n\r\n\r\n- two\r\n\r\n<!-- gone -->\r\n\r\nThree.")
    assert chunk.text == "One.\r\n\r\n\r\n- two\nThree."
    assert [at.line for at in chunk.locations] == [1, 8]


def test_sections_with_the_same_name_are_not_merged(cut):
    assert [chunk.text for chunk in cut("# Note\n\nOne.\n\n# Note\n\nTwo.")] == ["One.", "Two."]


def test_heading_with_nothing_under_it_is_a_chunk(cut):
    chunks = cut("# Shop\n\n## Closed on Sundays\n\n## Returns\n\nSeven days.\n\n## The end")
    assert [chunk.text for chunk in chunks] == ["## Closed on Sundays", "Seven days.", "## The end"]


@pytest.mark.parametrize("name", ["退货规则" * 200, "ﷺ" * 900, "x7#" * 300])
def test_absurd_title_and_heading_leave_room_for_text(cut, name):
    chunks = cut(f"# {name}\n\n## Returns\n\nSeven days.", title="a" + name)
    assert "".join(chunk.text for chunk in chunks[:-1]).replace(" ", "") == f"#{name}"
    assert embedded_text("a" + name, chunks[-1]).endswith(" > Returns\nSeven days.")


@pytest.mark.parametrize(
    "text",
    [" ".join(f"Dr. Li said {line}" for line in sentences(13)), "他说：“收货之后七日以内，都可以申请退货。”" * 17],
)
def test_long_paragraph_is_cut_evenly_at_sentence_ends(cut, text):
    first, second = cut(text)
    assert second.text.startswith(("Dr. Li", "他说"))
    assert abs(first.token_count - second.token_count) < 30


@pytest.mark.parametrize(
    ("sentence", "end"),
    [
        ("The part (see the list. It is Long) ships in {} days. ", "days."),
        ("零件（见清单。清单很长）在{}日内发货。", "发货。"),
    ],
)
def test_a_full_stop_in_brackets_ends_no_chunk(cut, sentence, end):
    for size in range(64, 80):
        chunks = cut("".join(map(sentence.format, range(25))), max_tokens=size)
        assert len(chunks) > 2
        assert all(chunk.text.endswith(end) for chunk in chunks)


def test_the_bracket_of_an_item_s_number_hides_no_sentence_end(cut):
    chunks = cut("退款分几步。" + "".join(f"{number}）提交申请，等待审核，原路退回。" for number in range(1, 40)))
    assert len(chunks) > 2
    assert all(chunk.text.endswith("退回。") for chunk in chunks)


def test_endless_sentence_is_cut_at_clauses_and_else_at_words(cut):
    assert all(chunk.text.endswith("，") for chunk in cut("收货之后七日以内都可以申请退货，" * 100))
    assert {word for chunk in cut("unconditional " * 900) for word in chunk.text.split()} == {"unconditional"}


@pytest.mark.parametrize(
    "whole",
    [
        "```python\n" + "\n".join(f"total_{n} = price * {n}" for n in range(40)) + "\n```",
        "Q: May I return it?\n\nA: " + "\n\n".join(sentences(22)),
        "第二条 " + "收货七日内可申请退货。" * 20 + "\n\n（一）" + "已激活的授权不能退货。" * 15,
        "2. " + " ".join(sentences(22)),
    ],
)
def test_code_answer_and_clause_stay_whole_while_they_fit(cut, whole):
    [holder] = [chunk for chunk in cut(f"{' '.join(sentences(8, seed=1))}\n\n{whole}") if whole in chunk.text]
    assert holder.token_count > DEFAULT_CHUNK_TOKENS


def test_every_part_of_a_long_answer_repeats_the_question(cut):
    chunks = cut("**问：可以退货吗？**\n\n答：" + "收货七日内可申请退货。" * 200)
    assert len(chunks) > 3
    assert all(chunk.text.startswith("**问：可以退货吗？**\n") for chunk in chunks)


def test_table_chunks_repeat_title_unit_and_header(cut):
    table = pipe_table([["零件", "价格"], *([f"S-{n}", str(n * 7)] for n in range(200))])
    lead = "表 1 零件价格\n\n单位：元\n\n| 零件 | 价格 |\n| --- | --- |"
    chunks = cut(f"表 1 零件价格\n\n单位：元\n\n{table}")
    assert len(chunks) > 3
    assert all(chunk.text.startswith(lead + "\n| S-") and chunk.text.endswith("|") for chunk in chunks)
    assert [len(chunk.locations) for chunk in chunks] == [1] + [2] * (len(chunks) - 1)
    assert sum(chunk.text.count("| S-") for chunk in chunks) == 200


def test_row_wider_than_the_window_is_cut_under_its_own_column_names(cut):
    chunks = cut(pipe_table([[f"name{n}x" for n in range(300)], [f"value{n}x" for n in range(300)]]))
    for column in range(1, 300):
        [holder] = [chunk for chunk in chunks if f"value{column}x" in chunk.text]
        assert all(name in holder.text for name in (f"name{column}x", "name0x", "value0x"))


def test_cell_longer_than_the_window_is_cut_under_its_column_name(cut):
    chunks = cut(pipe_table([["Part", "Remark"], ["S-1", "none"], ["S-2", " ".join(sentences(100))]]))
    remarks = [chunk for chunk in chunks if "." in chunk.text]
    assert len(remarks) > 3
    assert all("Remark" in chunk.text for chunk in remarks)


def test_sheet_chunks_name_their_header_and_row_ranges(tokenizer):
    grid = [["Part", "Price"], *([f"S-{n}", str(n)] for n in range(3, 203))]
    rows = [
        TableRow(cells=[TableCell(text=text) for text in row], location=Location(sheet="Q1", cell_range=f"A{n}:B{n}"))
        for n, row in enumerate(grid, 2)
    ]
    title_location = Location(sheet="Q1", cell_range="A1:B1")
    table = Table(title="Prices", notes=["Unit: EUR"], title_location=title_location, header_row_count=1, rows=rows)
    block = Block(id="b1", type=BlockType.BLOCK_TYPE_TABLE, text=pipe_table(grid), table=table)
    chunks = Chunker(tokenizer).chunk(ParsedDocument(blocks=[block]))
    assert len(chunks) > 3
    for chunk in chunks:
        assert chunk.text.startswith("Prices\nUnit: EUR\n| Part | Price |\n| --- | --- |\n| S-")
        first, *_, last = numbers = re.findall(r"S-(\d+)", chunk.text)
        assert len(numbers) == int(last) - int(first) + 1
        assert [at.cell_range for at in chunk.locations] == ["A1:B1", "A2:B2", f"A{first}:B{last}"]


def test_chunks_of_other_formats_carry_their_blocks_locations(tokenizer):
    places = [Location(page=1), Location(page=2)]
    blocks = [Block(id=f"b{at.page}", text=f"Page {at.page}.", location=at) for at in places]
    [chunk] = Chunker(tokenizer).chunk(ParsedDocument(blocks=blocks, parser_version="7"))
    assert (chunk.text, chunk.block_ids, chunk.parser_version) == ("Page 1.\nPage 2.", ["b1", "b2"], "7")
    assert list(chunk.locations) == places


@pytest.mark.parametrize("separator", ["\n\n", "\n"])
def test_editing_a_paragraph_changes_at_most_three_chunks(cut, separator):
    paragraphs = [" ".join(sentences(1 + number % 5, seed=number)) for number in range(120)]
    before = {chunk.text for chunk in cut(separator.join(paragraphs))}
    assert len(before) > 20
    for number in range(0, 120, 3):
        edited = [*paragraphs[:number], paragraphs[number] + " Above 3000 a manager must review it."]
        after = {chunk.text for chunk in cut(separator.join(edited + paragraphs[number + 1 :]))}
        assert 1 <= len(after - before) <= 3


@pytest.mark.parametrize("size", [64, 150, 400])
def test_size_is_a_ceiling_even_for_what_otherwise_stays_whole(cut, size):
    code = "```\n" + "total = price * 3\n" * 70 + "```"
    table = pipe_table([["Part", "Price"], *([f"S-{n}", str(n)] for n in range(90))])
    chunks = cut(f"{' '.join(sentences(90))}\n\n{code}\n\n{table}", max_tokens=size)
    assert size * 0.7 < max(chunk.token_count for chunk in chunks) <= size


@pytest.mark.parametrize("text", [" ".join(sentences(60)), "".join(f"第{n}种零件七日内可退。" for n in range(120))])
def test_overlap_repeats_whole_sentences_where_a_paragraph_is_cut(cut, tokenizer, text):
    chunks = cut(text, max_tokens=150, overlap_percent=20)
    assert len(chunks) > 3
    for before, after in pairwise(chunk.locations[0].span for chunk in chunks):
        assert 0 < len(tokenizer.tokens(text[after.start : before.end])) <= 30
        assert text[: after.start].rstrip().endswith((".", "。"))


def test_nothing_overlaps_between_paragraphs_items_or_rows(cut):
    table = pipe_table([["Part", "Price"], *([f"S-{n}", str(n)] for n in range(90))])
    text = "\n\n".join([*sentences(30), "\n".join(f"- {line}" for line in sentences(30)), table])
    assert cut(text, max_tokens=100, overlap_percent=20) == cut(text, max_tokens=100)


def test_nested_list_is_cut_between_items(cut):
    items = "".join(f"\n    - {n % 9}. {' '.join(sentences(3, seed=n))}" for n in range(20))
    assert all(chunk.text.startswith("- ") for chunk in cut(f"- Rules{items}"))


def test_header_rows_under_the_delimiter_line_are_repeated_too(cut):
    header = "| | 截至9月30日 | |\n|---|---|---|\n| | 2023 | 2024 |\n| | 人民币（百万） | |"
    chunks = cut(header + "".join(f"\n| 分部{n} | {n},100 | {n},200 |" for n in range(90)))
    assert len(chunks) > 3
    assert all(chunk.text.startswith(header + "\n| 分部") for chunk in chunks)


def test_html_table_in_markdown_is_cut_between_rows_under_its_header(cut):
    header = "<table><tr><td>Part</td><td>Price</td></tr>"
    chunks = cut(header + "".join(f"<tr><td>S-{n}</td><td>{n}</td></tr>" for n in range(90)) + "</table>")
    assert len(chunks) > 3
    assert all(re.fullmatch(rf"{header}\n?(<tr>.*</tr>)(</table>)?", chunk.text) for chunk in chunks)


def test_every_part_of_a_long_record_repeats_its_first_field(tokenizer):
    fields = "".join(f"\nfield_{n}: {line}" for n, line in enumerate(sentences(80)))
    block = Block(type=BlockType.BLOCK_TYPE_RECORD, text=f"sku: S-42{fields}")
    chunks = Chunker(tokenizer).chunk(ParsedDocument(blocks=[block]))
    assert len(chunks) > 3
    assert all(chunk.text.startswith("sku: S-42\nfield_") for chunk in chunks)


def test_long_runs_of_white_space_do_not_make_huge_chunks(cut):
    assert [chunk.text for chunk in cut("One" + " " * 100_000 + "two")] == ["One", "two"]


FRAGMENTS = st.one_of(
    st.sampled_from(
        [
            *("\n", "\n\n", " ", "    ", "\t", "\x85 ", "\u2028", "\u3000", "\x00", "\x1c"),
            *("# ", "## ", "---", "===", "```", "- ", "1. ", "> ", "<!--", "-->", "<div>", "**", "</s>"),
            *(
                "\n\n<table><tr><th>a</th></tr>",
                "<tr><td>b</td></tr>",
                "</table>\n\n",
                "\n  - ",
                "\n一、甲\n",
                "\n| | |\n",
            ),
            *("\n\nQ: ", "\nA: ", "问：", "答：", "\n\n第三条 ", "\n\n（一）", "\n\n单位：元\n\n", "\n\n表 1\n\n"),
            *("\n\n| a | b |\n|---|---|\n", "| 1 | 2 |\n", "|", "Seven days. ", "七日内退货。", "ﷺ", "🙂", "é"),
        ]
    ),
    st.text(max_size=12),
)
REPEATED = st.builds(lambda fragment, times: fragment * times, FRAGMENTS, st.sampled_from([1, 1, 1, 1, 2, 40, 400]))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    parts=st.lists(REPEATED, min_size=3, max_size=25),
    title=REPEATED,
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    reader=st.sampled_from([markdown, plain_text]),
    size=st.sampled_from([0, 32, 100, 8192]),
    overlap=st.sampled_from([0, 0, 15, 50]),
)
def test_any_text_is_all_kept_within_the_window_at_exact_offsets(cut, parts, title, line_end, reader, size, overlap):
    text = "".join(parts).replace("\n", line_end)
    for chunk in cut(text, title, reader, max_tokens=size, overlap_percent=overlap):
        for at in chunk.locations:
            assert at.line == 1 + len(re.findall(r"\r\n?|\n", text[: at.span.start]))
