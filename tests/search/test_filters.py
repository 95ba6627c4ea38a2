"""Filters: what they let through, in the index and by the record."""

from contextlib import closing
from datetime import UTC, date, datetime, timedelta, timezone
from functools import reduce
from operator import and_, or_

import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensearchpy import OpenSearch

from pressmark import Authority, Field, InvalidRequestError, Meta
from pressmark.v1.search_service_pb2 import Condition, Filter, Filters, Range
from pressmark_server.index import facets

TEXT = "Refunds above 3000 need a review."
CHINA = timezone(timedelta(hours=8))
ALL = {"refund", "shipping", "front", "chinese", "huge"}


@pytest.fixture(scope="module")
def shelf(new_shelf):
    refund = {
        "category": "refund",
        "price": 100,
        "urgent": True,
        "tags": ["a", "b"],
        "due": "2026-03-01T23:30:00Z",
        "customer": {"tier": 2, "offices": [{"city": "北京"}, {"city": "Oslo"}]},
    }
    shipping = {"category": "shipping", "price": -99.5, "urgent": False, "tags": [], "code": "100", "due": "2026/3/2"}
    front_matter = f"---\ncategory: refund\nprice: 7\nregion: north\n---\n{TEXT}"
    shelf = new_shelf()
    shelf.add(
        {
            "refund": (TEXT, {"metadata": refund, "effective_time": datetime(2025, 1, 1, tzinfo=UTC)}),
            "shipping": (TEXT, {"metadata": shipping, "filename": "s.txt", "version_label": "v2"}),
            "front": (front_matter, {"metadata": {"region": "south"}}),
            "chinese": ("退款超过 3000 元需要人工审核。", {"expire_time": datetime(2099, 1, 1, tzinfo=UTC)}),
            "huge": (TEXT, {"metadata": {"category": "bulk", "price": 100.00000000000001, "ids": list(range(2000))}}),
            "draft": (TEXT, {"metadata": refund, "authority": Authority.AUTHORITY_DRAFT}),
            "closed": (TEXT, {"metadata": refund, "allow": "managers"}),
        }
    )
    return shelf


def found(client, where, **options):
    response = client.search("refund review 3000", 50, where=where, **options)
    assert not response.partial
    return {hit.document_id for hit in response.hits}


CASES = [
    ({}, ALL),
    ({"category": "refund"}, {"refund", "front"}),
    ({"category": "Refund"}, set()),
    ({"category": ["shipping", "bulk"]}, {"shipping", "huge"}),
    ({"category": []}, set()),
    ({"category": None}, {"chinese"}),
    ({"category": "refund", "urgent": True}, {"refund"}),
    ({"urgent": False}, {"shipping"}),
    ({"urgent": 1}, set()),
    ({"price": 100}, {"refund"}),
    ({"price": "100"}, set()),
    ({"code": 100}, set()),
    ({"tags": "b"}, {"refund"}),
    ({"customer": {"tier": 2}}, {"refund"}),
    ({"customer.offices.city": "北京"}, {"refund"}),
    ({"region": "south"}, {"front"}),
    ({"region": "north"}, set()),
    ({"price": "7"}, {"front"}),
    ({"ids": 1999}, {"huge"}),
    ({"ids": 2000}, set()),
    ({"due": date(2026, 3, 2)}, {"shipping"}),
    (Meta("price") > 100, {"huge"}),
    (Meta("price") >= 100, {"refund", "huge"}),
    (Meta("price") < 100, {"shipping", "front"}),
    (Meta("price").between(-100, -99.5), {"shipping"}),
    (Meta("price").between(5, 1), set()),
    (Meta("due") <= date(2026, 3, 1), {"refund"}),
    (Meta("due") > "2026-03-01", {"shipping"}),
    (Meta("due") < datetime(2026, 3, 2, 7, 31, tzinfo=CHINA), {"refund"}),
    (Meta("due") < datetime(2026, 3, 2, 7, 30, tzinfo=CHINA), set()),
    (Meta("tags").exists(), {"refund"}),
    (Meta("customer").exists(), {"refund"}),
    (Filter(condition=Condition(field="metadata.price", exists=False)), {"chinese"}),
    (Meta("category") != "refund", {"shipping", "chinese", "huge"}),
    (Meta("category") != "bulk", ALL - {"huge"}),
    (~(Meta("category") != "bulk"), {"huge"}),
    ({"category": "shipping"} | (Meta("price") == 100), {"shipping", "refund"}),
    (({"category": "refund"} & ~Meta("urgent").exists()) | (Field("language") == "zh"), {"front", "chinese"}),
    (Field("document_id").one_of(["huge", "closed", "draft", "unknown"]), {"huge"}),
    (Field("format") == "TEXT", {"shipping"}),
    (Field("filename") == "s.txt", {"shipping"}),
    (Field("version_label") == "v2", {"shipping"}),
    (Field("quality_score") >= 1, ALL),
    (Field("quality_score") < 1, set()),
    (Field("effective_time") < date(2025, 6, 1), {"refund"}),
    (Field("create_time") > date(2025, 6, 1), ALL),
    (Field("expire_time").exists(), {"chinese"}),
    (Field("source_id").exists(), set()),
]


@pytest.mark.parametrize(("where", "expected"), CASES)
def test_a_filter_lets_through_exactly_its_documents(shelf, where, expected):
    assert found(shelf.client, where) == expected


