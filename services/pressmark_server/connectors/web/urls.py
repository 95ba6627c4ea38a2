"""URLs in one spelling, and which of them a crawl may fetch."""

import re
from urllib.parse import unquote

from yarl import URL

from pressmark.v1.connector_pb2 import WebSite
from pressmark_server.connectors.exclusions import Exclusions
from pressmark_server.errors import invalid
from pressmark_server.parse.identify import split_name

# They tell how a visitor came, and never what the page says.
_TRACKING = re.compile(r"(?:utm_\w+|gclid|fbclid|msclkid|spm)=", re.I)
# What a server may read as "..", though the URL's own rules do not.
_HIDDEN_STEP_UP = re.compile(r"[/\\]\.\.(?:[/\\;]|$)")
# Servers and browsers have long agreed on about this much.
_LONGEST_URL = 2048


def resolve(link: str, base: URL | None = None) -> URL | None:
    """None unless it is an HTTP address with no password in it."""
    try:
        url = base.join(URL(link.strip())) if base else URL(link.strip())
        if url.scheme not in ("http", "https") or not url.host or url.raw_user or url.raw_password:
            return None
        query = "&".join(pair for pair in url.raw_query_string.split("&") if not _TRACKING.match(pair))
        spelled = f"{url.scheme}://{url.host_port_subcomponent}{url.raw_path}{'?' * bool(query)}{query}"
        return URL(spelled) if len(spelled) <= _LONGEST_URL else None
    except ValueError:
        return None


class Scope:
    """Raises ServiceError if the site is described wrongly."""

    def __init__(self, site: WebSite, exclusions: Exclusions) -> None:
        self.starts = list(dict.fromkeys(map(_given, site.start_urls)))
        self._tops = list(map(_given, site.scope)) or list(map(_folder_of, self.starts))
        self._exclusions = exclusions
        if not all(map(self.admits, self.starts)):
            raise invalid("each of the start URLs must be within the scope, and not excluded")

    def admits(self, url: URL) -> bool:
        spellings = {spell(part) for part in (str(url), url.raw_path_qs[1:]) for spell in (str, unquote)}
        if _HIDDEN_STEP_UP.search(url.path) or any(map(self._exclusions.cover, spellings)):
            return False
        return any(_is_under(url, top) for top in self._tops)


def _given(text: str) -> URL:
    if not (url := resolve(text)):
        raise invalid("a site's URLs must start with http:// or https:// and a host, and hold no user or password")
    return url


def _folder_of(url: URL) -> URL:
    return url.parent if split_name(url.name)[1] else url.with_query(None)


def _is_under(url: URL, top: URL) -> bool:
    same_site = (url.scheme, url.raw_host, url.port) == (top.scheme, top.raw_host, top.port)
    has_query = top.query.items() <= url.query.items()
    return same_site and has_query and f"{url.raw_path}/".startswith(f"{top.raw_path.rstrip('/')}/")
