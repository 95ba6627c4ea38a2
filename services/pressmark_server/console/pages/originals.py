"""An original as a download, and as the pages, sheets or lines that are shown beside its parse result.

The parse service makes the pictures and reads the sheets. Nothing here is served under a type that an upload chose.
"""

import asyncio
from bisect import bisect_right
from collections import defaultdict
from collections.abc import AsyncIterable
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple
from urllib.parse import quote

import orjson
from aiohttp import web

from pressmark.v1.content_pb2 import Box, Image, ImageContent, SourceType
from pressmark.v1.document_service_pb2 import DownloadRequest, DownloadResponse, GetImageRequest
from pressmark.v1.review_service_pb2 import GetReviewRequest, ReviewItem
from pressmark_server.console.api import if_there
from pressmark_server.console.guards import INERT
from pressmark_server.console.marks import area_of, boxes_on, lines_of
from pressmark_server.console.visit import Visit, page
from pressmark_server.parse.identify import identify, split_name
from pressmark_server.parse.previews import LIKENESS_ID, MOST_LINES, PRINTED
from pressmark_server.parse.slices import LINE_END
from pressmark_server.parse.tables import cell_range

_TEXT_FORMATS = (
    SourceType.SOURCE_TYPE_MARKDOWN,
    SourceType.SOURCE_TYPE_TEXT,
    SourceType.SOURCE_TYPE_HTML,
    SourceType.SOURCE_TYPE_TICKET,
    SourceType.SOURCE_TYPE_RECORDS,
)
# A browser lays out this much in about a second.
_MOST_TEXT_BYTES, _MOST_PLACES = 2 * 2**20, 30_000

routes = web.RouteTableDef()


class Original(NamedTuple):
    pages: list[Image]
    sheets: list[Image]
    is_text: bool
    is_printed: bool
    is_mail: bool


def original_of(item: ReviewItem) -> Original:
    """Which of its forms can be shown."""
    images = [image for image in (*item.parsed.scanned_pages, *item.parsed.previews) if not image.location.attachment]
    return Original(
        pages=sorted((image for image in images if image.location.page), key=lambda image: image.location.page),
        sheets=[image for image in images if not image.location.page],
        is_text=item.parsed.source_type in _TEXT_FORMATS and item.revision.size_bytes <= _MOST_TEXT_BYTES,
        is_printed=item.parsed.source_type in PRINTED,
        is_mail=item.parsed.source_type == SourceType.SOURCE_TYPE_EMAIL,
    )


async def item_under_review(visit: Visit) -> ReviewItem:
    request = GetReviewRequest(document_id=visit.query.exact("id"), revision=visit.query.number("revision"))
    return await visit.api.review.GetReview(request)


@routes.get("/original")
@page
async def download(visit: Visit) -> web.StreamResponse:
    name = quote("".join(split_name(visit.query.text("name"))) or "original", safe="")
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
    }
    return web.Response(body=await _content(visit), headers=headers | INERT)


@routes.get("/original/page")
@page
async def page_picture(visit: Visit) -> web.Response:
    picture = await _image(visit)
    if picture.media_type != "image/png":
        raise web.HTTPNotFound
    return web.Response(body=picture.data, content_type="image/png", headers=INERT)