def test_a_filter_by_source(client, connect):
    connect(roles=["admin"]).create_source("wiki")
    for name in ("wiki", ""):
        client.wait(client.ingest(f"from-{name}", TEXT.encode(), filename="r.md", allow="support", source_id=name))
    [hit] = client.search("refund", where=Field("source_id") == "wiki").hits
    assert (hit.document_id, hit.source_id) == ("from-wiki", "wiki")


def test_other_authorities_answer_only_when_asked_for(shelf):
    assert found(shelf.client, {"price": 100}, authorities=[Authority.AUTHORITY_DRAFT]) == {"draft"}


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        (Field("category") == "refund", "use metadata.KEY"),
        (Field("tenant") == "other", "not a field"),
        (Field("format") == "word", "the formats are pdf, docx"),
        (Field("quality_score") == "high", "takes numbers"),
        (Field("effective_time") > 2026, "takes a range of times"),
        (Meta("due") > "03/01/2026", "a time such as 2026-03-01"),
        (Meta("due") > "2026-02-30", "a time such as 2026-03-01"),
        (Meta("price") > float("nan"), "must be a number"),
        (Meta("due").between(1, "2026-03-01"), "all of one type"),
        (Filter(), "each part needs"),
        (Filter(any_of=Filters()), "each part needs"),
        (Filter(condition=Condition(field="format")), "needs equals"),
        (Filter(condition=Condition(field="quality_score", range=Range())), "at least one bound"),
        (reduce(lambda inner, _: ~inner, range(8), Meta("a") == 1), "more than 8 deep"),
        (reduce(or_, (Meta("a") == number for number in range(64))), "more than 64 parts"),
        (Meta("a").one_of(range(10_001)), "more than 10,000 values"),
        ({"price": {"$gte": 3}}, "write a comparison as"),
        ("category=refund", "a filter is a mapping"),
    ],
)
def test_a_bad_filter_is_refused_with_its_cause(shelf, where, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        shelf.client.search("refund", where=where)


def test_a_slip_in_python_never_becomes_a_wider_search(shelf):
    with pytest.raises(TypeError, match="no option filter"):
        shelf.client.search("refund", filter={"category": "refund"})
    with pytest.raises(TypeError, match="write &"):
        assert 1 < Meta("price") < 5


def test_the_largest_filter_and_the_longest_query_go_together(shelf):
    where = reduce(and_, (Meta("price") > -number for number in range(62))) & Meta("price").one_of(range(10_000))
    query = " ".join(f"refund{number} S-{number}" for number in range(900))
    assert {hit.document_id for hit in shelf.client.search(query, where=where).hits} == {"refund", "front"}


@pytest.mark.parametrize("mode", ["keyword", "vector"])
def test_the_filter_comes_before_recall(new_shelf, mode):
    shelf = new_shelf()
    crowd = "\n\n".join(f"# Refund review {number}\n\nRefund review." for number in range(120))
    shelf.add({"crowd": crowd, "rare": ("Parcels go by sea, with no refund.", {"metadata": {"rare": True}})})
    assert found(shelf.client, None, mode=mode) == {"crowd"}
    assert found(shelf.client, {"rare": True}, mode=mode) == {"rare"}


def test_changed_metadata_stops_matching_at_once_and_matches_anew_when_its_job_ends(client):
    client.wait(client.ingest("r", TEXT.encode(), filename="r.md", allow="support", metadata={"state": "old"}))
    job = client.update("r", metadata={"state": "new"})
    assert found(client, {"state": "old"}) == found(client, Meta("state") != "new") == set()
    assert client.wait(job).progress.embedded_chunks == 0
    assert found(client, {"state": "new"}) == {"r"}


def test_ten_thousand_keys_grow_neither_the_mapping_nor_a_chunk_beyond_its_limit(new_shelf, server, opensearch_url):
    shelf, index = new_shelf(), f"{server.index_prefix}-chunks"
    with closing(OpenSearch(opensearch_url, timeout=60)) as opensearch:
        before = opensearch.indices.get_mapping(index=index)
        sizes = {f"d{number}": 500 for number in range(16)} | {"large": 2000}
        shelf.add(
            {name: (TEXT, {"metadata": {f"{name}k{key}": key for key in range(size)}}) for name, size in sizes.items()}
        )
        assert opensearch.indices.get_mapping(index=index) == before
        chunks = opensearch.search(index=index, body={"query": {"term": {"tenant": shelf.tenant}}, "size": 20})
    assert max(len(hit["_source"]["facets"]) for hit in chunks["hits"]["hits"]) <= 500 + len(facets.FIELDS)
    assert found(shelf.client, {"d7k499": 499}) == {"d7"}
    assert found(shelf.client, Meta("largek1999") > 0) == {"large"}


@given(st.floats(allow_nan=False), st.floats(allow_nan=False))
def test_terms_sort_as_their_numbers_do(one, other):
    first, second = (facets.term("f", facets.scalar(number)) for number in (one, other))
    assert (first < second, first == second) == (one < other, one == other)


@pytest.mark.parametrize("spelling", ["2026/3/1", "2026.03.01", "2026年3月1日", " 2026-3-1 "])
def test_a_date_reads_the_same_in_any_spelling_that_starts_with_the_year(spelling):
    assert facets.period(spelling) == facets.period("2026-03-01") is not None
