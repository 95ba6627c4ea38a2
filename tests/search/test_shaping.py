"""Modes, the cap, the minimum relevance, reranking, highlights, and growing hits within a budget."""

import re
from itertools import pairwise
from types import SimpleNamespace

import pytest

from pressmark import ChunkProfile, Field, InvalidRequestError, ParseOptions, SearchMode
from pressmark.v1.search_service_pb2 import SearchRequest
from pressmark_server.access.identity import Identity
from pressmark_server.errors import ServiceError, unavailable
from pressmark_server.search.searcher import Searcher


def steps(name, count):
    return " ".join(f"Step {name}{number} is done by the clerk on duty." for number in range(count))


SMALL = ParseOptions(chunk_profile=ChunkProfile(max_tokens=48))
OVERLAPPING = ParseOptions(chunk_profile=ChunkProfile(max_tokens=80, overlap_percent=40))
GUIDE = f"# Guide\n\n## Intake\n\n{steps('a', 6)}\n\n## Packing\n\n{steps('b', 60)}\n\n## Dispatch\n\n{steps('c', 6)}"
ROWS = [f"| item{number} | {number * 7} |" for number in range(40)]
TABLE = "\n".join(["| Item | Fee |", "| --- | --- |", *ROWS])
CELLS = [
    [first, *(f"{mark}{column}" for column in range(16))] for first, mark in (("Name", "h"), ("Ann", "v"), ("Bo", "w"))
]
WIDE = "\n".join(f"| {' | '.join(row)} |" for row in (CELLS[0], ["---"] * 17, *CELLS[1:]))
WIDE_CSV = "\n".join(map(",".join, CELLS))


@pytest.fixture(scope="module")
def shelf(new_shelf):
    shelf = new_shelf()
    shelf.add(
        {
            "guide": (GUIDE, {"options": SMALL}),
            "overlap": (steps("d", 30), {"options": OVERLAPPING}),
            "overlap-copy": (steps("d", 30), {"options": OVERLAPPING}),
            "overlap-html": (f"<html><p>{steps('e', 30)}</p></html>", {"options": OVERLAPPING, "filename": "f.html"}),
            "wide": (WIDE, {"options": SMALL}),
            "wide-csv": (WIDE_CSV, {"options": SMALL, "filename": "f.csv"}),
            "faq": (f"Q: How is it done?\nA: {steps('f', 12)}", {"options": SMALL}),
            "table": (TABLE, {"options": SMALL}),
            "refunds": "# Refunds\n\n😀 Refunds above 3000 yuan are reviewed by a manager.",
            "chinese": "𠀀退款超过３０００元需要人工審核，税另计。",
            "secret": ("# Refunds\n\nRefunds above 3000 yuan earn the xyzzy bonus.", {"allow": "managers"}),
        }
    )
    return shelf


def only(document_id):
    return Field("document_id") == document_id


def test_each_mode_uses_only_its_own_query(shelf):
    hybrid, keyword, vector = (shelf.client.search("manager", mode=mode) for mode in (None, "keyword", "vector"))
    assert (hybrid.mode, keyword.mode) == (SearchMode.SEARCH_MODE_HYBRID, SearchMode.SEARCH_MODE_KEYWORD)
    assert hybrid.hits[0].keyword_score > 0 < hybrid.hits[0].vector_score
    assert [(hit.document_id, hit.vector_score) for hit in keyword.hits] == [("refunds", 0)]
    assert [hit.keyword_score for hit in vector.hits] == [0] * 10


def test_by_default_hits_are_citable_chunks_and_nothing_more(shelf):
    response = shelf.client.search("clerk on duty", 7)
    assert (len(response.hits), response.warnings, response.reranked) == (7, [], False)
    assert not any(hit.HasField("passage") or hit.highlights for hit in response.hits)
    assert shelf.client.get_chunk(response.hits[0].chunk.id).hit.chunk == response.hits[0].chunk


@pytest.mark.parametrize("mode", ["hybrid", "keyword", "vector"])
@pytest.mark.parametrize(
    "query",
    ["the of and", "的 了", "?!…—", '"a" AND (b* OR text:/[', "\0", "退款" * 1365, "x" * 8192, "\u200b"],
    ids=len,
)
def test_any_query_gets_an_answer(shelf, query, mode):
    response = shelf.client.search(query, 3, mode=mode, highlight=True)
    assert not response.partial
    assert len(response.hits) == 3 or mode == "keyword"


@pytest.mark.parametrize(
    "more",
    [
        "".join(map(chr, range(0x1F400, 0x1F4FC))) * 8,
        "".join(map(chr, range(0x2F00, 0x2FD6))) * 8,
        " ".join(f"S-{number}" for number in range(2000)),
        "".join(map(chr, range(0x4E00, 0x6200))),
    ],
    ids=["emoji", "radicals", "codes", "characters"],
)
def test_a_query_of_more_words_than_opensearch_takes_is_read_in_part(shelf, more):
    where = {f"key{number}": None for number in range(31)}
    hits = shelf.client.search(f"manager {more} end", 50, mode="keyword", where=where, highlight=True).hits
    assert "refunds" in [hit.document_id for hit in hits]


