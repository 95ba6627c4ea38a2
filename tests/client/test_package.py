import ast
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def test_the_client_alone_has_the_version_and_the_requirements_of_the_product():
    alone, whole = project(ROOT / "clients/python"), project(ROOT)
    assert alone["version"] == whole["version"]
    assert set(alone["dependencies"]) <= set(whole["dependencies"])


def test_the_client_imports_only_grpc_and_protobuf():
    imported = set()
    for file in (ROOT / "clients/python/pressmark").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"pressmark", "buf", "google", "grpc", "grpc_status"}
