"""Time a scanned A4 page, here and in stock RapidOCR on onnxruntime, turn about.

    python benchmarks/scan_speed.py --chinese FONT --english FONT --stock PYTHON

PYTHON is that of a separate environment, with `pip install rapidocr onnxruntime`.
"""

import argparse
import os
import random
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pypdfium2
from scan_pages import Wear, policy, printed, scanned

from pressmark_server.parse.pipeline import parse_file

STOCK = """
import sys, time
from rapidocr import RapidOCR
engine = RapidOCR()
for path in sys.stdin:
    wall, cpu = time.perf_counter(), time.process_time()
    engine(path.strip())
    print(time.perf_counter() - wall, time.process_time() - cpu, flush=True)
"""
# About thirty lines.
CLAUSES = {"zh": 24, "en": 22}


def ours(content):
    wall, cpu = time.perf_counter(), time.process_time()
    parse_file("scan.pdf", content)
    return time.perf_counter() - wall, time.process_time() - cpu


def theirs(stock, content, folder):
    """It is given the page as a picture, so its time has no rendering, layout or judging."""
    pypdfium2.PdfDocument(content)[0].render(200 / 72).to_pil().save(path := Path(folder, "page.bmp"))
    print(path, file=stock.stdin, flush=True)
    return tuple(map(float, stock.stdout.readline().split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chinese", required=True, metavar="FONT")
    parser.add_argument("--english", required=True, metavar="FONT")
    parser.add_argument("--stock", required=True, metavar="PYTHON")
    parser.add_argument("--pages", type=int, default=4, help="of each language, after one to warm up")
    args = parser.parse_args()
    rng, pipes = random.Random(0), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    with subprocess.Popen([args.stock, "-c", STOCK], env=environment, **pipes) as stock, TemporaryDirectory() as folder:
        for language, font in (("zh", args.chinese), ("en", args.english)):
            texts = [policy(rng, "held-out", language, CLAUSES[language]) for _ in range(args.pages + 1)]
            scans = [scanned(printed(text, font, 12), Wear(skew=1), rng) for text in texts]
            times = [(*ours(scan), *theirs(stock, scan, folder)) for scan in scans][1:]
            wall, cpu, stock_wall, stock_cpu = map(median, zip(*times, strict=True))
            print(f"{language}: {wall:.2f} s against {stock_wall:.2f} s; CPU {cpu:.2f} s against {stock_cpu:.2f} s")


if __name__ == "__main__":
    main()
