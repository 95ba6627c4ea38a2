"""What holds for random files of each text format, from their bytes to their chunks."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressmark.v1.content_pb2 import Verdict
from pressmark.v1.parse_service_pb2 import ChunkProfile
from pressmark_server.chunk.chunker import Chunker, embedded_text
from pressmark_server.parse.pipeline import parse_file

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=120)
PROFILES = st.builds(
    ChunkProfile, max_tokens=st.sampled_from([0, 0, 80, 512]), overlap_percent=st.sampled_from([0, 20])
)
# Each WORD becomes a word of its own, so that a lost one shows.
WORDS = st.sampled_from(["WORD ", "WORD ", "WORD? ", "WORD，", "WORD. " * 150])
WORD = re.compile(r"w\d+x")


def numbered(text):
    first, *rest = text.split("WORD")
    return first + "".join(f"w{number}x{part}" for number, part in enumerate(rest))


def read(tokenizer, filename, text, profile):
    response = parse_file(filename, text.encode())
    assert response.verdict != Verdict.VERDICT_REJECT, response.document.findings
    document = response.document
    chunks = Chunker(tokenizer).chunk(document, profile)
    for chunk in chunks:
        assert chunk.token_count == tokenizer.count(embedded_text(document.title, chunk)) <= tokenizer.window
        assert chunk.locations
    return document, chunks, set(WORD.findall(" ".join(" ".join([*c.heading_path, c.text]) for c in chunks)))


MARKDOWN = [
    *("\n", "\n\n", "\n\n## ", "\n\n# ", "\n- ", "\n\n> ", "\n\nQ: ", "\nA: ", "\n\n---\n\n", "**", "\n第三章 "),
    *(
        "\n\n| a | b |\n|---|---|\n| ",
        " | ",
        "\n© 2025 Acme\n",
        "（已废弃）",
        "\n以下内容已废弃：\n",
        "\n\n仅内部使用\n\n",
    ),
]


@SEEDED
@given(
    parts=st.lists(WORDS | st.sampled_from(MARKDOWN), max_size=30),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    filename=st.sampled_from(["a.md", "a.txt"]),
    profile=PROFILES,
)
def test_offsets_hold_after_the_passes_and_only_a_recorded_removal_loses_text(
    tokenizer, parts, line_end, filename, profile
):
    text = numbered("WORD.\n\n" + "".join(parts)).replace("\n", line_end)
    document, chunks, found = read(tokenizer, filename, text, profile)
    for block in document.blocks:
        assert text[block.location.span.start : block.location.span.end] == block.text
    for chunk in chunks:
        assert "\n".join(text[at.span.start : at.span.end] for at in chunk.locations) == chunk.text
        assert all(at.line == 1 + text.count(line_end, 0, at.span.start) for at in chunk.locations)
    if all(removal.kind == "copyright_line" for removal in document.removals):
        assert found == set(WORD.findall(text))


TAGS = "p div h1 h2 ul ol li dl dt dd table tr td th caption pre blockquote details summary span b a sup section br"
HTML = [
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    "<td rowspan=2>",
    "<th colspan=3>",
    "<div class=faq>",
    "<div class=specs>",
]


@SEEDED
@given(parts=st.lists(WORDS | st.sampled_from(HTML), max_size=50), in_mail=st.booleans(), profile=PROFILES)
def test_html_with_no_furniture_loses_no_word_however_it_is_nested(tokenizer, parts, in_mail, profile):
    page = numbered("WORD " + "".join(parts))
    headers = "From: a@example.com\nContent-Type: text/html; charset=utf-8\n\n" if in_mail else ""
    assert read(tokenizer, "a.html", headers + page, profile)[2] == set(WORD.findall(page))


VALUES = st.recursive(
    WORDS,
    lambda inner: st.lists(inner, min_size=1) | st.dictionaries(st.sampled_from("abc"), inner, min_size=1),
    max_leaves=12,
)


@SEEDED
@given(value=VALUES, profile=PROFILES)
def test_json_loses_no_value(tokenizer, value, profile):
    text = numbered(json.dumps(value, ensure_ascii=False))
    assert read(tokenizer, "a.json", text, profile)[2] == set(WORD.findall(text))


def test_each_part_of_a_wide_row_is_one_line_of_names_over_one_line_of_values(tokenizer):
    names = ["id", *(f"name of column w{number}x" for number in range(120))]
    rows = ([f"row{row}", *map(str, range(120))] for row in range(2))
    _, chunks, found = read(tokenizer, "a.csv", "\n".join(map(",".join, [names, *rows])), None)
    assert len(found) == 120
    for chunk in chunks:
        header, values = chunk.text.split("\n")
        assert values.startswith("| row")
        assert re.findall(r"w(\d+)x", header) == re.findall(r" (\d+) ", values)


@pytest.mark.parametrize("cities", [3, 90])
def test_a_row_with_no_label_is_never_parted_from_the_row_that_has_it(tokenizer, cities):
    rows = [f"{'' if city else f'zone{zone}'},city{zone}-{city},5" for zone in range(20) for city in range(cities)]
    _, chunks, _ = read(tokenizer, "a.csv", "\n".join(["Zone,City,Fee", *rows]), None)
    assert len({city for chunk in chunks for city in re.findall(r"city\S+", chunk.text)}) == len(rows)
    for chunk in chunks:
        assert set(re.findall(r"city(\d+)", chunk.text)) == set(re.findall(r"zone(\d+)", chunk.text))
