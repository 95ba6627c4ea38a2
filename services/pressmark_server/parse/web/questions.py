"""Which elements of a page ask the questions of an FAQ."""

import re
from itertools import islice

from pressmark_server.parse.web.tree import HEADINGS, Element

# A question fits in two or three lines.
_LONGEST_QUESTION = 400
# White space, an anchor and an icon or two may stand before it.
_BEFORE_A_QUESTION = 8
_QUESTION_NAME = re.compile(
    r"\b(?:question|faq (?:item )?(?:q|title|header|toggle)|accordion (?:header|title|button))\b"
)
_ITEM_NAME = re.compile(r"\b(?:faqs?|qa|accordion|wenda)\b")
_ASKING_TAGS = HEADINGS | {"summary", "dt", "button"}


def is_question(element: Element) -> bool:
    if not 0 < element.size <= _LONGEST_QUESTION:
        return False
    parts = element.filled()
    if _QUESTION_NAME.search(element.names) and not any(
        isinstance(part, Element) and part.tag == "p" for part in parts[1:]
    ):
        return True
    if element.get("itemprop") == "name" and element.parent and element.parent.get("itemtype").endswith("Question"):
        return True
    is_bold_line = element.tag == "p" and len(parts) == 1 and getattr(parts[0], "tag", "") in ("b", "strong")
    if (is_bold_line or element.tag in _ASKING_TAGS or _opens_an_item(element)) and element.text().rstrip(
        "+-▼▾ "
    ).endswith(("?", "？")):
        return True
    return len(parts) == 1 and isinstance(parts[0], Element) and is_question(parts[0])


def _opens_an_item(element: Element) -> bool:
    """Whether it is called "q", or is the first part of something that is called an FAQ or stands in one."""
    if "q" in element.names.split():
        return True
    around = list(islice(element.ancestors(), 2))
    if not any(_ITEM_NAME.search(outer.names) for outer in around):
        return False
    openers = around[0].children[:_BEFORE_A_QUESTION]
    return next((child for child in openers if isinstance(child, Element) and child.size), None) is element
