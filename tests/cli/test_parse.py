import json

import pytest

from pressmark import Block, BlockType, ParseResponse
from pressmark_server.cli.markdown import to_markdown

RULE = "# Refunds\n\nA refund above 3000 needs a review.\n"


def test_json_has_the_verdict_blocks_and_chunks_even_of_a_refused_file(run, folder, tmp_path):
    files = folder({"good.md": RULE, "empty.txt": ""})
    inputs = [files / "good.md", files / "empty.txt", files / "missing.pdf"]
    result = run("parse", *inputs, "--out", tmp_path / "out", "--format", "json")
    good, *refused = (json.loads((tmp_path / "out" / f"{file.stem}.json").read_text()) for file in inputs)
    assert (good["verdict"], good["document"]["metadata"], good["document"]["findings"]) == ("VERDICT_PUBLISH", {}, [])
    assert good["chunks"][0]["heading_path"] == ["Refunds"]
    assert good["chunks"][0]["token_count"] > 0
    assert result.exit_code == 1
    for output in refused:
        assert (output["verdict"], output["chunks"]) == ("VERDICT_REJECT", [])
        assert output["document"]["findings"][0]["message"].rstrip(".") in result.stdout


def test_no_output_overwrites_another_or_an_input(run, folder):
    texts = {"a.txt": "One.", "a.md": "Two.", "x/b.txt": "Three.", "y/b.txt": "Four.", "z/B.txt": "Five."}
    files = folder(texts)
    assert run("parse", *(files / name for name in texts), "--out", files).exit_code == 0
    assert {file.name: file.read_text().strip() for file in files.glob("*.md")} == {
        "a.md": "Two.",
        "a.txt.md": "One.",
        "a.md.md": "Two.",
        "b.md": "Three.",
        "b.txt.md": "Four.",
        "B.txt-2.md": "Five.",
    }


def test_profile_sets_the_size_and_overlap_of_chunks(run, folder, tmp_path):
    file = folder({"long.md": "".join(f"Part {n} may be returned. " for n in range(100))}) / "long.md"
    run("parse", file, "--out", tmp_path / "out", "--format", "json", "--chunk-size", "64", "--chunk-overlap", "20")
    chunks = json.loads((tmp_path / "out/long.json").read_text())["chunks"]
    assert 50 < max(chunk["token_count"] for chunk in chunks) <= 64
    assert chunks[0]["text"].endswith(chunks[1]["text"].partition(".")[0] + ".")


def test_export_with_a_field_mapping_is_redacted_and_held(run, folder, tmp_path):
    mapping = json.dumps({"id": "No", "customer": ["Asked"], "names": ["Who"]})
    files = folder({"export.csv": "No,Who,Asked\n7,Ada Byrne,Ada here. It leaks.", "fields.json": mapping})
    result = run("parse", files / "export.csv", "--out", tmp_path / "out", "--ticket-fields", files / "fields.json")
    assert (result.exit_code, "1 would be held" in result.stdout) == (0, True)
    assert (tmp_path / "out/export.md").read_text() == "# 7\n\nAsked: [NAME] here. It leaks.\n"


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--chunk-size", "5"),
        ("--chunk-size", "9" * 20),
        ("--chunk-overlap", "90"),
        ("--ticket-fields", '{"customer": ["a"], "custommer": ["b"]}'),
        ("--ticket-fields", '{"id": "a"}'),
        ("--ticket-fields", '{"text": "a"}'),
    ],
)
def test_wrong_option_is_named(run, folder, tmp_path, option, value):
    files = folder({"a.md": RULE, "fields.json": value})
    value = files / "fields.json" if option == "--ticket-fields" else value
    result = run("parse", files / "a.md", "--out", tmp_path / "out", option, value)
    assert (result.exit_code, option in result.output) == (2, True)


def test_a_web_page_becomes_markdown(run, folder, tmp_path):
    page = "<h1>Rates</h1><h2>Fees</h2><table><tr><th>Item</th><th>Fee</th></tr><tr><td>Repair</td><td>30</td></tr>"
    page += "</table>"
    assert run("parse", folder({"rates.html": page}) / "rates.html", "--out", tmp_path / "out").exit_code == 0
    assert (tmp_path / "out/rates.md").read_text() == (
        "# Rates\n\n## Fees\n\n| Item | Fee |\n| --- | --- |\n| Repair | 30 |\n"
    )


def test_code_and_a_table_with_two_header_rows_are_valid_markdown():
    blocks = [
        Block(type=BlockType.BLOCK_TYPE_CODE, text="```", code_language="md"),
        Block(
            type=BlockType.BLOCK_TYPE_TABLE,
            text="| a |\n| b |\n| --- |\n| c |",
            table={"header_row_count": 2, "rows": [{"cells": [{"text": text}]} for text in "abc"]},
        ),
    ]
    markdown = to_markdown(ParseResponse(document={"blocks": blocks}))
    assert markdown == "````md\n```\n````\n\n| a |\n| --- |\n| b |\n| c |\n"
