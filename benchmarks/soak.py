"""Loads two APIs and three workers while processes are killed and stalled, then checks the recorded history.

    python benchmarks/soak.py [--long] [--nodes 3] [--seed N] [--keep DIR]

Exits with status 1 on any violation. docs/soak.md has the method and the results.
"""

import argparse
import asyncio
import pickle
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from soaking.audit import audit, logged_faults
from soaking.callers import Callers, Size
from soaking.checker import Kind, Violation, check
from soaking.faults import LEASE_SECONDS, Faults, opensearch
from soaking.roles import Deployment

from pressmark_server.local.node import OpenSearchNode


class Plan(NamedTuple):
    size: Size
    faults: dict[str, int]
    rebuilds: int
    shards: int
    sweep_seconds: int


LONG = Plan(
    Size(tenants=150, writes=20_000, searches=80_000),
    faults={
        "SIGKILL worker": 22,
        "SIGSTOP worker": 39,
        "SIGKILL api": 10,
        "SIGSTOP api": 18,
        "SIGKILL parse": 4,
        "SIGSTOP parse": 4,
        "SIGKILL opensearch": 2,
        "SIGTERM opensearch": 1,
    },
    rebuilds=2,
    shards=2,
    sweep_seconds=60,
)
SHORT = Plan(
    Size(tenants=20, writes=300, searches=1200),
    faults=dict.fromkeys(LONG.faults, 1),
    rebuilds=1,
    shards=3,
    sweep_seconds=20,
)

# Time for the longest back-off (30 s), then for a sweep and the tidying that it asks for, twice over.
SETTLE_SECONDS = 180
LOOK_SECONDS = 3
PASSING = {Kind.RESTLESS, Kind.CHUNK_LEFT, Kind.BLOB_LEFT, Kind.MARKER_LEFT}
# A soak in which no call succeeds for this long has found a hang.
STUCK_SECONDS = 300
SHOWN_VIOLATIONS = 20

_started = time.monotonic()


def say(news: object) -> None:
    print(f"{time.monotonic() - _started:6.0f} s  {news}", flush=True)


async def reach(callers: Callers, progress: float) -> None:
    while (before := callers.progress) < progress:
        async with asyncio.timeout(STUCK_SECONDS):
            while callers.progress == before:
                await asyncio.sleep(0.1)


async def pace(callers: Callers, events: Iterator[tuple[float, str]], act: Callable[[str], Awaitable[None]]) -> None:
    """Starts each event when the load has come that far, so that a slower machine gets the same mix."""
    for progress, event in events:
        await reach(callers, progress)
        say(f"{callers.progress:4.0%}  {event}")
        await act(event)


def spread(events: list[str]) -> Iterator[tuple[float, str]]:
    return iter([((place + 1) / (len(events) + 1), event) for place, event in enumerate(events)])


async def soak(plan: Plan, seed: int, home: Path, deployment: Deployment, nodes: dict[str, OpenSearchNode]) -> bool:
    order = list(Counter(plan.faults).elements())
    random.Random(seed).shuffle(order)
    faults, schedule = Faults(deployment, nodes, seed), spread(order)
    async with aclosing(Callers(deployment, plan.size, seed)) as callers:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(callers.run(writers=64, readers_per_api=3))
            lanes = [tasks.create_task(pace(callers, schedule, faults.inflict)) for _ in range(2)]
            await pace(callers, spread(["rebuild"] * plan.rebuilds), lambda _: callers.rebuild())
            await asyncio.wait(lanes)
            # The last fault, too, is followed by some load.
            await reach(callers, max(1, callers.progress + 50 / plan.size.writes))
            callers.stop()
        say("the load has ended")
        violations = await settle(callers, deployment, nodes)
    (home / "history.pickle").write_bytes(pickle.dumps(callers.history))
    states = Counter(f"jobs {job.state.lower()}" for job in callers.history.jobs)
    for counts in (callers.counts, states, faults.counts, Counter(violation.kind for violation in violations)):
        for name, count in sorted(counts.items()):
            print(f"{count:8}  {name}")
    for violation in violations[:SHOWN_VIOLATIONS]:
        print(f"{violation.kind}: {violation.detail}")
    say(f"seed {seed}: {faults.counts.total()} faults, {len(violations)} violations")
    return not violations


async def settle(callers: Callers, deployment: Deployment, nodes: dict[str, OpenSearchNode]) -> list[Violation]:
    """Gives the workers time to finish and to sweep, with no help, and then judges."""
    history, deadline = callers.history, time.monotonic() + SETTLE_SECONDS
    logs = [*deployment.log_folder.iterdir(), *(node.log_path for node in nodes.values())]
    look = partial(asyncio.to_thread, audit, deployment, list(nodes), logs)
    while (await look()).busy and time.monotonic() < deadline:
        await asyncio.sleep(LOOK_SECONDS)
    await callers.list_jobs()
    await callers.read_everything()
    history.errors += logged_faults(deployment)
    while True:
        history.remains = await look()
        violations = check(history)
        if PASSING.isdisjoint(violation.kind for violation in violations) or time.monotonic() > deadline:
            return violations
        await asyncio.sleep(LOOK_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--long", action="store_true", help="20,000 writes, 80,000 searches and 100 faults")
    parser.add_argument("--nodes", type=int, choices=(1, 3), default=1, help="how many OpenSearch nodes")
    parser.add_argument("--seed", type=int, default=1, help="fixes the order of the faults, but not their timing")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the data, logs and history")
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} already exists")
    plan = LONG if arguments.long else SHORT
    with nullcontext(arguments.keep) if arguments.keep else tempfile.TemporaryDirectory(prefix="soak-") as folder:
        home = Path(folder).resolve()
        with opensearch(home, arguments.nodes) as nodes:
            env = {
                "PRESSMARK_OPENSEARCH_URL": ",".join(nodes),
                "PRESSMARK_KEPT_REVISIONS": "1",
                "PRESSMARK_SHARDS": str(plan.shards),
                "PRESSMARK_LEASE_SECONDS": str(LEASE_SECONDS),
                "PRESSMARK_SWEEP_SECONDS": str(plan.sweep_seconds),
            }
            with Deployment(home, env, apis=2, workers=3) as deployment:
                say("serving")
                clean = asyncio.run(soak(plan, arguments.seed, home, deployment, nodes))
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
