import asyncio

from pressmark_server import right_of_way
from pressmark_server.right_of_way import gather_paced, paced, searching


def test_a_handful_passes_a_search_and_the_rest_waits_for_its_end(monkeypatch):
    monkeypatch.setattr(right_of_way, "_PATIENCE_SECONDS", 3600)
    monkeypatch.setattr(right_of_way, "_MOST_SECONDS", 3600)
    passed = []

    async def upload():
        async for item in paced(range(100)):
            passed.append(item)

    async def scenario():
        with searching():
            uploading = asyncio.create_task(upload())
            await asyncio.sleep(0.05)
            assert passed == [0, 1, 2, 3]
        await uploading

    asyncio.run(scenario())
    assert passed == list(range(100))


def test_endless_searches_starve_nothing():
    async def scenario():
        with searching():
            return await gather_paced(asyncio.sleep(0, number) for number in range(30))

    assert asyncio.run(scenario()) == list(range(30))
