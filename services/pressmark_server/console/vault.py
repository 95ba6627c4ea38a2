"""Where tokens wait for their browsers, so that any API process can serve any of them.

A token is filed and encrypted under a secret that only its cookie or link holds. The index alone gives none away.
"""

import hashlib
import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from functools import partial
from typing import Literal

from cryptography.fernet import Fernet

from pressmark_server.storage.cluster import Cluster, NotThere
from pressmark_server.storage.indices import StoreIndex

Kind = Literal["session", "link"]

_MAPPING = {"sealed": {"type": "keyword", "index": False, "doc_values": False}, "until": {"type": "double"}}


def derive(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(errors="replace"), purpose.encode(), hashlib.sha256)


class Vault:
    def __init__(self, cluster: Cluster, prefix: str) -> None:
        self._cluster = cluster
        self._index = StoreIndex(cluster, f"{prefix}-sessions")

    async def put(self, kind: Kind, token: str, until: float) -> str:
        """Returns the secret. Whatever has expired is cleared out on the way."""
        secret = secrets.token_urlsafe(32)
        entry = {"sealed": _cipher(secret).encrypt(token.encode()).decode(), "until": until}
        write = partial(self._cluster.call, "PUT", self._path(kind, secret), entry, require_alias="true")
        try:
            await write()
        except NotThere:
            await self._index.create(_MAPPING)
            await write()
        # After the write, which waits for an index that another process is just creating. A search would fail on it.
        expired = {"query": {"range": {"until": {"lt": time.time()}}}}
        await self._cluster.call("POST", f"/{self._index.alias}/_delete_by_query", expired, conflicts="proceed")
        return secret

    async def get(self, kind: Kind, secret: str) -> str | None:
        try:
            entry = (await self._cluster.call("GET", self._path(kind, secret), preference="_primary"))["_source"]
        except NotThere:
            return None
        return _cipher(secret).decrypt(entry["sealed"]).decode() if time.time() < entry["until"] else None

    async def take(self, kind: Kind, secret: str) -> str | None:
        """Of all who ask at once, only the one whose delete finds the entry gets the token."""
        if token := await self.get(kind, secret):
            try:
                await self._cluster.call("DELETE", self._path(kind, secret))
            except NotThere:
                return None
        return token

    def _path(self, kind: Kind, secret: str) -> str:
        return f"/{self._index.alias}/_doc/{derive(secret, kind).hex()}"


def _cipher(secret: str) -> Fernet:
    return Fernet(urlsafe_b64encode(derive(secret, "key")))