@routes.get("/original/sheet")
@page
async def sheet(visit: Visit) -> web.Response:
    item = await item_under_review(visit)
    sheets = original_of(item).sheets
    if (index := visit.query.number("sheet")) >= len(sheets):
        raise web.HTTPNotFound
    preview = orjson.loads((await _image(visit, sheets[index].id)).data)
    cells = {(row, column): text for row, column, text in preview["cells"]}
    rows, columns = (sorted({place[axis] for place in cells}) for axis in (0, 1))
    shown = rows[: _MOST_PLACES // (len(columns) or 1)]
    areas = [
        (number, area_of(finding.location.cell_range))
        for number, finding in enumerate(item.findings, 1)
        if finding.location.sheet == sheets[index].location.sheet
    ]

    def findings_at(row: int, column: int) -> list[int]:
        return [number for number, area in areas if row in area.rows and column in area.columns]

    return await visit.render_long(
        "review/sheet",
        letters=[cell_range(0, column, 0, column)[:-1] for column in columns],
        rows={
            row + 1: [(cells.get((row, column), ""), findings_at(row, column)) for column in columns] for row in shown
        },
        is_cut=preview["more"] or shown != rows,
    )


@routes.get("/original/lines")
@page
async def lines(visit: Visit) -> web.Response:
    item = await item_under_review(visit)
    if not original_of(item).is_text:
        raise web.HTTPNotFound
    suffix = split_name(item.revision.filename)[1].lower()
    _, text = await asyncio.to_thread(identify, suffix, await _content(visit))
    if not isinstance(text, str):
        raise web.HTTPNotFound
    ends = [end.end() for end in LINE_END.finditer(text)]
    marks = defaultdict(list)
    for number, finding in enumerate(item.findings, 1):
        at = finding.location
        if at.line:
            for line in range(at.line, max(at.line, bisect_right(ends, at.span.end - 1) + 1) + 1):
                marks[line].append(number)
    shown = LINE_END.split(text)[:MOST_LINES]
    return await visit.render_long("review/lines", lines=shown, marks=marks, is_cut=len(ends) >= MOST_LINES)


@routes.get("/original/likeness")
@page
async def likeness(visit: Visit) -> web.Response:
    item = await item_under_review(visit)
    if not (answer := await if_there(_image(visit, LIKENESS_ID))):
        return visit.render("review/not_shown", why="review.no_preview")
    shown = orjson.loads(answer.data)
    if shown.get("needs_libreoffice"):
        return visit.render("review/not_shown", why="review.no_libreoffice")
    return await asyncio.to_thread(_mail if original_of(item).is_mail else _printed, visit, item, shown)


def _mail(visit: Visit, item: ReviewItem, shown: dict[str, Any]) -> web.Response:
    marks = defaultdict(list)
    for number, indexes in lines_of(shown["lines"], item.parsed.blocks, item.findings).items():
        for index in indexes:
            marks[index + 1].append(number)
    return visit.render("review/lines", lines=shown["lines"], marks=marks, is_cut=shown["more"])


def _printed(visit: Visit, item: ReviewItem, shown: dict[str, Any]) -> web.Response:
    is_slides = PRINTED[item.parsed.source_type][1] == "impress"
    sizes = [Box(right=one["size"][0], bottom=one["size"][1]) for one in shown["pages"]]
    if is_slides:
        marks = [boxes_on(number, size, item.findings) for number, size in enumerate(sizes, 1)]
    else:
        marks = _boxes_around_words(item, shown["pages"])
    pages = zip((one["picture"] for one in shown["pages"]), sizes, marks, strict=True)
    return visit.render("review/printed", pages=pages, is_slides=is_slides, is_cut=shown["more"])


def _boxes_around_words(item: ReviewItem, pages: list[dict[str, Any]]) -> list[list[tuple[int, Box]]]:
    """For each page, the findings whose words are on it."""
    placed = [(text, index, box) for index, one in enumerate(pages) for text, box in one["lines"]]
    marks: list[list[tuple[int, Box]]] = [[] for _ in pages]
    for number, found in lines_of([text for text, _, _ in placed], item.parsed.blocks, item.findings).items():
        for index, run in groupby(placed[found.start : found.stop], key=itemgetter(1)):
            lefts, tops, rights, bottoms = zip(*(box for _, _, box in run), strict=True)
            marks[index].append((number, Box(left=min(lefts), top=min(tops), right=max(rights), bottom=max(bottoms))))
    return marks


async def _content(visit: Visit) -> bytes:
    request = DownloadRequest(document_id=visit.query.exact("id"), revision=visit.query.number("revision"))
    pieces: AsyncIterable[DownloadResponse] = visit.api.documents.Download(request)
    return b"".join([piece.data async for piece in pieces])


async def _image(visit: Visit, image_id: str = "") -> ImageContent:
    query = visit.query
    request = GetImageRequest(
        document_id=query.exact("id"), revision=query.number("revision"), image_id=image_id or query.text("image")
    )
    return await visit.api.documents.GetImage(request)
