"""The data folder of `pressmark up`: its signing key, its lock, and the address of the server running in it."""

import fcntl
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import jwt
import platformdirs
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from pressmark_server.connectors.walk import DATA_FOLDER_MARKER
from pressmark_server.errors import invalid

if TYPE_CHECKING:
    from pressmark_server.settings.serving import Issuer

LOCAL_TENANT = "default"

_ISSUER = "pressmark-local"
# What the system itself leaves in a folder or on a volume that its user thinks of as empty.
_CLUTTER = {"lost+found", ".DS_Store"}


class DataFolder:
    """Everything that one installation keeps, readable by its owner alone. It is created on first use."""

    def __init__(self, path: Path | None) -> None:
        self.path = (path or platformdirs.user_data_path("pressmark")).expanduser().resolve()
        self.console_file = self.path / "console-address"
        self.is_default = path is None

    def target(self) -> str | None:
        """The address of the server that is running in this folder now."""
        try:
            address = (self.path / "address").open()
        except (FileNotFoundError, NotADirectoryError):
            return None
        with address:
            try:
                fcntl.flock(address, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return address.read()
        return None

    def token(
        self,
        tenant: str = LOCAL_TENANT,
        groups: Sequence[str] = (),
        roles: Sequence[str] = (),
        subject: str = "local",
        lifetime: timedelta = timedelta(hours=12),
    ) -> str:
        """A token that the server in this folder accepts."""
        now = int(time.time())
        claims = {
            "iss": _ISSUER,
            "aud": "pressmark",
            "sub": subject,
            "iat": now,
            "exp": now + int(lifetime.total_seconds()),
            "tenant": tenant,
            "groups": list(groups),
            "roles": list(roles),
        }
        return jwt.encode(claims, jwt.Key.load(self._private_key(), "EdDSA"), algorithm="EdDSA")

    def issuer(self) -> "Issuer":
        """What a server needs in order to accept this folder's tokens."""
        from pressmark_server.settings.serving import Issuer  # Slow to import, and most commands never need it.

        key = serialization.load_pem_private_key(self._private_key(), password=None).public_key()
        pem = key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
        return Issuer(issuer=_ISSUER, public_key=pem.decode())

    def index_prefix(self) -> str:
        """A prefix that no other folder has, so that two folders on one cluster never share indices."""
        return self._made_once("index-prefix", lambda: f"pressmark-{secrets.token_hex(6)}".encode()).decode().strip()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps every other server out. The system drops the lock when this process dies."""
        self._create()
        with (self.path / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise invalid(
                    f"Pressmark is already running in {self.path} ({self.target() or 'still starting'}); "
                    "stop it, or give this one its own --data and --listen"
                ) from None
            yield

    @contextmanager
    def announced(self, target: str) -> Iterator[None]:
        """Tells commands where the server is. The address counts only while it is locked, so it cannot go stale."""
        with (self.path / "address").open("w") as address:
            address.write(target)
            address.flush()
            fcntl.flock(address, fcntl.LOCK_EX)
            yield

    def _private_key(self) -> bytes:
        return self._made_once("signing-key.pem", _new_private_key)

    def _made_once(self, name: str, make: Callable[[], bytes]) -> bytes:
        self._create()
        file = self.path / name
        with (self.path / DATA_FOLDER_MARKER).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not file.exists():
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_bytes(make())
                draft.rename(file)
        return file.read_bytes()

    def _create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            names = {entry.name for entry in self.path.iterdir()} - _CLUTTER
            if names and DATA_FOLDER_MARKER not in names:
                raise invalid(f"{self.path} holds files that are not Pressmark's; give --data a new or empty folder")
            self.path.chmod(0o700)
            (self.path / DATA_FOLDER_MARKER).touch()
        except OSError as error:
            raise invalid(f"{self.path} cannot be the data folder: {error.strerror}") from error


def _new_private_key() -> bytes:
    return Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
