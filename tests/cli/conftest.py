import pytest
from click.testing import CliRunner

from pressmark_server.cli.main import main


@pytest.fixture
def run(tmp_path):
    """Runs the command, with no server named by the environment and an empty data folder unless told otherwise."""

    def run(*arguments, **env):
        defaults = {"PRESSMARK_TARGET": None, "PRESSMARK_TOKEN": None, "PRESSMARK_DATA": str(tmp_path / "data")}
        return CliRunner().invoke(main, list(map(str, arguments)), env=defaults | env, catch_exceptions=False)

    return run


@pytest.fixture
def local(run, server, tenant):
    """Runs a command against the local server, in this test's tenant."""
    return lambda *arguments: run(*arguments, "--data", server.folder.path, "--tenant", tenant)


@pytest.fixture
def folder(tmp_path):
    """Makes a folder that holds the given files."""

    def make(files, name="files"):
        (tmp_path / name).mkdir(exist_ok=True)
        for path, text in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(text)
        return tmp_path / name

    return make
