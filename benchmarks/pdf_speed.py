"""Print the CPU time for a page of the PDFs in each folder, and how time and memory grow with a file's length.

python benchmarks/pdf_speed.py [PDF_DIR]... [--repeat FILE]
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path

import pypdfium2

from pressmark_server.parse.pdf import reader
from pressmark_server.parse.pipeline import parse_file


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


def time_and_memory(content):
    start = time.process_time()
    reader.read(content)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--repeat", type=Path, help="a PDF whose pages are repeated to 100 and to 1,000")
    args = parser.parse_args()
    for pages in (100, 1000) if args.repeat else ():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            spent, megabytes = fresh.submit(time_and_memory, repeated(args.repeat, pages)).result()
        print(f"{pages} pages: {spent:.1f} s, {megabytes:.0f} MB at most")
    for folder in args.folders:
        time_folder(folder)


if __name__ == "__main__":
    main()
