"""Telling an e-mail by its headers. Every text file is asked, so this imports nothing of the reader."""

import codecs
import re

_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]++:.*+(?:\n[ \t].*+)*+(?:\n|\Z))++")
# Mail servers refuse headers of more bytes than this.
_HEADERS_WITHIN = 256_000
# Only a mail program writes these. A memo that is typed as text can have From, To, Date and Subject.
_MACHINE_HEADERS = {b"mime-version", b"message-id", b"received", b"return-path", b"content-type"}


def is_mail(content: bytes) -> bool:
    found = _HEADERS.match(b"\n".join(trimmed(content[:_HEADERS_WITHIN]).splitlines()))
    if not found:
        return False
    headers = found[0].lower()
    names = set(re.findall(rb"^[!-9;-~]+(?=:)", headers, re.M))
    has_address = re.search(rb"^from:.*@", headers, re.M) is not None
    # A page that a browser, or Confluence for Word, has saved as one file (MHTML) may name no sender.
    is_page = b"mime-version" in names and b"multipart/related" in headers
    return is_page or (b"from" in names and (bool(names & _MACHINE_HEADERS) or (has_address and b"subject" in names)))


def trimmed(content: bytes) -> bytes:
    return content.removeprefix(codecs.BOM_UTF8).lstrip()
