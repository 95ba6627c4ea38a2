"""The file of an official FAQ entry, made from what a reviewer wrote for a ticket."""

import re
from html import escape

from pressmark.v1.correction_pb2 import FaqEntry
from pressmark_server.errors import invalid
from pressmark_server.gate.personal_data import kinds_in, named

_HAN = re.compile(r"[\u3400-\u9fff]")


def faq_file(entry: FaqEntry) -> tuple[str, bytes]:
    """Its name and content. It is HTML, because there escaped text is read back exactly, and never as markup."""
    question = " ".join(entry.question.split())
    lines = [line for line in map(str.strip, entry.answer.splitlines()) if line]
    for side, text in (("question", question), ("answer", "\n".join(lines))):
        if not text:
            raise invalid(f"the {side} is empty")
        if kinds := kinds_in(text):
            raise invalid(f"the {side} seems to hold personal data ({named(kinds)}); write it without that")
    asked, answered = ("问：", "答：") if _HAN.search(question) else ("Q: ", "A: ")
    page = (
        f'<!doctype html>\n<html><head><meta charset="utf-8"><title>{escape(question)}</title></head><body><main>\n'
        f"<p>{asked}{escape(question)}</p>\n<p>{answered}{'<br>'.join(map(escape, lines))}</p>\n</main></body></html>\n"
    )
    return "faq.html", page.encode()
