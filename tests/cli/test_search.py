"""The options of `pressmark search`, and `explain` and `searched`."""

import json

import pytest


@pytest.fixture
def documents(client):
    labels = {"a": {"category": "refund", "price": 3, "on": True}, "b": {"category": "退货", "price": "3"}, "c": {}}
    text = b"# Rules\n\nRefunds need a review.\n\n# More\n\nParcels go by sea."
    for job in [client.ingest(name, text, filename="f.md", allow="support", metadata=labels[name]) for name in labels]:
        client.wait(job)


def test_filters_are_written_as_comparisons(local, documents):
    for arguments, expected in [
        (["--where", "category=refund"], "a"),
        (["--where", " category = refund | 退货 "], "ab"),
        (["--where", "price=3"], "ab"),
        (["--where", "price!=3"], "c"),
        (["--where", "price>=2.5", "--where", "on=TRUE"], "a"),
        (["--where", "category=*", "--field", "document_id!=a"], "b"),
        (["--field", "effective_time>2020/1/1", "--field", "quality_score=1", "--field", "format=Markdown"], "abc"),
        (["--filter", '{"condition": {"field": "metadata.price", "equals": "3"}}'], "b"),
    ]:
        answer = json.loads(local("search", "review", "--group", "support", "--json", "-k", 9, *arguments).stdout)
        assert {hit["document_id"] for hit in answer["hits"]} == set(expected), arguments


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--where", "price=>3"], "NAME>=VALUE"),
        (["--where", "category:refund"], "NAME=VALUE"),
        (["--filter", "{"], "JSON"),
        (["--field", "colour=red"], "not a field"),
    ],
)
def test_a_bad_filter_names_its_cause(local, arguments, cause):
    result = local("search", "review", *arguments)
    assert result.exit_code
    assert cause in result.output


def test_a_search_is_shaped_then_explained_and_looked_up(local, documents):
    asked = ["review", "--group", "support", "--mode", "keyword", "--where", "category=refund"]
    shown = local("search", *asked, "--expand", "neighbors", "--highlight").stdout
    assert "   Refunds need a review.\n\n   More\n\n   Parcels go by sea.\n" in shown
    assert "holds only 0 of 1" in local("search", *asked, "--token-budget", 1).stdout

    assert local("explain", "a", *asked).stdout.startswith("Returned. It is hit number 1.\nScore ")
    assert local("explain", "b", *asked).stdout.startswith("Filtered out. It does not pass the filter on metadata.c")
    assert json.loads(local("explain", "a", "review", "--json").stdout)["fate"] == "FATE_DENIED"

    answer = json.loads(local("search", *asked, "--json").stdout)
    assert f"1. a · revision 1 · job {answer['hits'][0]['trace_id']}" in local("searched", answer["search_id"]).stdout
