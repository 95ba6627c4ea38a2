"""Expansion, highlights, Explain and errors reveal nothing that the caller may not read."""

import pytest

from pressmark import Fate, Field, InvalidRequestError, Meta

EVERYTHING = {"expand": "section", "highlight": True, "token_budget": 64_000}


def sections(word):
    return "\n\n".join(f"# Refunds {number}\n\nRefund rule {number} is {word}." for number in range(4))


@pytest.fixture(scope="module")
def shelf(new_shelf):
    shelf, secret = new_shelf(), (sections("xyzzy"), {"allow": "managers", "metadata": {"code": "xyzzy"}})
    shelf.add({"a-secret": secret, "open": sections("plain"), "z-secret": secret})
    new_shelf().add({"open": (sections("xyzzy"), {"metadata": {"code": "xyzzy"}})})
    return shelf


@pytest.mark.parametrize("options", [{}, {"expand": "neighbors"}, {"rerank": True}, {"max_per_document": 1}])
def test_growth_and_highlights_stay_within_what_the_caller_may_read(shelf, options):
    response = shelf.client.search("xyzzy refund rule", 100, **EVERYTHING | options)
    assert {hit.document_id for hit in response.hits} == {"open"}
    assert "xyzzy" not in str(response)
    assert "secret" not in str(response)


def test_a_filter_on_a_denied_document_answers_like_one_on_nothing(shelf):
    def answer(where):
        response = shelf.client.search("xyzzy", where=where, **EVERYTHING)
        response.ClearField("search_id")
        return response

    nothing = answer(Field("document_id") == "unknown")
    assert not nothing.hits
    assert answer(Field("document_id") == "a-secret") == answer({"code": "xyzzy"}) == nothing


def test_an_error_does_not_depend_on_what_is_stored(shelf):
    def refusal(key):
        with pytest.raises(InvalidRequestError) as refused:
            shelf.client.search("refund", where=Meta(key) > "soon")
        return str(refused.value).replace(key, "KEY")

    assert refusal("code") == refusal("unknown")


def test_growth_never_reaches_an_old_or_a_held_revision_nor_outlives_access(client):
    def send(text):
        client.wait(client.ingest("r", text.encode(), filename="r.md", allow="support"))

    send(sections("xyzzy") + "\n\n# Last\n\nxyzzy")
    send(sections("plain"))
    send("# Limits\n\n## Margins（仅内部使用）\n\nRefund xyzzy.")
    [hit] = client.search("xyzzy refund", **EVERYTHING | {"expand": "neighbors"}).hits
    assert [chunk_id.split(":")[1] for chunk_id in hit.passage.chunk_ids] == ["2"] * 4
    assert "xyzzy" not in str(hit)
    client.update("r", allow="managers")
    assert not client.search("refund", **EVERYTHING).hits


def test_explain_shows_nothing_of_the_documents_that_outrank_this_one(shelf):
    found = shelf.admin.explain("open", "xyzzy", 2, groups=["support", "managers"], **EVERYTHING)
    assert found.fate == Fate.FATE_OUTRANKED
    assert "xyzzy" not in str(found)
    assert "secret" not in str(found)


def test_explain_quotes_only_what_the_person_may_read_and_logs_it(shelf, server):
    def openings():
        lines = [line for line in server.log_path.read_text().splitlines() if shelf.tenant in line]
        return [line for line in lines if "revision opened" in line]

    before = len(openings())
    right, wrong = (
        shelf.admin.explain("a-secret", "rule", groups="support", containing=word) for word in ("xyzzy", "no")
    )
    assert right == wrong
    assert (right.fate, right.HasField("hit"), len(openings())) == (Fate.FATE_DENIED, False, before)
    found = shelf.admin.explain("a-secret", "xyzzy", groups="managers")
    assert "xyzzy" in found.hit.chunk.text
    [opening] = openings()[before:]
    assert found.hit.trace_id in opening
    assert "xyzzy" not in server.log_path.read_text()
