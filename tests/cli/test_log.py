import json


def test_the_commands_say_why_an_upload_has_not_taken_effect(local, client):
    assert local("batches").stdout == "There are no batches.\n"
    assert local("report").stdout.startswith("0 files judged")
    options = {"allow": "support", "batch_id": "monday"}
    client.wait(client.ingest("refunds", b"Refunds take three days.", filename="r.md", **options))
    failed = client.wait(client.ingest("prices\x1b[2J", b"%PDF-1.7 and nothing more", filename="p.pdf", **options))
    client.record_skips("monday", {"setup.exe": "it is a program"})

    batch = local("batches", "monday").stdout
    assert "monday  (3 files: 1 published, 1 failed, 1 skipped)" in batch
    assert "1 failed: unreadable file" in batch and "for tester: Mend what failed (1)" in batch
    assert json.loads(local("batches", "--json").stdout)["batches"][0]["counts"]["total"] == 3

    log = local("log", "--since", "Yesterday", "--only", "failed", "--only", "skipped").stdout
    assert f"for tester: {failed.next_action}" in log and failed.id in log and "it is a program" in log
    assert "refunds" not in log and "\x1b" not in log
    assert "more than these 1" in local("log", "--limit", 1).stdout
    assert "no such entries" in local("log", "--before", "2020年1月3日").stdout
    assert "ambiguous" in local("log", "--since", "01/02/2027").stderr

    assert "failed; searches do not show it" in local("trace", failed.id).stdout
    trace = local("trace", "--search", client.search("refunds").search_id).stdout
    assert "refunds, revision 1: published; searches show it" in trace and "batch monday" in trace
    assert local("trace", "no-such-job").exit_code == 1

    report = local("report", "--by", "format", "--time-zone", "Asia/Shanghai").stdout
    assert ["pdf", "1", "1", "(100.0%)", "0", "0", "0", "0"] in [line.split() for line in report.splitlines()]
    assert "1 (50.0%)  unreadable file" in report
    assert json.loads(local("report", "--json").stdout)["overall"]["counts"]["files"] == 2
