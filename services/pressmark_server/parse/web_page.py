"""Web pages (HTML). Nothing that a page names is fetched."""

import re

from bs4 import BeautifulSoup, Comment, Tag
from docling.backend.html_backend import HTMLDocumentBackend
from docling.datamodel.backend_options import HTMLBackendOptions
from docling.datamodel.base_models import InputFormat

from pressmark.v1.content_pb2 import ParsedDocument
from pressmark_server.parse.docling_blocks import numbered_blocks, open_backend

# Left to infer furniture, Docling drops all the text before the first heading.
_OPTIONS = HTMLBackendOptions.model_validate(
    {"infer_furniture": False, "fetch_images": False, "enable_remote_fetch": False, "enable_local_fetch": False}
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))", re.I)


def read(text: str) -> ParsedDocument:
    page = BeautifulSoup(text, "html.parser")
    for tag in page(["script", "style", "nav"]):
        tag.extract()
    withheld = _drop_hidden(page)
    _unwrap_layout_tables(page)
    # The byte order mark outranks whatever encoding the page declares.
    content = str(page).encode("utf-8-sig")
    source = open_backend(HTMLDocumentBackend, InputFormat.HTML, content, _OPTIONS).convert()
    return ParsedDocument(blocks=numbered_blocks(source), content_withheld=withheld)


def _drop_hidden(page: BeautifulSoup) -> bool:
    """Returns whether the page has text that a browser does not show."""
    comments = any(isinstance(node, Comment) and node.strip() for node in page.descendants)
    hidden = [tag.extract() for tag in page.find_all(_is_hidden)]
    return comments or any(tag.get_text(strip=True) for tag in hidden)


def _is_hidden(tag: Tag) -> bool:
    # Some pages hide their whole body until a script has run.
    return tag.name not in ("html", "body") and (
        tag.name == "template"
        or tag.has_attr("hidden")
        or tag.get("aria-hidden") == "true"
        or bool(_HIDING_STYLE.search(str(tag.get("style", ""))))
    )


def _unwrap_layout_tables(page: BeautifulSoup) -> None:
    """A table that only arranges the page would turn a whole article into one cell."""
    layout = [
        table
        for table in page("table")
        if table.get("role") == "presentation" or (table.find(["table", "h1", "h2"]) and not _own(table, "th"))
    ]
    for table in layout:
        for tag in [*_own(table, "thead", "tbody", "tfoot", "tr", "td", "th"), table]:
            tag.name = "div"


def _own(table: Tag, *names: str) -> list[Tag]:
    return [tag for tag in table(names) if tag.find_parent("table") is table]
