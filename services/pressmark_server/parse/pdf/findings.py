"""What the owner of a PDF or scan is told about its pages."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from pressmark.v1.content_pb2 import Block, Box, Finding, Location
from pressmark_server.parse.ocr.concerns import Stake
from pressmark_server.parse.pdf.furniture import printed_number
from pressmark_server.parse.pdf.results import PageResult, Spot
from pressmark_server.parse.pdf.triage import Fault

RESCAN = "Scan it again, flat and in focus, at 200 dots an inch or more."
# A title slide alone has more than this, so several pages that average less have lost their text.
MIN_CHARACTERS_A_PAGE, MIN_PAGES = 8, 3


def of_pages(results: list[PageResult]) -> Iterator[Finding]:
    yield from _lost_pages(results)
    for result in results:
        if result.reading and not (result.reading.lines or result.fault):
            yield Finding(
                kind="page_without_text",
                message=f"Page {result.number} is a picture in which no text was found.",
                next_action="Check that it is blank, or a photograph.",
                location=Location(page=result.number),
            )
        yield from (_of_spot(spot, result.number) for spot in (result.reading.spots if result.reading else ()))
    yield from _misplaced_pages(results)


def of_thin_text(blocks: list[Block], page_count: int) -> Iterator[Finding]:
    characters = sum(len(block.text) for block in blocks)
    if page_count >= MIN_PAGES and characters < MIN_CHARACTERS_A_PAGE * page_count:
        yield Finding(
            kind="little_text",
            holds=True,
            message=f"{page_count:,} pages gave only {characters:,} characters.",
            next_action="Check that the pages have no more text than that. If they do, export the file again.",
        )


def _lost_pages(results: list[PageResult]) -> Iterator[Finding]:
    for fault, run in groupby(results, key=lambda result: result.fault):
        if fault:
            pages = [result.number for result in run]
            which = f"Page {pages[0]} was" if len(pages) == 1 else f"Pages {pages[0]} to {pages[-1]} were"
            yield Finding(
                kind=f"{fault.name.lower()}_page",
                holds=True,
                message=f"{which} not read{'' if fault == Fault.SCANNED else ' in full'}: {fault.value}.",
                next_action=RESCAN if fault == Fault.SCANNED else "Export the file again, with its fonts.",
                location=Location(page=pages[0]),
            )


def _of_spot(spot: Spot, page: int) -> Finding:
    if isinstance(spot.concern, Stake):
        kind, message = "doubtful", f"On page {page}, {spot.concern.value} may have been misread."
    else:
        kind, message = "scan", f"Page {page} {spot.concern.value}."
    return Finding(
        kind=f"{kind}_{spot.concern.name.lower()}",
        holds=spot.is_grave,
        message=message,
        next_action=f"Compare this place with the original. If it was misread: {RESCAN.lower()}",
        location=Location(page=page, box=Box(**spot.box._asdict())),
    )


def _misplaced_pages(results: list[PageResult]) -> Iterator[Finding]:
    """Sheets get shuffled or stick together in a scanner. A page with no number may or may not count."""
    scans = [(result.number, printed_number(result.layout)) for result in results if result.reading and result.layout]
    for (before, earlier), (page, printed) in pairwise((page, printed) for page, printed in scans if printed):
        starts_anew = printed <= page - before and earlier >= printed and not (earlier == 2 == page)
        if not (0 < printed - earlier <= page - before or starts_anew):
            yield Finding(
                kind="page_order",
                holds=True,
                message=f"The number printed on page {page} does not follow from that on page {before}.",
                next_action="Check that no page is missing, repeated or out of place.",
                location=Location(page=page),
            )
