import json
import subprocess
import sys

import pytest

from pressmark import Client, Location, PermissionDeniedError
from pressmark_server.cli.wording import place

HANDBOOK = "# 售后手册\n\n## 退款\n\n退款金额超过 3000 元需要人工审核。\n"


def test_a_hit_shows_its_title_heading_path_and_place(local, folder):
    local("ingest", folder({"handbook.md": HANDBOOK}), "--allow", "support")
    assert local("search", "退款", "审核", "--group", "support").stdout.splitlines()[:3] == [
        "1. 售后手册 › 退款",
        "   handbook.md · line 5 · version 1",
        "   退款金额超过 3000 元需要人工审核。",
    ]
    assert local("search", "退款").stdout.startswith("No hits.")
    assert json.loads(local("search", "退款", "--json").stdout)["hits"] == []


def test_a_place_fits_the_format():
    cells = [Location(sheet="Rates", cell_range="A1:D1"), Location(sheet="Rates", cell_range="A8:D12")]
    assert place(cells) == "sheet Rates, cells A1:D1, A8:D12"
    assert place([Location(page=2), Location(page=2), Location(page=3)]) == "page 2, 3"
    assert place([Location(slide=4)]) == "slide 4"


def test_a_documents_text_and_name_stay_text(local, folder):
    name, text = (
        "a\x1b[2J\n[red].md",
        "Refund [bold]rules[/x] :smile: \u202e and \x1b]0;title\x07 follow here, in full.",
    )
    local("ingest", folder({name: text}), "--allow", "everyone")
    shown, listed, as_json = local("search", "refund"), local("status"), local("search", "refund", "--json")
    assert "[bold]rules[/x] :smile:" in shown.stdout
    assert r"a\u001b[2J\n[red].md" in listed.stdout
    assert not set("\x1b\x07\u202e") & set(shown.stdout + listed.stdout + as_json.stdout)
    assert json.loads(as_json.stdout)["hits"][0]["document_id"] == name


def test_status_shows_a_failure_and_what_still_serves(local, folder, client):
    local("ingest", folder({"rules": HANDBOOK}), "--allow", "support")
    failed = client.wait(client.ingest("rules", b"%PDF-1.7 and nothing more", filename="r.pdf", allow="support"))
    health, line, why, summary = local("status").stdout.splitlines()
    assert health.endswith("is serving.")
    assert line.split()[:2] == ["failed", "rules"]
    assert "still serving revision 1" in line
    assert failed.next_action and failed.next_action in why
    assert summary == "1 document: 1 failed."
    assert "allow: support" in local("status", "rules").stdout
    assert local("status", "missing").exit_code == 1


def test_delete_reports_the_erasure(local, folder, client):
    local("ingest", folder({"a.md": HANDBOOK}), "--allow", "support")
    result = local("delete", "a.md")
    assert result.exit_code == 0
    assert "a.md is withdrawn" in result.stdout
    assert "chunks: 1 removed, 0 left" in result.stdout
    assert not client.search("退款").hits


def test_delete_warns_of_an_unknown_id(local):
    result = local("delete", "mistyped.md", "--json")
    assert "There is no document mistyped.md" in result.stderr
    assert json.loads(result.stdout)["state"] == "JOB_STATE_READY"


def test_a_token_is_a_readers_unless_told_otherwise(local, server):
    with Client(server.target, token=local("token").stdout) as reader:
        assert reader.search("refund").search_id
        with pytest.raises(PermissionDeniedError):
            reader.delete("a.md")


def test_the_environment_names_the_server_and_the_caller(run, local, folder, server):
    token = local("token", "--group", "support", "--role", "reader", "--role", "writer").stdout.strip()
    env = {"PRESSMARK_TARGET": server.target, "PRESSMARK_TOKEN": token}
    assert run("ingest", folder({"a.md": HANDBOOK}), "--allow", "support", **env).exit_code == 0
    assert "3000" in run("search", "退款", **env).stdout
    assert "already says who you are" in run("search", "退款", "--group", "other", **env).stderr
    refused = run("search", "退款", **env | {"PRESSMARK_TOKEN": "nonsense"})
    assert refused.exit_code == 1
    assert "token" in refused.stderr


def test_a_local_token_goes_only_to_the_folders_own_server(run, server):
    assert run("status", "--data", server.folder.path, PRESSMARK_TARGET=server.target).exit_code == 0
    elsewhere = run("status", PRESSMARK_TARGET=server.target)
    assert elsewhere.exit_code == 1
    assert "needs PRESSMARK_TOKEN" in elsewhere.stderr


def test_with_no_server_it_says_how_to_start_one(run, tmp_path):
    result = run("search", "refund")
    assert result.exit_code == 1
    assert f"pressmark up --data {tmp_path / 'data'}" in result.stderr
    assert not (tmp_path / "data").exists()


def test_help_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "pressmark_server", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"docling", "numpy", "opensearchpy", "openvino", "pydantic", "rich", "tokenizers"}


def test_a_held_file_is_listed_shown_and_decided_on(local, folder):
    files = folder(dict.fromkeys(("a.md", "b.md"), "# Margins (internal only)\n\nReview above 9000."))
    ingested = local("ingest", files, "--allow", "everyone")
    assert (ingested.exit_code, "2 held for review" in ingested.stdout) == (1, True)
    assert "a.md  revision 1\n  holds" in local("review", "list").stdout
    assert "Review above 9000." in local("review", "show", "a.md", 1).stdout
    assert local("review", "approve", "a.md", 1).stdout == "a.md, revision 1: ready\n"
    assert "a reviewer rejected the file" in local("review", "reject", "b.md", 1).stdout
    assert local("review", "approve", "b.md", 1).exit_code == 1
    assert [hit["document_id"] for hit in json.loads(local("search", "review", "--json").stdout)["hits"]] == ["a.md"]


def test_a_rebuild_is_followed_to_its_end_and_undone(run, new_server, folder):
    with new_server() as server:

        def local(*arguments):
            return json.loads(run(*arguments, "--data", server.folder.path, "--json").stdout)

        local("ingest", folder({"a.md": "Review above 2000."}), "--allow", "everyone")
        old = local("search", "review")["generation"]
        new = local("rebuild", "--chunk-size", 64)
        assert (new["state"], new["indexed_documents"]) == ("GENERATION_STATE_SERVING", "1")
        assert new["profile"]["chunk_profile"]["max_tokens"] == 64
        listed = local("generations", "--promote", old, "--drop", new["name"])["generations"]
        assert [generation["name"] for generation in listed] == [old]
        assert len(local("search", "review")["hits"]) == 1
