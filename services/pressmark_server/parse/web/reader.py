"""Web pages (HTML). Nothing that a page names is fetched."""

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.captions import attach_captions
from pressmark_server.parse.outline import number_paragraphs
from pressmark_server.parse.removals import record_removal
from pressmark_server.parse.web.blocks import BlockReader
from pressmark_server.parse.web.facts import describe
from pressmark_server.parse.web.main_content import keep_main_content
from pressmark_server.parse.web.tables import join_split_tables
from pressmark_server.parse.web.visibility import visible_body


def read(text: str) -> ParsedDocument:
    page = LexborHTMLParser(text)
    document = ParsedDocument()
    body = visible_body(page, document)
    join_split_tables(body)
    describe(page, text, body, document)
    record_removal(document, "page_furniture", keep_main_content(body))
    blocks = attach_captions(BlockReader().blocks(body.children))
    number_paragraphs(blocks)
    document.blocks.extend(blocks)
    if not any(block.heading_level == 1 for block in blocks):
        # A page's own title often has the site's name before or after it.
        title = document.metadata.get("page_title", "")
        within = (block.text for block in blocks if block.heading_level and block.text in title)
        document.title = max(within, key=len, default=title)
    return document
