import stat
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from pressmark_server.errors import ServiceError
from pressmark_server.local.folder import DataFolder


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_folder_and_key_are_private(tmp_path):
    tmp_path.chmod(0o755)
    DataFolder(tmp_path).token()
    assert mode(tmp_path) == 0o700
    assert mode(tmp_path / "signing-key.pem") == 0o600


def test_commands_that_race_on_a_new_folder_sign_with_one_key(tmp_path):
    folder = DataFolder(tmp_path / "new" / "data")
    with ThreadPoolExecutor(16) as pool:
        tokens = list(pool.map(lambda tenant: folder.token(tenant, ["support"], ["reader"]), "abcdefghijklmnop"))
    key = jwt.Key.load(folder.issuer().public_key, "EdDSA")
    claims = [jwt.decode(token, key, ["EdDSA"], audience="pressmark") for token in tokens]
    assert "".join(claim["tenant"] for claim in claims) == "abcdefghijklmnop"
    assert (claims[0]["groups"], claims[0]["roles"]) == (["support"], ["reader"])


def test_a_folder_with_other_files_is_refused_and_left_as_it_was(tmp_path):
    (tmp_path / "thesis.docx").touch()
    tmp_path.chmod(0o755)
    with pytest.raises(ServiceError, match="not Pressmark's"):
        DataFolder(tmp_path).token()
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.docx"]
    assert mode(tmp_path) == 0o755


def test_the_address_is_known_only_while_it_is_served(tmp_path):
    folder = DataFolder(tmp_path / "data")
    assert folder.target() is None
    assert not folder.path.exists()
    with folder.claimed(), folder.announced("127.0.0.1:7373"):
        assert DataFolder(folder.path).target() == "127.0.0.1:7373"
    assert folder.target() is None


def test_each_folder_keeps_an_index_prefix_of_its_own(tmp_path):
    one, again, other = (DataFolder(tmp_path / name).index_prefix() for name in "aab")
    assert one == again != other
