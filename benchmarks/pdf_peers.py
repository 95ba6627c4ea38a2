"""Write another parser's Markdown for each PDF in a folder, and print its CPU time for a page.

    python benchmarks/pdf_peers.py PEER PDF_DIR OUTPUT_DIR

Install the peer (pdf-inspector, edgeparse, liteparse or camelot-py) yourself: none is a dependency.
"""

import sys
import time
from importlib import import_module
from pathlib import Path

import pypdfium2


def pdf_inspector(path):
    return import_module("pdf_inspector").process_pdf(path).markdown or ""


def edgeparse(path):
    return import_module("edgeparse").convert(path, format="markdown")


def liteparse(path):
    parser = import_module("liteparse").LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)
    return parser.parse(path).text


def camelot(path):
    tables = import_module("camelot").read_pdf(path, pages="all", flavor="auto")
    return "\n\n".join(table.df.to_html(header=False, index=False).replace("\\n", " ") for table in tables)


PEERS = {"pdf-inspector": pdf_inspector, "edgeparse": edgeparse, "liteparse": liteparse, "camelot": camelot}


def main(peer, source, output):
    output.mkdir(parents=True, exist_ok=True)
    pages, start = 0, time.process_time()
    for path in sorted(source.glob("*.pdf")):
        pages += len(pypdfium2.PdfDocument(path))
        try:
            (output / f"{path.stem}.md").write_text(PEERS[peer](str(path)), encoding="utf-8")
        except RuntimeError as error:
            print(f"{path.name}: {error}")
    print(f"{peer}: {pages} pages, {1000 * (time.process_time() - start) / pages:.0f} ms of CPU each")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