@pytest.mark.parametrize(
    ("query", "options", "cause"),
    [
        ("\u3000", {}, "empty"),
        ("x" * 16385, {}, "query"),
        ("x", {"top_k": 101, "rerank": True}, "at most 100"),
        ("x", {"min_relevance": 1.5}, "min_relevance"),
        ("x", {"min_relevance": float("nan")}, "min_relevance"),
        ("x", {"token_budget": 64_001}, "token_budget"),
        ("x", {"mode": "fuzzy"}, "hybrid, keyword, vector"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(shelf, query, options, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        shelf.client.search(query, **options)


def test_the_cap_still_fills_top_k_when_documents_have_hundreds_of_matches(new_shelf):
    shelf, crowd = new_shelf(), "\n\n".join(f"# Refund review {number}\n\nRefund review." for number in range(220))
    others = {f"note{number}": f"Parcel {number} goes by sea, and gets no refund." for number in range(4)}
    shelf.add({"crowd": crowd, "crowd-copy": crowd, **others})
    for mode in ("hybrid", "keyword", "vector"):
        assert not others.keys() & {
            hit.document_id for hit in shelf.client.search("refund review", 200, mode=mode).hits
        }
        response = shelf.client.search("refund review", 7, max_per_document=2, mode=mode)
        names = [hit.document_id for hit in response.hits]
        assert sorted(names[:4]) == ["crowd", "crowd", "crowd-copy", "crowd-copy"]
        assert len(others.keys() & names[4:]) == 3
        assert not response.partial


def test_a_minimum_relevance_lets_a_question_with_no_answer_return_nothing(shelf):
    answered, unanswered = "Who reviews refunds above 3000 yuan?", "How far is Neptune from the Sun?"
    best, stray = (shelf.client.search(query).hits[0] for query in (answered, unanswered))
    assert 0 <= stray.relevance < best.relevance <= 1
    between = (stray.relevance + best.relevance) / 2
    assert not shelf.client.search(unanswered, min_relevance=between).hits
    kept = shelf.client.search(answered, min_relevance=between).hits
    assert kept[0].chunk == best.chunk
    assert all(hit.relevance >= between for hit in kept)
    assert shelf.client.search(answered, min_relevance=best.relevance).hits[0].chunk == best.chunk


def marked(text, spans):
    return [text[span.start : span.end] for span in spans]


@pytest.mark.parametrize(
    ("document_id", "query", "words"),
    [
        ("refunds", "😀😀 the REVIEW of a refund", ["😀", "Refunds", "reviewed"]),
        ("chinese", "人工审核 3000", ["３０００", "人工審核"]),
        ("chinese", "税", ["税"]),
        ("refunds", "parcel", []),
    ],
)
def test_highlights_are_code_points_of_the_words_that_the_index_matches(shelf, document_id, query, words):
    [hit] = shelf.client.search(query, where=only(document_id), highlight=True).hits
    assert marked(hit.chunk.text, hit.highlights) == words


def test_highlights_of_a_passage_point_into_the_passage(shelf):
    [hit] = shelf.client.search("b30", 1, mode="keyword", highlight=True, expand="section").hits
    assert marked(hit.passage.text, hit.passage.highlights) == marked(hit.chunk.text, hit.highlights) == ["b30"]


def test_a_hit_grows_by_its_two_neighbours(shelf):
    chunks = list(shelf.client.list_chunks("guide"))
    [hit] = shelf.client.search("b30", 1, mode="keyword", expand="neighbors").hits
    place = chunks.index(hit.chunk)
    assert hit.passage.chunk_ids == [chunk.id for chunk in chunks[place - 1 : place + 2]]
    assert hit.passage.text == "\n".join(chunk.text for chunk in chunks[place - 1 : place + 2])
    assert len(hit.passage.locations) == 3


def test_a_neighbour_from_another_section_comes_under_its_own_heading(shelf):
    [hit] = shelf.client.search("b0", 1, mode="keyword", expand="neighbors").hits
    assert hit.passage.heading_path == ["Guide", "Intake"]
    assert "a5 is done by the clerk on duty.\n\nPacking\n\nStep b0" in hit.passage.text


def test_hits_of_one_section_merge_into_that_section_and_stop_at_its_ends(shelf):
    [hit] = shelf.client.search("b3 b55", mode="keyword", expand="section").hits
    assert hit.passage.text.split() == steps("b", 60).split()
    assert hit.passage.heading_path == ["Guide", "Packing"]


@pytest.mark.parametrize(("document_id", "name"), [("overlap", "d"), ("overlap-html", "e")])
def test_overlapping_chunks_merge_with_no_text_repeated(shelf, document_id, name):
    chunks = list(shelf.client.list_chunks(document_id))
    assert all(after.text[:9] in before.text for before, after in pairwise(chunks))
    [hit] = shelf.client.search("clerk", 50, where=only(document_id), expand="merge").hits
    assert hit.passage.text == steps(name, 30)


def test_the_same_text_in_two_documents_never_merges(shelf):
    hits = shelf.client.search("d10 d11 d12 d13", mode="keyword", expand="section").hits
    assert sorted(hit.document_id for hit in hits) == ["overlap", "overlap-copy"]
    assert all(chunk_id.startswith(f"{hit.document_id}:") for hit in hits for chunk_id in hit.passage.chunk_ids)


def test_a_table_comes_back_whole_under_one_header(shelf):
    [hit] = shelf.client.search("item20", 1, mode="keyword", expand="section").hits
    assert len(hit.passage.chunk_ids) > 3
    assert hit.passage.text == TABLE


@pytest.mark.parametrize("document_id", ["wide", "wide-csv"])
def test_the_parts_of_a_wide_row_keep_their_own_headers(shelf, document_id):
    chunks = list(shelf.client.list_chunks(document_id))
    [hit] = shelf.client.search("Ann", where=only(document_id), expand="section").hits
    assert len(chunks) > 3
    assert all(chunk.text in hit.passage.text for chunk in chunks if "---" not in chunk.text)


def test_a_long_answer_comes_back_under_one_question(shelf):
    [hit] = shelf.client.search("f6", 1, mode="keyword", expand="section").hits
    assert hit.chunk.text.startswith("Q: How is it done?")
    assert hit.passage.text.split() == f"Q: How is it done? A: {steps('f', 12)}".split()


@pytest.mark.parametrize("budget", [150, 400, 900])
def test_one_budget_bounds_the_whole_answer_and_every_hit_comes_before_any_growth(shelf, budget):
    response = shelf.client.search("b10 b50 item20", 3, mode="keyword", expand="section", token_budget=budget)
    chunks = {chunk.id: chunk for name in ("guide", "table") for chunk in shelf.client.list_chunks(name)}
    used = [chunk_id for hit in response.hits for chunk_id in hit.passage.chunk_ids]
    spent = sum(hit.passage.token_count for hit in response.hits)
    assert budget - 48 < spent == sum(chunks[chunk_id].token_count for chunk_id in set(used)) <= budget
    words = re.findall(r"\b(?:b|item)\d+", " ".join(hit.passage.text for hit in response.hits))
    assert {"b10", "b50", "item20"} <= set(words)
    assert len(words) == len(set(words))


def test_hits_that_do_not_fit_the_budget_are_left_out_and_the_response_says_so(shelf):
    best = shelf.client.search("b10 b50 item20", 3, mode="keyword").hits[0]
    response = shelf.client.search("b10 b50 item20", 3, mode="keyword", token_budget=best.chunk.token_count)
    assert [hit.passage.text for hit in response.hits] == [best.chunk.text]
    assert response.warnings == ["The token budget holds only 1 of 3 hits."]


def test_reranking_reorders_and_keeps_the_cap(shelf):
    response = shelf.client.search("Who must look at a large refund?", 4, rerank=True, max_per_document=1)
    assert response.reranked
    assert response.hits[0].document_id in ("refunds", "chinese")
    assert len({hit.document_id for hit in response.hits}) == 4
    assert [hit.score for hit in response.hits] == sorted((hit.score for hit in response.hits), reverse=True)


class Down:
    async def get(self, model):
        raise unavailable("The model")

    async def reranker(self):
        raise unavailable("The model")


@pytest.fixture
def search_with(shelf, in_process):
    def search(models, *, trial=False, **request):
        async def work(stores):
            stores.embedders = models
            generation = (await stores.generations.now()).serving if trial else None
            caller = Identity("tester", shelf.tenant, frozenset(["support"]), frozenset(["reader"]))
            return await Searcher(stores).search(caller, SearchRequest(**request), generation)

        return in_process(work)

    return search


@pytest.mark.parametrize("mode", ["SEARCH_MODE_HYBRID", "SEARCH_MODE_VECTOR"])
def test_with_the_models_down_it_answers_by_keyword_and_says_so(search_with, mode):
    response = search_with(Down(), query="manager", mode=mode, rerank=True, expansion="EXPANSION_SECTION")
    assert [hit.document_id for hit in response.hits] == ["refunds"]
    assert (response.mode, response.reranked) == (SearchMode.SEARCH_MODE_KEYWORD, False)
    assert [warning.split()[1] for warning in response.warnings] == ["embedding", "reranking"]


def test_a_trial_of_a_generation_never_falls_back(search_with):
    with pytest.raises(ServiceError, match="unavailable"):
        search_with(Down(), trial=True, query="manager")


def test_the_reranker_reads_only_what_the_caller_may_and_can_lift_a_hit_from_below_top_k(search_with):
    read = []

    async def score(query, texts):
        read.extend(texts)
        return [float("退款" in text) for text in texts]

    async def reranker():
        return SimpleNamespace(score=score)

    request = {"query": "refunds 3000 yuan", "top_k": 1, "mode": "SEARCH_MODE_KEYWORD"}
    assert search_with(None, **request).hits[0].document_id == "refunds"
    assert search_with(SimpleNamespace(reranker=reranker), rerank=True, **request).hits[0].document_id == "chinese"
    assert "xyzzy" not in "".join(read)
