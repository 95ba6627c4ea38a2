"""`pressmark mcp`, driven by the SDK's own client over a real pipe."""

import asyncio
import sys

from mcp import Client, StdioServerParameters

POLICY = "# Refund policy\n\n## Review\n\nRefunds above 3000 yuan need a manual review.\n"


def session(steps, *arguments, **env):
    async def run():
        command = ["-m", "pressmark_server", "mcp", *map(str, arguments)]
        async with Client(StdioServerParameters(command=sys.executable, args=command, env=env)) as assistant:
            await steps(assistant)

    asyncio.run(run())


async def answer(assistant, tool, **arguments):
    result = await assistant.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refusal(assistant, tool, **arguments):
    result = await assistant.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


def test_a_client_gets_hits_that_its_token_may_read_and_can_check_them(server, tenant, client):
    labels = {"filename": "refunds.md", "metadata": {"region": "north"}}
    client.wait(client.ingest("secret", b"Managers review refunds above 9000.", filename="s.md", allow=["managers"]))
    client.wait(client.ingest("refunds", POLICY.encode(), allow=["support"], **labels))

    async def steps(assistant):
        names = [tool.name for tool in (await assistant.list_tools()).tools]
        assert names == ["search", "open_citation", "ingestion_status"]
        (hit,) = (await answer(assistant, "search", query="Which refunds are reviewed?"))["hits"]
        assert hit["text"] == "Refunds above 3000 yuan need a manual review."
        assert (hit["title"], hit["section"], hit["place"]) == ("Refund policy", "Review", "line 5")
        assert not (await answer(assistant, "search", query="refunds", metadata={"region": "south"}))["hits"]
        (whole,) = (await answer(assistant, "search", query="refunds", whole_sections=True))["hits"]
        assert whole["text"] == hit["text"]

        opened = await answer(assistant, "open_citation", citation=hit["citation"])
        assert (opened["status"], opened["hit"]["text"]) == ("current", hit["text"])
        client.delete("refunds")
        opened = await answer(assistant, "open_citation", citation=hit["citation"])
        assert opened["status"] == "withdrawn" and "hit" not in opened

        assert "query is empty" in await refusal(assistant, "search", query=" ")
        assert "role" in await refusal(assistant, "ingestion_status", document_id="secret")

    token = server.folder.token(tenant, ["support"], ["reader"])
    session(steps, PRESSMARK_TARGET=server.target, PRESSMARK_TOKEN=token)


def test_the_local_server_says_why_an_upload_has_not_taken_effect(server, tenant, client):
    client.wait(client.ingest("refunds", POLICY.encode(), filename="r.md", allow=["support"]))
    held = client.wait(client.ingest("refunds", b"# DRAFT\n\nNo refunds.", filename="r.md", allow=["support"]))

    async def steps(assistant):
        assert (await answer(assistant, "search", query="refunds"))["hits"][0]["document_id"] == "refunds"
        status = await answer(assistant, "ingestion_status", document_id="refunds")
        assert (status["state"], status["revision"], status["published_revision"]) == ("needs review", 2, 1)
        assert "draft" in status["findings"][0] and status["next_action"]
        assert (await answer(assistant, "ingestion_status", job_id=held.id))["state"] == "needs review"
        assert (await answer(assistant, "ingestion_status"))["jobs"][0]["job_id"] == held.id
        assert "not found" in await refusal(assistant, "ingestion_status", batch_id="nothing")

    session(steps, "--data", server.folder.path, "--tenant", tenant, "--group", "support")


def test_with_no_server_a_call_says_how_to_start_one(tmp_path):
    async def steps(assistant):
        assert "pressmark up" in await refusal(assistant, "search", query="refunds")

    session(steps, "--data", tmp_path)
