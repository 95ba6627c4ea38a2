"""How long an HTTP server asks its caller to wait."""

from contextlib import suppress

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader


def seconds_to_wait(retry_after: str) -> float:
    """The header holds seconds or a date. 0 if it is neither."""
    with suppress(ValueError):  # Model servers send fractions, which the standard and urllib3 do not know.
        return max(0, float(retry_after))
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(retry_after)
    return 0
