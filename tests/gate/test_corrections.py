import pytest
from google.protobuf.text_format import MessageToString

from pressmark.v1.content_pb2 import QualityFlag
from pressmark.v1.correction_pb2 import BlockCorrection, CellCorrection
from pressmark_server.chunk.chunker import Chunker
from pressmark_server.errors import ServiceError
from pressmark_server.gate.corrections import corrected
from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.parse.descriptions import locations_in
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL

POLICY = """# Refunds

## Limts

Review above 2000 yuan.

Ask Zhang in room 4.

## Fees

**Table 1: Fees in dolars**

| Service | Fee |
|---|---|
| Return | 17 |
| Repair | 80 |

Q: How long does it take?
A: Nine days.
"""


@pytest.fixture(scope="module")
def chunker():
    return Chunker(Tokenizer(DEFAULT_MODEL, Settings().cache_dir))


def id_of(document, words):
    return next(block.id for block in document.blocks if words in block.text)


def everything(document, chunker):
    return "".join(MessageToString(message, as_utf8=True) for message in (document, *chunker.chunk(document)))


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        ("2000", {"text": "A manager must review any refund above 3000 yuan."}, "above 3000 yuan"),
        ("Limts", {"text": "## Limits"}, 'heading_path: "Limits"'),
        ("Limts", {"text": "Limits"}, 'heading_path: "Limits"'),
        ("Limts", {"leave_out": True}, "Review above"),
        ("Refunds", {"text": "# Returns"}, 'title: "Returns"'),
        ("Refunds", {"leave_out": True}, "Review above"),
        ("Zhang", {"leave_out": True}, "left_out_by_reviewer"),
        ("dolars", {"text": "Table 1: Fees in US dollars"}, 'title: "Table 1: Fees in US dollars"'),
        ("dolars", {"leave_out": True}, "| Return | 17 |"),
        ("Repair", {"cell": CellCorrection(row=3, column=1, text="Mend |\nfix")}, r"| Mend \\| fix | 80 |"),
        ("How long", {"question": "When am I paid?"}, r"Q: When am I paid?\nA: Nine days."),
        ("Nine", {"answer": "Ten days."}, r"Q: How long does it take?\nA: Ten days."),
    ],
)
def test_the_old_text_is_nowhere_and_locations_stay(parse, chunker, old, change, new):
    document = parse(POLICY)
    result = corrected(document, [BlockCorrection(block_id=id_of(document, old), **change)])
    assert old not in everything(result, chunker)
    assert new in everything(result, chunker)
    assert document == parse(POLICY)
    assert result.content_withheld
    places = {block.id: block.location for block in document.blocks}
    assert all(block.location == places[block.id] for block in result.blocks)
    edges = {edge for block in document.blocks for at in locations_in(block) for edge in (at.span.start, at.span.end)}
    assert all({at.span.start, at.span.end} <= edges for chunk in chunker.chunk(result) for at in chunk.locations)


def test_each_chunk_of_a_long_corrected_table_has_its_caption_header_and_own_rows(parse, chunker):
    text = "Unit: yuan\n\n|Part|Price|\n|-|-|\n" + "".join(f"|Part {n}|{n}00|\n" for n in range(1, 80))
    document = parse(text)
    corrections = [
        BlockCorrection(block_id="b1", text="Unit: thousands of yuan"),
        BlockCorrection(block_id="b2", cell=CellCorrection(row=2, column=2, text="123456")),
    ]
    chunks = chunker.chunk(corrected(document, corrections))
    assert len(chunks) > 2
    for chunk in chunks:
        assert chunk.text.startswith("Unit: thousands of yuan\n\n| Part | Price |\n| --- | --- |\n| Part ")
        last = chunk.locations[-1].span
        assert text[last.start : last.end].endswith(chunk.text.split()[-2] + "|")


def test_a_merged_cell_changes_wherever_it_stands(parse, chunker):
    rows = "<tr><th>Area<th>Item<th>Fee<tr><td rowspan=2>Nort<td>A<td>1<tr><td>B<td>2"
    document = parse(f"<table><caption>Feez</caption>{rows}</table>", "t.html")
    cell = BlockCorrection(block_id="b1", cell=CellCorrection(row=3, column=1, text="East"))
    result = corrected(document, [cell, BlockCorrection(block_id="b1", caption="Fees\nIn yuan")])
    (chunk,) = chunker.chunk(result)
    assert chunk.text == "Fees\nIn yuan\n| Area | Item | Fee |\n| --- | --- | --- |\n| East | A | 1 |\n| East | B | 2 |"


def test_what_ocr_read_follows(parse, chunker, printed, image_file):
    scan = printed("Refunds above 2000 yuan need a review.", "", "", "Keep the receipt for thirty days.")
    document = parse(image_file(scan), "scan.png")
    text = "Refunds above 3000 yuan need a review."
    result = corrected(document, [BlockCorrection(block_id=id_of(document, "2000"), text=text)])
    assert "above 2000" not in everything(result, chunker)
    assert result.scanned_pages[0].ocr_text == f"{text}\nKeep the receipt for thirty days."
    assert QualityFlag.QUALITY_FLAG_CORRECTED in chunker.chunk(result)[0].quality_flags


def test_a_pictures_description_follows(parse, chunker):
    result = corrected(parse("Text.\n\n![Zhang's desk](a.png)"), [BlockCorrection(block_id="b2", text="A desk")])
    assert "Zhang" not in everything(result, chunker)


@pytest.mark.parametrize(
    ("block_id", "change", "cause"),
    [
        ("b99", {"text": "x"}, "no block b99"),
        ("b3", {"text": " \n"}, "is empty"),
        ("b3", {"answer": "x"}, "not an FAQ pair"),
        ("b3", {"cell": CellCorrection(row=1, column=1)}, "not a table"),
        ("b7", {"text": "x"}, "is a table"),
        ("b7", {"caption": "x"}, "blocks above"),
        ("b7", {"cell": CellCorrection(row=4, column=1)}, "no cell at row 4"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused(parse, block_id, change, cause):
    with pytest.raises(ServiceError, match=cause):
        corrected(parse(POLICY), [BlockCorrection(block_id=block_id, **change)])


def test_leaving_everything_out_is_refused(parse):
    with pytest.raises(ServiceError, match="leave no text"):
        corrected(parse("One line."), [BlockCorrection(block_id="b1", leave_out=True)])
