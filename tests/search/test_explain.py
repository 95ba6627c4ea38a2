"""Explain names the step that lost a document."""

from datetime import UTC, datetime

import pytest

from pressmark import Authority, ChunkProfile, Fate, Field, Meta, ParseOptions, PermissionDeniedError

QUERY = "Who reviews refunds above 3000 yuan?"
TEXT = "Refunds above 3000 yuan are reviewed by a manager."
HELD = "# Limits\n\n## Margins（仅内部使用）\n\nReview above 9000."
BOOK = f"# Refunds\n\n{TEXT}\n\n# Large refunds\n\nA director signs the largest."
CROWD = "\n\n".join(f"# Rule {number}\n\nRefunds above 3000 yuan get review {number}." for number in range(110))


@pytest.fixture(scope="module")
def shelf(new_shelf):
    shelf = new_shelf()
    shelf.add(
        {
            "book": (BOOK, {"metadata": {"category": "refund", "price": 3}}),
            "parcels": "Parcels go by sea.",
            "deleted": TEXT,
            "failed": ("%PDF-1.7 broken", {"filename": "f.pdf"}),
            "held": HELD,
            "later": (TEXT, {"effective_time": datetime(2099, 1, 1, tzinfo=UTC)}),
            "expired": (TEXT, {"expire_time": datetime(2020, 1, 1, tzinfo=UTC)}),
            "old": TEXT,
            "closed": (TEXT, {"allow": "managers", "allow_users": "wang"}),
            "barred": (TEXT, {"allow": "everyone", "deny": "support"}),
            "draft": (TEXT, {"authority": Authority.AUTHORITY_DRAFT}),
            "pending": "Stamps cost two yuan.",
            "narrowed": TEXT,
            "crowd": (CROWD, {"allow": "crowd", "options": ParseOptions(chunk_profile=ChunkProfile(max_tokens=64))}),
        }
    )
    shelf.client.delete("deleted")
    shelf.add(
        {"new": ("Boxes are brown.", {"replaces": "old"}), "pending": HELD, "narrowed": (HELD, {"allow": "legal"})}
    )
    return shelf


@pytest.mark.parametrize(
    ("document_id", "options", "fate", "words"),
    [
        ("book", {}, "RETURNED", "hit number 1"),
        ("Book", {}, "NEVER_INGESTED", "ever accepted"),
        ("deleted", {}, "DELETED", "deleted"),
        ("failed", {}, "FAILED", "Revision 1 failed: "),
        ("held", {}, "HELD", "held for review"),
        ("later", {}, "NOT_YET_EFFECTIVE", "2099-01-01 00:00:00 UTC"),
        ("expired", {}, "EXPIRED", "expired at 2020-01-01"),
        ("old", {}, "EXPIRED", "The document new replaced it"),
        ("closed", {}, "DENIED", "allows only the group managers, the user wang"),
        ("closed", {"user": "wang"}, "RETURNED", "hit number"),
        ("barred", {}, "DENIED", "denies the group support"),
        ("barred", {"groups": []}, "RETURNED", "hit number 1"),
        ("narrowed", {}, "DENIED", "an upload that is not published"),
        ("draft", {}, "FILTERED_OUT", "authority is draft"),
        ("book", {"where": {"category": "refund"} & (Meta("price") > 3)}, "FILTERED_OUT", "on metadata.price."),
        ("parcels", {"mode": "keyword"}, "NO_MATCH", "none of the query's words"),
        ("book", {"containing": "a vice president"}, "NO_MATCH", "contains those words"),
        ("book", {"containing": "a  DIRECTOR signs"}, "RETURNED", "hit number"),
        ("book", {"containing": "director", "top_k": 1, "expand": "neighbors"}, "RETURNED", "hit number 1"),
        ("parcels", {"min_relevance": 0.99}, "BELOW_MIN_RELEVANCE", "asks for 0.990"),
        ("book", {"containing": "director", "max_per_document": 1}, "CAPPED", "same document"),
        ("parcels", {"top_k": 1}, "OUTRANKED", "among the candidates"),
        ("parcels", {"top_k": 1, "rerank": True}, "OUTRANKED", "among the candidates"),
        ("parcels", {"token_budget": 40}, "OVER_BUDGET", "token budget"),
    ],
)
def test_explain_names_the_step_and_agrees_with_search(shelf, document_id, options, fate, words):
    options = {"groups": ["support"], **options}
    found = shelf.admin.explain(document_id, QUERY, **options)
    assert Fate.Name(found.fate) == f"FATE_{fate}"
    assert words in found.message
    assert bool(found.next_action) == (fate != "RETURNED")
    if not options.keys() & {"user", "containing"}:
        hits = shelf.connect(options.pop("groups")).search(QUERY, **options).hits
        assert (document_id in [hit.document_id for hit in hits]) == (fate == "RETURNED")


def test_an_outranked_document_has_its_rank_and_scores(shelf):
    hits = shelf.client.search(QUERY, 50).hits
    found = shelf.admin.explain("parcels", QUERY, 1, groups="support")
    assert found.hit == hits[found.rank - 1]
    assert found.last_score == hits[0].score > found.hit.score
    assert found.job_id == found.hit.trace_id


def test_a_document_that_is_not_even_recalled_is_scored_apart(shelf):
    found = shelf.admin.explain("parcels", QUERY, groups=["support", "crowd"])
    [alone] = shelf.client.search(QUERY, where=Field("document_id") == "parcels").hits
    assert (found.fate, found.rank) == (Fate.FATE_OUTRANKED, 0)
    assert found.hit.vector_score == alone.vector_score > 0
    assert found.hit.score < found.last_score


def test_it_notes_a_newer_revision_that_is_held(shelf):
    found = shelf.admin.explain("pending", "margins", groups="support", containing="above 9000")
    assert found.fate == Fate.FATE_NO_MATCH
    assert found.notes[0].startswith("Revision 1 is the published one. Revision 2 is held for review.")


def test_a_document_on_its_way_is_said_to_be_processing(shelf):
    long = "\n\n".join(f"# Rule {number}\n\nIt takes effect on day {number}." for number in range(5000))
    job = shelf.client.ingest("slow", long.encode(), filename="f.md", allow="slow")
    assert shelf.admin.explain("slow", QUERY, groups="slow").fate == Fate.FATE_PROCESSING
    shelf.client.cancel(job)
    assert "cancelled" in shelf.admin.explain("slow", QUERY, groups="slow").message


def test_only_an_admin_may_ask_and_only_about_the_own_tenant(shelf, connect):
    with pytest.raises(PermissionDeniedError):
        shelf.client.explain("closed", QUERY, groups="managers")
    assert connect(roles=["admin"]).explain("book", QUERY, groups="support").fate == Fate.FATE_NEVER_INGESTED
