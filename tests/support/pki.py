"""Certificates for 127.0.0.1, in folders that change as a secret mounted by Kubernetes does."""

import ssl
import uuid

import trustme

from pressmark import tls


class Secret:
    """Has the paths `ca`, `cert` and `key`. They are links through one more link, which a rotation replaces."""

    def __init__(self, folder, authority=None, **options):
        self._folder = folder
        folder.mkdir(parents=True)
        self.ca, self.cert, self.key = paths = [folder / name for name in ("ca.crt", "tls.crt", "tls.key")]
        for path in paths:
            path.symlink_to(f"..data/{path.name}")
        self.rotate(authority, **options)

    def rotate(self, authority=None, **options):
        """To a certificate of a new authority, unless one is given."""
        self.authority = authority or trustme.CA()
        issued = self.authority.issue_cert("127.0.0.1", "localhost", **options)
        (version := self._folder / f"..{uuid.uuid4().hex}").mkdir()
        self.authority.cert_pem.write_to_path(version / self.ca.name)
        issued.cert_chain_pems[0].write_to_path(version / self.cert.name)
        issued.private_key_pem.write_to_path(version / self.key.name)
        (draft := self._folder / "..data_tmp").symlink_to(version.name)
        draft.replace(self._folder / "..data")

    def credentials(self):
        return tls(self.ca, self.cert, self.key)

    def server_context(self, *, mutual=False):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.cert, self.key)
        if mutual:
            context.load_verify_locations(self.ca)
            context.verify_mode = ssl.CERT_REQUIRED
        return context

    def mutual_env(self):
        """What makes any role serve, and reach the parse service, by mutual TLS."""
        files = {
            "TLS_CERT": self.cert,
            "TLS_KEY": self.key,
            "TLS_CLIENT_CA": self.ca,
            "PARSE_CA": self.ca,
            "PARSE_CLIENT_CERT": self.cert,
            "PARSE_CLIENT_KEY": self.key,
        }
        return {f"PRESSMARK_{name}": str(path) for name, path in files.items()}
