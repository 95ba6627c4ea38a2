"""Time and memory to parse and chunk a 100,000-row sheet and a 1,000-page Word file, and a tenth of each.

    python benchmarks/large_files.py

The files are made up here. Each is read in a fresh process, whose peak memory includes Python and the tokenizer.
Exits with 1 if a file takes more than 60 s or 2 GB.
"""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from datetime import date, timedelta
from io import BytesIO
from multiprocessing import get_context

MAX_SECONDS, MAX_MB = 60, 2048
WORDS = ["parcel", "refund", "courier", "invoice", "within", "days", "review", "order", "the", "of", "is", "must"]
CLAUSES = ["收货后七日内可以申请退货", "运费由买方承担", "超过三千元的退款需要人工审核", "发票应当随货寄出"]


def sheet(rows):
    """Ten columns: codes, Chinese and English text, dates, amounts and percentages, under a title and a unit line."""
    import xlsxwriter

    chance = random.Random(1)
    with xlsxwriter.Workbook(saved := BytesIO(), {"in_memory": True}) as book:
        page = book.add_worksheet("Orders")
        for column, code in {3: "yyyy-mm-dd", 5: '"¥"#,##0.00', 6: "0.0%"}.items():
            page.set_column(column, column, 12, book.add_format({"num_format": code}))
        page.write_column(0, 0, ["Orders of 2026", "单位：元"])
        page.write_row(2, 0, ["Order", "Depot", "Item", "Date", "Units", "Price", "Duty", "Weight", "State", "Remark"])
        for row in range(rows):
            day = date(2026, 1, 1) + timedelta(chance.randrange(365))
            labels = [f"SO-{row:07}", chance.choice(["华东仓", "华南仓", "North"]), " ".join(chance.sample(WORDS, 2))]
            numbers = [chance.randrange(500), chance.uniform(1, 9999), chance.random(), chance.randrange(9999) / 100]
            page.write_row(row + 3, 0, [*labels, day, *numbers, chance.choice(WORDS), chance.choice(CLAUSES)])
    return saved.getvalue()


def word_file(pages):
    """On each page a heading, 21 sentences in Chinese and English, three of them a list, and a table of five rows."""
    import docx

    chance = random.Random(1)

    def sentence():
        english = " ".join(chance.choices(WORDS, k=20)).capitalize() + ". "
        return chance.choice([english, "，".join(chance.choices(CLAUSES, k=4)) + f"{chance.randrange(999)}。"])

    document = docx.Document()
    document.add_heading("heading", 1)
    for _ in range(6):
        paragraph = document.add_paragraph("sentence")
        paragraph.add_run("sentence").bold = True
        paragraph.add_run("sentence")
    for _ in range(3):
        document.add_paragraph("sentence", style="List Number")
    for index, cell in enumerate(document.add_table(5, 4)._cells):
        cell.text = "word" if index < 4 else "number"
    document.add_page_break()
    fillers = {
        "heading": lambda: " ".join(chance.sample(WORDS, 3)),
        "sentence": sentence,
        "word": lambda: chance.choice(WORDS),
        "number": lambda: str(chance.randrange(9999)),
    }
    *page, section = document.element.body
    for element in page * pages:
        section.addprevious(copy := deepcopy(element))
        for text in copy.iter("{*}t"):
            text.text = fillers[text.text]()
    for element in page:
        document.element.body.remove(element)
    document.save(saved := BytesIO())
    return saved.getvalue()


def measure(filename, content):
    from pressmark.v1.content_pb2 import Verdict
    from pressmark_server.chunk.chunker import Chunker
    from pressmark_server.models.tokenizer import Tokenizer
    from pressmark_server.parse.pipeline import parse_file
    from pressmark_server.settings import Settings
    from pressmark_server.settings.models import DEFAULT_MODEL

    chunker = Chunker(Tokenizer(DEFAULT_MODEL, Settings().cache_dir))
    start = time.perf_counter()
    response = parse_file(filename, content)
    parsed = time.perf_counter()
    chunks = chunker.chunk(response.document)
    end = time.perf_counter()
    if response.verdict != Verdict.VERDICT_PUBLISH:
        raise RuntimeError(str(response.document.findings))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return parsed - start, end - parsed, peak, len(chunks)


def in_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def main():
    within_limits = True
    print("| File | Parse | Chunk | Peak memory | Chunks |\n|---|---|---|---|---|")
    for filename, make, size, unit in [("a.xlsx", sheet, 100_000, "rows"), ("a.docx", word_file, 1000, "pages")]:
        for count in (size // 10, size):
            parse, chunk, peak, chunks = in_fresh_process(measure, filename, in_fresh_process(make, count))
            print(f"| {count:,} {unit} | {parse:.2f} s | {chunk:.2f} s | {peak:.0f} MB | {chunks:,} |", flush=True)
            within_limits &= parse + chunk <= MAX_SECONDS and peak <= MAX_MB
    return 0 if within_limits else 1


if __name__ == "__main__":
    sys.exit(main())
