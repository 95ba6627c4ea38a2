"""The queue of held revisions, the view of one, and the decisions on it."""

import asyncio

from aiohttp import web
from google.protobuf import json_format

from pressmark.v1.content_pb2 import Block, Counterpart, Finding, ParsedDocument, SpeakerRole
from pressmark.v1.correction_pb2 import FaqEntry
from pressmark.v1.document_pb2 import Labels, Validity
from pressmark.v1.document_service_pb2 import GetParsedDocumentRequest
from pressmark.v1.job_pb2 import JobState
from pressmark.v1.review_service_pb2 import (
    ApproveRequest,
    CreateFaqEntryRequest,
    ListHeldRequest,
    RejectRequest,
    ReviewItem,
)
from pressmark_server.console.api import PAGE_SIZE, if_there
from pressmark_server.console.emphasis import differing
from pressmark_server.console.forms import ACCESS_LISTS, BadField, Form
from pressmark_server.console.guards import INLINE_PICTURES
from pressmark_server.console.marks import boxes_on, parts_of
from pressmark_server.console.pages.originals import item_under_review, original_of
from pressmark_server.console.rendering import go_to
from pressmark_server.console.visit import Visit, page

# Each is a whole parse result to fetch.
_MOST_QUOTED_DOCUMENTS = 5

routes = web.RouteTableDef()


@routes.get("/review")
@page
async def queue(visit: Visit) -> web.Response:
    query = visit.query
    asked = ListHeldRequest(
        page_size=PAGE_SIZE, page_token=query.text("page"), source_id=query.text("source"), id_prefix=query.text("id")
    )
    held = await visit.api.review.ListHeld(asked)
    return visit.render("queue", asked=asked, held=held, sources=await visit.api.all_sources())


@routes.get("/review/item")
@page
async def show(visit: Visit) -> web.Response:
    item = await item_under_review(visit)
    response = await visit.render_long(
        "review/item",
        item=item,
        original=original_of(item),
        portions=await asyncio.to_thread(parts_of, item.parsed.blocks, item.findings),
        others=await _conflicting_passages(visit, list(item.findings)),
        sources=await visit.api.all_sources(),
        faq=_draft_faq(item.parsed),
        differing=differing,
        boxes_on=boxes_on,
        is_open=_is_open(visit, item),
    )
    response.headers.update(INLINE_PICTURES)
    return response


@routes.get("/review/part")
@page
async def further_blocks(visit: Visit) -> web.Response:
    item = await item_under_review(visit)
    parts = await asyncio.to_thread(parts_of, item.parsed.blocks, item.findings)
    if (index := visit.query.number("part")) >= len(parts):
        raise web.HTTPNotFound
    return await visit.render_long("review/blocks", pieces=parts[index], is_open=_is_open(visit, item))


@routes.post("/review/approve")
@page
async def approve(visit: Visit) -> web.Response:
    form = await visit.form()
    request = ApproveRequest(
        document_id=form.exact("id"),
        revision=form.number("revision"),
        note=form.text("note"),
        version_label=form.text("version_label") if form.changed("version_label") else "",
    )
    try:
        json_format.Parse(f'{{"blocks": {form.text("corrections") or "[]"}}}', corrections := ApproveRequest())
        request.blocks.extend(corrections.blocks)
        labels = {
            "access": form.access() or {},
            "authority": form.choice("authority"),
            "validity": _validity(form),
        }
    except (json_format.ParseError, ValueError):
        raise BadField("error.unreadable_form") from None
    # What the reviewer left alone is not sent: a writer may have changed it since the page was shown.
    fields = {"access": ACCESS_LISTS, "authority": ["authority"], "validity": ["effective", "expire"]}
    if changed := {name: value for name, value in labels.items() if form.changed(*fields[name])}:
        request.labels.CopyFrom(Labels(**changed))
        request.update_mask.paths.extend(changed)
    await visit.api.review.Approve(request)
    return go_to("/review", done="approved")


@routes.post("/review/reject")
@page
async def reject(visit: Visit) -> web.Response:
    form = await visit.form()
    request = RejectRequest(document_id=form.exact("id"), revision=form.number("revision"), note=form.text("note"))
    await visit.api.review.Reject(request)
    return go_to("/review", done="rejected")


@routes.post("/review/faq")
@page
async def make_faq(visit: Visit) -> web.Response:
    form = await visit.form()
    request = CreateFaqEntryRequest(
        document_id=form.exact("id"),
        revision=form.number("revision"),
        entry=FaqEntry(question=form.text("question"), answer=form.text("answer")),
        source_id=form.text("source"),
        access=form.access(),
    )
    await visit.api.review.CreateFaqEntry(request)
    # The page stays, because it may hold corrections to the ticket.
    return web.json_response({"notice": visit.words("done.faq")})


def _is_open(visit: Visit, item: ReviewItem) -> bool:
    job = item.document.job
    is_held = job.revision == item.revision.number and job.state == JobState.JOB_STATE_NEEDS_REVIEW
    return is_held and visit.may("ReviewService.Approve")


def _validity(form: Form) -> Validity:
    """A date that was left alone keeps its time of day."""
    validity = Validity()
    for name in ("effective", "expire"):
        if form.changed(name):
            setattr(validity, f"{name}_date", form.text(name))
        elif exact := form.text(f"exact_{name}"):
            getattr(validity, f"{name}_time").FromJsonString(exact)
    return validity


async def _conflicting_passages(visit: Visit, findings: list[Finding]) -> list[str]:
    """For each finding, what the other document says, if this person may read that."""
    others = dict.fromkeys((f.other.document_id, f.other.revision) for f in findings if f.other.block_id)
    blocks: dict[tuple[str, str], Block] = {}
    for document_id, revision in list(others)[:_MOST_QUOTED_DOCUMENTS]:
        request = GetParsedDocumentRequest(document_id=document_id, revision=revision)
        if parsed := await if_there(visit.api.documents.GetParsedDocument(request)):
            blocks |= {(document_id, block.id): block for block in parsed.blocks}

    def passage(other: Counterpart) -> str:
        block = blocks.get((other.document_id, other.block_id), Block())
        if 0 < other.row <= len(block.table.rows):
            return " | ".join(cell.text for cell in block.table.rows[other.row - 1].cells)
        return block.text

    return [passage(finding.other) for finding in findings]


def _draft_faq(ticket: ParsedDocument) -> FaqEntry:
    """The customer's first words, and the last that they were told."""
    replies = (SpeakerRole.SPEAKER_ROLE_AGENT, SpeakerRole.SPEAKER_ROLE_CONCLUSION)
    questions = (block.text for block in ticket.blocks if block.speaker_role == SpeakerRole.SPEAKER_ROLE_CUSTOMER)
    answers = (block.text for block in reversed(ticket.blocks) if block.speaker_role in replies)
    # A message starts with its speaker's role.
    question, answer = (next(texts, "").split(": ", 1)[-1] for texts in (questions, answers))
    return FaqEntry(question=question, answer=answer)
