import json
import os
import sys

import pytest

from pressmark_server.cli import sending
from pressmark_server.local.folder import DataFolder

RULE = "# Refunds\n\nA refund above 3000 needs a review.\n"


def ids(client):
    return [document.id for document in client.list_documents()]


def test_an_id_is_the_path_under_the_folder_given(local, folder, client):
    files = folder({"a.md": RULE, "售后/b.md": "Two.", ".hidden.md": RULE, ".git/c.md": RULE, "~$lock.docx": "x"})
    lone = folder({"deep/lone.md": "Three."}, "other") / "deep/lone.md"
    result = local("ingest", files, lone, files / "a.md", "--allow", "support")
    assert (result.exit_code, result.stdout) == (0, "3 files: 3 ingested.\n")
    assert ids(client) == ["a.md", "lone.md", "售后/b.md"]
    assert local("ingest", files, "--allow", "support").stdout == "2 files: 2 unchanged.\n"


def test_two_files_with_one_id_stop_everything(local, folder, client):
    result = local("ingest", folder({"a.md": RULE, "b.md": RULE}), folder({"b.md": "Other."}, "more"), "--allow", "x")
    assert result.exit_code == 2
    assert "would both be the document b.md" in result.stderr
    assert ids(client) == []


def test_files_that_did_not_make_it_are_listed_and_the_rest_go_on(local, folder, client):
    files = folder({"good.md": RULE, "empty.md": "", "broken.pdf": "%PDF-1.7 and nothing more"})
    (files / "dangling.md").symlink_to(files / "missing")
    (files / "loop").symlink_to(files)
    os.mkfifo(files / "pipe")
    result = local("ingest", files, "--allow", "support")
    *failures, summary = result.stdout.splitlines()
    assert (result.exit_code, summary) == (1, "6 files: 1 ingested, 5 failed.")
    reasons = dict(line.removeprefix("failed").strip().split(": ", 1) for line in failures)
    assert set(reasons) == {"empty.md", "broken.pdf", "dangling.md", "loop", "pipe"}
    assert "not followed" in reasons["loop"]
    assert [hit.document_id for hit in client.search("refund").hits] == ["good.md"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8_stay_apart(local, folder, client):
    files = folder({os.fsdecode(b"\xb1\xed.md"): RULE, os.fsdecode(b"\xb1\xee.md"): RULE})
    assert local("ingest", files, "--allow", "support").exit_code == 0
    assert ids(client) == [r"\xb1\xed.md", r"\xb1\xee.md"]


def test_a_data_folder_is_never_ingested(local, folder, client):
    files = folder({"a.md": RULE})
    DataFolder(files / "data").token()
    assert local("ingest", files, "--allow", "everyone").exit_code == 0
    assert ids(client) == ["a.md"]


def test_an_empty_folder_is_no_success(local, folder):
    result = local("ingest", folder({}), "--allow", "support")
    assert result.exit_code == 1
    assert "no files" in result.stderr


def test_labels_reach_the_document(local, folder, client):
    labels = ["--allow", "a", "--allow", "b", "--deny", "c", "--metadata", "url=x?y=1", "--authority", "Draft"]
    assert local("ingest", folder({"a.md": RULE}), *labels, "--version-label", "2027-A").exit_code == 0
    [document] = json.loads(local("status", "--json").stdout)["documents"]
    assert document["active"]["version_label"] == "2027-A"
    assert document["active"]["labels"] == {
        "access": {"allow": ["a", "b"], "deny": ["c"], "allow_users": [], "deny_users": []},
        "metadata": {"url": "x?y=1"},
        "authority": "AUTHORITY_DRAFT",
    }


def test_metadata_needs_a_key_and_a_value(run, folder):
    result = run("ingest", folder({"a.md": RULE}), "--allow", "a", "--metadata", "team")
    assert result.exit_code == 2
    assert "KEY=VALUE" in result.stderr


def test_each_result_belongs_to_its_file_across_groups_and_sizes(local, folder, monkeypatch):
    monkeypatch.setattr(sending, "_GROUP_FILES", 3)
    monkeypatch.setattr(sending, "_WAITING_JOBS", 2)
    monkeypatch.setattr(sending, "_BATCHED_BYTES", len(RULE))
    files = {f"{number}.md": ["", RULE, RULE + "Longer."][number % 3] for number in range(8)}
    results = json.loads(local("ingest", folder(files), "--allow", "support", "--json").stdout)["results"]
    assert [result["document_id"] for result in results] == list(files)
    for result in results:
        if files[result["document_id"]]:
            assert (result["job"]["document_id"], result["job"]["state"]) == (result["document_id"], "JOB_STATE_READY")
        else:
            assert result["failure"]["reason"] == "ERROR_REASON_EMPTY_FILE"
