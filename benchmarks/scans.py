"""Count how many scans are held, of those that were read wrong and of those that were read right.

python benchmarks/scans.py --chinese FONT... --english FONT... [--texts tuning|held-out] [--seed N] [--pages N]
"""

import argparse
import re
import unicodedata
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from scan_pages import CLAUSES, trial

from pressmark.v1.content_pb2 import Verdict
from pressmark_server.parse.pipeline import parse_file

NUMBER = re.compile(r"\d+(?:\.\d+)?%?")
NEGATION = re.compile(r"[不未无非勿禁没]|(?i:\b(?:no|not|cannot|never|without|unless|neither|nor|none|nobody)\b)")


def facts(text):
    text = re.sub(r"(?<=\d), ?(?=\d{3})", "", unicodedata.normalize("NFKC", text))
    return Counter(NUMBER.findall(text)), Counter(word.lower() for word in NEGATION.findall(text))


def is_misread(truth, text):
    """Whether any number is wrong, lost or made up, or any negation is lost."""
    (numbers, negations), (read_numbers, read_negations) = facts(truth), facts(text)
    return numbers != read_numbers or bool(negations - read_negations)


def outcome(args, number):
    paragraphs, wear, content = trial(args.seed, number, args.texts, {"zh": args.chinese, "en": args.english})
    response = parse_file("scan.pdf", content)
    misread = is_misread("\n".join(paragraphs), "\n".join(block.text for block in response.document.blocks))
    kind = f"{'degraded' if wear.blur else 'clean'}, read {'wrong' if misread else 'right'}"
    return kind, response.verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chinese", nargs="+", required=True, metavar="FONT")
    parser.add_argument("--english", nargs="+", required=True, metavar="FONT")
    parser.add_argument("--texts", choices=CLAUSES, default="held-out")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--pages", type=int, default=200)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        counts = Counter(pool.map(partial(outcome, args), range(args.pages)))
    for kind in sorted({kind for kind, _ in counts}):
        published, held, refused = (
            counts[kind, verdict]
            for verdict in (Verdict.VERDICT_PUBLISH, Verdict.VERDICT_REVIEW, Verdict.VERDICT_REJECT)
        )
        print(f"{kind}: {published + held + refused} pages, {published} published, {held} held, {refused} refused")


if __name__ == "__main__":
    main()
