"""Which of the pictures that a message carries its HTML shows, and which are only photos."""

import re
from email.message import Message
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from pressmark.v1.content_pb2 import ParseStatus, SourceType, Verdict
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark_server.parse.pictures import UNCROPPED, Picture
from pressmark_server.parse.web.tree import Element

_CONTENT_ID = re.compile(r"""cid:[^\s"'()<>]+""", re.I)
_NO_SIZE = re.compile(r"(?<![\w-])(?:max-)?(?:width|height)\s*:\s*[01](?:px)?\s*(?:[;!]|$)", re.I)


class PictureUse:
    """Gathers the addresses in all the HTML parts of one message."""

    def __init__(self) -> None:
        self._has_html = False
        self._named: set[str] = set()
        self._shown: set[str] = set()

    def note(self, page: LexborHTMLParser, visible: Element) -> None:
        self._has_html = True
        self._named.update(map(_plain, _CONTENT_ID.findall(page.html or "")))
        for element in filter(_has_size, visible.walk()):
            addresses = [element.get("src"), element.get("background"), *_CONTENT_ID.findall(element.get("style"))]
            self._shown.update(map(_plain, filter(None, addresses)))

    def hides(self, part: Message) -> bool:
        """Beside plain text, any picture is shown. So is an attachment, unless the HTML takes it for its own."""
        if not self._has_html or part.get_content_maintype() != "image" or not part["Content-ID"]:
            return False
        addresses = {
            _plain(f"cid:{str(part['Content-ID']).strip().strip('<>')}"),
            _plain(str(part["Content-Location"])),
        }
        is_listed = part.get_content_disposition() == "attachment" and addresses.isdisjoint(self._named)
        return not is_listed and addresses.isdisjoint(self._shown)


def is_held_photo(response: ParseResponse, content: bytes) -> bool:
    """Whether an attachment was held as a scan, though it is no sheet of paper or screen."""
    document = response.document
    is_one_image = document.source_type == SourceType.SOURCE_TYPE_IMAGE and len(document.scanned_pages) == 1
    if (
        response.verdict != Verdict.VERDICT_REVIEW
        or not is_one_image
        or document.parse_status != ParseStatus.PARSE_STATUS_SUCCESS
    ):
        return False
    from pressmark_server.parse.pdf.figures import is_photograph

    return is_photograph(Picture(content, UNCROPPED))


def _plain(address: str) -> str:
    return unquote(address).strip().lower()


def _has_size(element: Element) -> bool:
    sides = (element.get(side).strip().removesuffix("px") for side in ("width", "height"))
    return {"0", "1"}.isdisjoint(sides) and not _NO_SIZE.search(element.get("style"))
