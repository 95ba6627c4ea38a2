"""Files going in: one, a huge one, many, and one of each format."""

import random
import time
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

from large_files import word_file
from peering.timing import seconds
from question_sets import ingest

from interfacing.stage import Stage, few_for, show, show_changes
from pressmark import Client, ingest_request

FILES_OF_A_FORMAT = 10
# The most that the Parse call takes.
PARSE_BYTES = 16_000_000


def one_file(stage: Stage) -> None:
    person = stage.person("one")
    for place, way in enumerate(person.ways):
        paths = [stage.scratch / f"note-{place}-{number}.md" for number in range(stage.scaled(20))]
        for path in paths:
            path.write_text(f"# {path.stem}\n\nThe parcels of {path.stem} leave on the next working day.\n")
        changes = [person.change(way.upload, path) for path in few_for(way, paths)]
        show_changes("One small file, until searchable", way, changes)


def huge_file(stage: Stage) -> None:
    """Two pages of Word, with random bytes in the place of a film. Each way has its own tenant, to share nothing."""
    path, megabytes = stage.scratch / "huge.docx", stage.scaled(200)
    path.write_bytes(word_file(2))
    with ZipFile(path, "a") as package:
        package.writestr("word/media/film.bin", random.Random(0).randbytes(megabytes * 10**6))
    for place in range(4):
        person = stage.person(f"huge-{place}")
        way = person.ways[place]
        show_changes(f"{megabytes} MB, until searchable", way, [person.change(way.upload, path)])


def many_files(stage: Stage) -> None:
    person, folder, count = stage.with_many
    show("The same again, unchanged", [seconds(person.command_line.upload, folder)])
    paths = sorted(folder.rglob("*.md"))[: max(1, count // 10)]
    client = stage.person("fewer").client
    took = seconds(lambda: ingest(client, [ingest_request(path.name, path, allow="everyone") for path in paths]))
    show(f"{len(paths):,} small files, Python", [took])


def parsers(stage: Stage) -> None:
    """Through the Parse call, which also cuts the chunks. One file is sent beforehand, to load the libraries."""
    if not stage.files:
        print("Left out: name a folder with --files.")
        return
    client, formats = stage.person("parsers").client, defaultdict(list)
    for path in sorted(stage.files.rglob("*.*")):
        if path.is_file() and path.stat().st_size <= PARSE_BYTES:
            formats[path.suffix.lower()].append(path)
    for suffix, paths in sorted(formats.items()):
        sample = random.Random(0).sample(paths, min(len(paths), stage.scaled(FILES_OF_A_FORMAT)))
        client.parse(sample[0])
        with stage.costs.cpu() as cpu:
            read = [each for path in sample if (each := _parse(client, path))]
        if not read:
            print(f"{suffix}: all {len(sample)} were refused")
            continue
        times, chunks = zip(*read, strict=True)
        cost = (
            f"{(cpu['worker'] + cpu['parsers']) / sum(chunks) * 1000:.1f} ms of CPU for each of {sum(chunks):,} chunks"
        )
        show(f"Parse {suffix}", times, f"({len(sample) - len(read)} refused; {cost})")


def _parse(client: Client, path: Path) -> tuple[float, int] | None:
    """The seconds and the chunks, unless the file is refused."""
    started = time.perf_counter()
    answer = client.parse(path)
    took = time.perf_counter() - started
    return (took, len(answer.chunks)) if answer.chunks else None
