"""Locks a node with OpenSearch's security plugin, so that no other user of the machine can go around the access check.

The HTTP port asks for a password, and is plain because loopback cannot be overheard. The transport port, which would
take any client for a node of the cluster, asks for a certificate whose key only this node has.
"""

import secrets
from datetime import UTC, datetime
from pathlib import Path

import bcrypt
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

_USER = "pressmark"
_NODE_NAME = "CN=pressmark-node"
# The least that bcrypt takes. More would only slow the guessing of a password that has 256 random bits.
_BCRYPT_ROUNDS = 4
_PASSWORDS_ONLY = {
    "http_enabled": True,
    "order": 0,
    "http_authenticator": {"type": "basic", "challenge": True},
    "authentication_backend": {"type": "internal"},
}


def login(folder: Path) -> tuple[str, str]:
    return _USER, (folder / "password").read_text()


def lock(folder: Path, config: Path) -> dict[str, object]:
    """Writes the plugin's files, and returns its part of opensearch.yml."""
    # The plugin reads its files into an index at the first start and never again, so the password has to last.
    if not (folder / "password").exists():
        _write_private(folder / "password.new", secrets.token_urlsafe(32).encode()).rename(folder / "password")
    hashed = bcrypt.hashpw(login(folder)[1].encode(), bcrypt.gensalt(_BCRYPT_ROUNDS)).decode()
    files: dict[str, dict[str, object]] = {
        "config": {"config": {"dynamic": {"authc": {"passwords": _PASSWORDS_ONLY}}}},
        "internal_users": {_USER: {"hash": hashed}},
        "roles_mapping": {"all_access": {"users": [_USER]}},
        **{name: {} for name in ("roles", "action_groups", "tenants")},
    }
    config.chmod(0o700)
    (config / "opensearch-security").mkdir(mode=0o700, exist_ok=True)
    for name, entries in files.items():
        content = {"_meta": {"type": name.replace("_", ""), "config_version": 2}, **entries}
        _write_private(config / "opensearch-security" / f"{name}.yml", yaml.safe_dump(content).encode())
    _write_certificate(config / "node.pem", config / "node-key.pem")
    return {
        "plugins.security.allow_default_init_securityindex": True,
        "plugins.security.nodes_dn": [_NODE_NAME],
        "plugins.security.ssl.transport.pemcert_filepath": "node.pem",
        "plugins.security.ssl.transport.pemkey_filepath": "node-key.pem",
        "plugins.security.ssl.transport.pemtrustedcas_filepath": "node.pem",
    }


def _write_certificate(certificate_path: Path, key_path: Path) -> None:
    """Its own authority. It is new at each start, and so needs no dates that a wrong clock could fall outside."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(_NODE_NAME)
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 1, 1, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    _write_private(certificate_path, certificate.public_bytes(pem))
    _write_private(key_path, key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))


def _write_private(path: Path, content: bytes) -> Path:
    path.touch(mode=0o600)
    path.write_bytes(content)
    return path
