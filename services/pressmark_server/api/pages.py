"""Page sizes and page tokens."""

import hashlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from pressmark_server.errors import invalid

_DEFAULT_SIZE, _MAX_SIZE = 100, 1000
_SEAL_BYTES = 8


def page_size(asked: int) -> int:
    return min(asked or _DEFAULT_SIZE, _MAX_SIZE)


def page_token(place: str | None, *request: object) -> str:
    """A token for `place` that works only with the same `request`. It grants nothing, and so is not secret."""
    return "" if place is None else urlsafe_b64encode(_seal(place, request) + place.encode()).decode()


def place_of(token: str, *request: object) -> str | None:
    if not token:
        return None
    try:
        place = urlsafe_b64decode(token)[_SEAL_BYTES:].decode()
    except ValueError:
        place = ""
    if token != page_token(place, *request):
        raise invalid("page_token is not from the page before, in this same listing")
    return place


def _seal(place: str, request: tuple[object, ...]) -> bytes:
    return hashlib.sha256(repr((place, request)).encode()).digest()[:_SEAL_BYTES]
