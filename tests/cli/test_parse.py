import json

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
