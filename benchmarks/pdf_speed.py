"""Print the CPU time for a page of the PDFs in each folder, and how time and memory grow with a file's length.

python benchmarks/pdf_speed.py [PDF_DIR]... [--repeat FILE]
"""

import argparse
import asyncio
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import psutil
import pypdfium2

from pressmark_server.parse.pipeline import parse_file
from pressmark_server.parse.pool import ParserPool
from pressmark_server.settings import Settings

SCAN = Path(__file__).parent.parent / "tests/data/pdf-one-scanned-page.pdf"


def seconds(content):
    start = time.process_time()
    parse_file("a.pdf", content)
    return time.process_time() - start


def time_folder(folder):
    contents = [path.read_bytes() for path in sorted(folder.glob("*.pdf"))]
    timings = [(seconds(content), len(pypdfium2.PdfDocument(content))) for content in contents]
    total, pages = map(sum, zip(*timings, strict=True))
    worst = max(spent / count for spent, count in timings)
    print(f"{folder.name}: {pages} pages, {1000 * total / pages:.0f} ms each, {1000 * worst:.0f} ms in the worst file")


def repeated(path, pages):
    source, long = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument.new()
    while len(long) < pages:
        long.import_pages(source, list(range(min(len(source), pages - len(long)))))
    long.save(saved := BytesIO())
    return saved.getvalue()


async def time_and_memory(pool, content):
    """By the clock, and the most that all the parser processes held together."""
    start, megabytes = time.perf_counter(), 0
    parsing = asyncio.ensure_future(pool.parse("a.pdf", content))
    while not (await asyncio.wait([parsing], timeout=0.1))[0]:
        with suppress(psutil.Error):
            megabytes = max(megabytes, sum(child.memory_info().rss for child in psutil.Process().children()) / 2**20)
    assert parsing.result().document.blocks
    return time.perf_counter() - start, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--repeat", type=Path, help="a PDF whose pages are repeated to 100 and to 1,000")
    args = parser.parse_args()
    if args.repeat:
        with ParserPool(Settings()) as pool:
            asyncio.run(pool.parse("a.pdf", SCAN.read_bytes()))
            for pages in (100, 1000):
                spent, megabytes = asyncio.run(time_and_memory(pool, repeated(args.repeat, pages)))
                print(f"{pages} pages: {spent:.1f} s, {megabytes:.0f} MB at most")
    # A parser process loads the OCR models once.
    seconds(SCAN.read_bytes())
    for folder in args.folders:
        time_folder(folder)


if __name__ == "__main__":
    main()
