"""Sources: their defaults and limits, and what changing or removing one does to its documents."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from pressmark import (
    Access,
    Authority,
    ChunkProfile,
    ConflictError,
    Field,
    InvalidRequestError,
    JobState,
    NotFoundError,
    Outcome,
    PermissionDeniedError,
    Preset,
    ReviewPolicy,
    RollbackAccess,
    VersionRule,
    ingest_request,
)

RULE = "Review above 2000."
READY, HELD = JobState.JOB_STATE_READY, JobState.JOB_STATE_NEEDS_REVIEW
WIDE = Access(allow=["sales", "support"])


def test_presets_say_what_is_always_reviewed(admin):
    reviewed = {
        Preset.Name(each.preset)[7:]: each.sample_percent or each.review_policy for each in admin.list_presets()
    }
    always = dict.fromkeys(("POLICY", "PRICE_SHEET", "SCAN", "TICKET"), ReviewPolicy.REVIEW_POLICY_ALWAYS)
    assert reviewed == always | dict.fromkeys(("PRODUCT_MANUAL", "FAQ", "WEB_SITE"), 10)


def test_a_source_is_created_once_changed_by_field_and_kept_from_other_tenants(register, admin, client, connect):
    made = register(preset=Preset.PRESET_POLICY, time_zone="asia/shanghai", business_scope="refunds")
    assert (made.owner, made.time_zone, made.widest_access) == ("li", "Asia/Shanghai", Access(allow=["support"]))
    assert register(preset=Preset.PRESET_POLICY, time_zone="Asia/Shanghai", business_scope="refunds") == made
    with pytest.raises(ConflictError, match="already a source"):
        register()

    changed = admin.update_source("s", preset=Preset.PRESET_FAQ, owner="zhao", etag=made.etag)
    assert (changed.business_scope, changed.sample_percent, list(changed.required_fields)) == ("refunds", 10, [])
    with pytest.raises(ConflictError, match="etag"):
        admin.update_source("s", owner="qian", etag=made.etag)
    assert admin.update_source("s", business_scope=None).business_scope == ""
    assert [source.owner for source in client.list_sources()] == ["zhao"]
    with pytest.raises(PermissionDeniedError):
        client.update_source("s", owner="me")
    stranger = connect(roles=["admin", "writer"], tenant=f"other-{made.etag}")
    assert list(stranger.list_sources()) == []
    with pytest.raises(NotFoundError):
        stranger.ingest("r", b"text", source_id="s")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"source_id": "a/b"}, "source.id"),
        ({"time_zone": "Mars/Olympus"}, "IANA"),
        ({"widest_access": Access(allow=["sales"])}, "default_access allows support"),
        ({"sample_percent": 5}, "SAMPLED"),
    ],
)
def test_a_source_that_makes_no_sense_is_refused(register, fields, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        register(**fields)


def test_an_upload_gets_its_source_s_defaults_and_a_later_fetch_is_unchanged(register, put, client):
    register(owner="zhao", authority=Authority.AUTHORITY_TRAINING, chunk_profile=ChunkProfile(max_tokens=40))
    text, fetched = " ".join(f"Review order {n} within a day." for n in range(20)), datetime(2026, 5, 1, tzinfo=UTC)
    job = put(text, url="https://example.com/a", fetch_time=fetched, batch_id="monday")
    assert (job.state, job.source_id, job.owner, job.batch_id) == (READY, "s", "zhao", "monday")
    assert job.progress.total_chunks > 3
    hit = client.search("review", authorities=[Authority.AUTHORITY_TRAINING]).hits[0]
    assert (hit.source_id, hit.url, hit.version_label) == ("s", "https://example.com/a", "2026-05-01T00:00:00+00:00")
    assert hit.fetch_time.ToDatetime(UTC) == hit.effective_time.ToDatetime(UTC) == fetched

    assert (
        put(text, url="https://example.com/a", fetch_time=fetched + timedelta(2)).outcome == Outcome.OUTCOME_UNCHANGED
    )
    assert put(RULE, fetch_time=fetched + timedelta(1)).outcome == Outcome.OUTCOME_STALE
    with pytest.raises(InvalidRequestError, match="future"):
        put(RULE, fetch_time=datetime.now(UTC) + timedelta(1))
    with pytest.raises(InvalidRequestError, match="not official"):
        put(RULE, authority=Authority.AUTHORITY_OFFICIAL)
    with pytest.raises(InvalidRequestError, match="not official"):
        client.update("r", authority=Authority.AUTHORITY_OFFICIAL)
    with pytest.raises(InvalidRequestError, match="allow list is empty"):
        put(RULE, allow=[])


def test_the_widest_access_binds_every_way_of_setting_access(register, put, client, connect, shown, admin):
    register(widest_access=Access(allow=["sales", "support"], deny=["interns"]))
    put(RULE, allow="sales")
    assert (shown(connect(["sales"])), shown(connect(["sales", "interns"]))) == ([RULE], [])
    for access in ({"allow": "everyone"}, {"allow": ["support", "finance"]}, {"allow_users": "eve"}):
        with pytest.raises(InvalidRequestError, match="widest_access"):
            put("Review above 3000.", **access)
        with pytest.raises(InvalidRequestError, match="widest_access"):
            client.update("r", **access)
    client.wait(client.update("r", allow="sales"))
    assert shown(connect(["sales", "interns"])) == []

    put("Review above 3000.")
    admin.update_source("s", widest_access=Access(allow=["support"]))
    with pytest.raises(InvalidRequestError, match="that revision's access allows sales"):
        client.rollback("r", 1, access=RollbackAccess.ROLLBACK_ACCESS_EARLIER)


def test_narrowing_a_source_binds_its_documents_at_once_and_widening_gives_nothing_back(
    register, put, admin, connect, shown, client
):
    register(widest_access=Access(allow=["everyone"]))
    put(RULE, allow="everyone"), put("Sales review their own quotes.", "sales", allow="sales")
    put("Finance will review it.", "plain", source_id="", allow="sales")
    sales = connect(["sales"])
    assert len(shown(sales)) == 3
    admin.update_source("s", widest_access=Access(allow=["support"]))
    assert (shown(sales), shown()) == (["Finance will review it."], [RULE])
    with pytest.raises(NotFoundError):
        sales.download("r")
    admin.update_source("s", widest_access=WIDE)
    assert shown(sales) == ["Finance will review it."]
    client.wait(client.update("sales", allow="sales"))
    assert len(shown(sales)) == 2


def test_a_document_can_join_a_source_but_not_leave_it(register, put, client, shown):
    register(review_policy=ReviewPolicy.REVIEW_POLICY_ALWAYS), register("lax")
    put("Review above 1000.", source_id="", allow="support"), put(RULE, source_id="", allow="support")
    assert put("Review above 3000.").state == HELD
    for elsewhere in ({"source_id": "", "allow": "support"}, {"source_id": "lax"}):
        with pytest.raises(ConflictError, match="belongs to the source 's'"):
            put("Review above 4000.", **elsewhere)
    assert client.wait(client.rollback("r", 1)).state == client.wait(client.reprocess("r")).state == HELD
    assert shown() == [RULE]


def test_sampling_holds_about_its_share_and_the_same_files_each_time(register, client, holds):
    register(review_policy=ReviewPolicy.REVIEW_POLICY_SAMPLED, sample_percent=25)

    def held(prefix):
        files = [ingest_request(f"{prefix}{n}.md", b"Note %d." % n, source_id="s") for n in range(60)]
        jobs = [client.wait(result.job) for result in client.ingest_many(files)]
        return [number for number, job in enumerate(jobs) if "sampled_for_review" in holds(job)]

    first = held("a")
    assert (8 <= len(first) <= 22, held("b")) == (True, first)
    listed = client.list_documents(source_id="s", state=HELD, id_prefix="b")
    assert {each.id for each in listed} == {f"b{n}.md" for n in first}


def test_required_fields_hold_until_someone_gives_them(register, put, client, holds):
    register(version_rule=VersionRule.VERSION_RULE_LABEL, required_fields=["Product_Line"], time_zone="Asia/Shanghai")
    job = put(RULE)
    assert holds(job) == ["missing_date", "missing_field", "missing_version"]
    job = put(RULE, version_label="1", metadata={"product line": "tea"})
    assert holds(job) == ["missing_date"]
    client.update("r", revision=2, effective_time="2026年3月1日")
    assert client.wait(job.id).state == READY
    assert client.get_document("r").active.effective_time.ToJsonString() == "2026-02-28T16:00:00Z"
    for removal in ({"metadata": {}}, {"revision": 2}):
        with pytest.raises(InvalidRequestError, match="would have been held"):
            client.update("r", **removal)
    with pytest.raises(InvalidRequestError, match="ambiguous"):
        put(RULE, effective_time="03/04/2026")
    assert holds(put(f"---\nversion: 2\neffective: 03/04/2026\nproduct line: tea\n---\n{RULE}")) == ["unclear_date"]


def test_removing_a_source_keeps_what_is_published_and_cancels_what_is_not(
    register, put, admin, client, shown, reviewer
):
    register()
    put(RULE)
    held = put("---\nstatus: draft\n---\nReview above 5000.")
    assert (admin.delete_source("s").kept, admin.delete_source("s").kept) == (1, 0)
    assert (client.get_job(held.id).state, list(reviewer.list_held())) == (JobState.JOB_STATE_CANCELLED, [])
    assert (shown(), client.get_document("r").active.source_id) == ([RULE], "")
    client.wait(client.update("r", allow="support"))  # It changes nothing, and ends when the chunks are up to date.
    assert shown(where=Field("source_id") == "s") == []
    with pytest.raises(NotFoundError):
        put(RULE)
    register()
    assert (admin.delete_source("s", delete_documents=True).deleted, shown()) == (0, [RULE])


def test_removing_a_source_can_delete_its_documents(register, put, admin, client, shown):
    register(), register("other")
    put(RULE), put("Finance will review it.", "other", source_id="other")
    assert admin.delete_source("s", delete_documents=True).deleted == 1
    assert (shown(), [each.id for each in client.list_documents()]) == (["Finance will review it."], ["other"])
    assert [source.id for source in admin.list_sources()] == ["other"]


def test_a_tenant_can_require_a_source_and_its_erasure_removes_all_that(register, put, admin, connect, tenant):
    register()
    assert put(RULE, "before", source_id="", allow="support").state == READY
    admin.set_tenant_policy(require_source=True)
    with pytest.raises(InvalidRequestError, match="source_id is required"):
        put(RULE, source_id="", allow="support", batch_id="b")
    assert (put("Finance will review it.").state, admin.get_batch("b").counts.skipped) == (READY, 1)
    assert connect(tenant=f"{tenant}-2").ingest("r", b"Text.", allow="support").revision == 1

    connect(roles=["operator"]).erase_tenant(tenant)
    assert (list(admin.list_sources()), admin.get_tenant_policy().require_source) == ([], False)


def test_the_command_line_covers_a_source_s_life(local, tmp_path):
    options = "--preset price-sheet --allow support --deny interns --time-zone Asia/Shanghai --reviewer finance"
    assert "support, but not interns" in local("source", "create", "prices", *options.split()).stdout
    changed = json.loads(local("source", "update", "prices", "--widest", "everyone", "--json").stdout)
    assert (changed["widest_access"]["allow"], changed["widest_access"]["deny"]) == (["everyone"], ["interns"])
    assert "prices  official; by effective-date; review always" in local("source", "list").stdout
    assert "PRESSMARK_SYNC_ALLOWANCES" in local("source", "update", "prices", "--folder", tmp_path).stderr
    assert "reviewers" not in local("source", "update", "prices", "--reset", "reviewers", "--owner", "zhao").stdout
    assert "groups finance" in local("source", "update", "prices", "--reviewer", "finance").stdout
    assert "web-site" in local("source", "presets").stdout
    assert local("source", "require").stdout == "An upload need not name a source.\n"

    (sheet := tmp_path / "fees.csv").write_text("region,fee\nEast,8\nNorth,1O\n")
    assert "1 held for review" in local("ingest", sheet, "--source", "prices", "--batch", "fees").stdout
    assert local("review", "list").stdout == "0 documents held.\n"
    as_finance = ("fees.csv", 1, "--group", "finance")
    seen = local("review", "show", *as_finance).stdout
    assert ("readers: support, but not interns" in seen, "Suggested: correct" in seen) == (True, True)
    block = json.loads(local("review", "show", *as_finance, "--json").stdout)["parsed"]["blocks"][0]["id"]
    approved = local("review", "approve", *as_finance, "--cell", block, "3,2", "10", "--effective", "2026-05-01")
    assert approved.stdout == "fees.csv, revision 1: ready\n"
    assert "North | 10" in local("search", "North fee", "--group", "support").stdout

    sheet.write_text("region,fee\nEast,7\n")
    assert (
        "stale   fees.csv: by its" in local("ingest", sheet, "--source", "prices", "--effective", "2026-04-01").stdout
    )
    assert (
        local("source", "remove", "prices", "--delete-documents").stdout == "prices is removed; 1 document deleted.\n"
    )
    assert local("source", "remove", "prices").exit_code == 1
