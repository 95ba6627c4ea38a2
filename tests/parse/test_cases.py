"""Each sample in tests/data that has an expected reading, checked as benchmarks/check_cases.py checks it."""

import json
import runpy
from pathlib import Path

import pytest

from pressmark_server.chunk.chunker import Chunker
from pressmark_server.cli.terminal import as_json
from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL

ROOT = Path(__file__).parents[2]
EXPECTATIONS = sorted((ROOT / "tests/data").glob("*.expect.json"))
faults = runpy.run_path(ROOT / "benchmarks/check_cases.py")["faults"]


@pytest.fixture(scope="module")
def chunker():
    return Chunker(Tokenizer(DEFAULT_MODEL, Settings().cache_dir))


@pytest.mark.parametrize("expected", EXPECTATIONS, ids=lambda path: path.name.partition(".")[0])
def test_case_is_read_right(parse, chunker, expected):
    [sample] = set(expected.parent.glob(expected.name.replace("expect.json", "*"))) - {expected}
    response = parse(sample.name)
    response.chunks.extend(chunker.chunk(response.document))
    assert list(faults(json.loads(expected.read_bytes()), json.loads(as_json(response)))) == []
