"""Models other than the default, and the rerankers."""

import asyncio
import json
import math
from contextlib import closing

import numpy as np
import openvino as ov
import pytest
from click.testing import CliRunner

from pressmark_server.chunk.chunker import Chunker
from pressmark_server.cli.main import main
from pressmark_server.errors import ServiceError
from pressmark_server.models.embedder import Embedder
from pressmark_server.models.encoder import _pool
from pressmark_server.models.names import ModelName
from pressmark_server.models.pull import pull
from pressmark_server.models.reranker import Reranker
from pressmark_server.models.shelf import Embedders
from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.models.weights import map_weights
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.settings import Settings

CACHE_DIR = Settings().cache_dir
BERT = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
# The same model, exported by others.
ONNX = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
BERT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a"
TEXTS = ["Refund", "Does a refund above 3,000 need a manager's review?", "Parcels [SEP] ship on Monday. " * 5]


def vectors_of(model, texts=TEXTS):
    with closing(Embedder(str(model), CACHE_DIR)) as embedder:
        return asyncio.run(embedder.embed(texts))


def likeness(one, other):
    return (one * other).sum(axis=1).min()


@pytest.fixture(scope="module")
def expected():
    return vectors_of(f"{ONNX}?pooling=mean")


@pytest.fixture
def folder(tmp_path):
    """The BERT model's files. Those that describe it are copies."""
    *descriptions, weights = pull(BERT, CACHE_DIR)
    for path in descriptions:
        copy = tmp_path / path.relative_to(weights.parent)
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(path.read_bytes())
    (tmp_path / weights.name).symlink_to(weights)
    return tmp_path


def test_our_graph_of_a_bert_agrees_with_its_onnx_export(expected):
    with closing(Embedder(BERT, CACHE_DIR)) as embedder:
        assert (embedder.dimension, embedder.tokenizer.window) == (384, 256)
        assert embedder.tokenizer.encode("a [SEP] b").count(102) == 1
        assert likeness(asyncio.run(embedder.embed(TEXTS)), expected) > 0.999


def test_openvinos_own_format_loads_from_a_folder(folder, expected):
    (folder / "model.safetensors").unlink()
    ov.save_model(ov.Core().read_model(pull(ONNX, CACHE_DIR)[-1]), folder / "openvino_model.xml")
    assert likeness(vectors_of(folder), expected) > 0.999


def test_half_precision_weights_load(folder, expected):
    header, data, path = {}, bytearray(), folder / "model.safetensors"
    for name, tensor in map_weights(path).items():
        start = len(data)
        data += tensor.astype("<f2").tobytes()
        header[f"bert.{name}"] = {"dtype": "F16", "shape": tensor.shape, "data_offsets": [start, len(data)]}
    path.unlink()
    path.write_bytes(len(encoded := json.dumps(header).encode()).to_bytes(8, "little") + encoded + data)
    assert likeness(vectors_of(folder), expected) > 0.999


@pytest.mark.parametrize(
    ("pooling", "pooled"), [("cls", [1, 4]), ("last", [2, 3]), ("mean", [3, 3.5]), ("max", [6, 4])]
)
def test_each_pooling_ignores_padding(pooling, pooled):
    states, mask = np.array([[1, 6, 2], [4, 3, 99]], np.float32), np.array([[1, 1, 1], [1, 1, 0]], np.bool_)
    assert list(_pool(states[..., None], mask, pooling)[:, 0]) == pooled


def test_the_pooling_in_a_name_comes_before_the_models_own(expected):
    with closing(Embedder(f"{BERT}?pooling=last", CACHE_DIR)) as embedder:
        together = asyncio.run(embedder.embed(TEXTS))
        alone = np.array([asyncio.run(embedder.embed_query(text)) for text in TEXTS])
    assert likeness(together, alone) > 0.999
    assert likeness(together, expected) < 0.95


def test_prefixes_come_from_the_files_unless_the_name_gives_them(folder):
    prompts = {"prompts": {"query": "query: ", "passage": "text: "}}
    (folder / "config_sentence_transformers.json").write_text(json.dumps(prompts))
    with closing(Embedder(f"{folder}?document_prefix=passage:+", CACHE_DIR)) as embedder:
        found = np.array([asyncio.run(embedder.embed_query("fee")), *asyncio.run(embedder.embed(["fee"]))])
        assert embedder.tokenizer.count("fee") == len(embedder.tokenizer.encode("passage: fee"))
        embedder.tokenizer.document_prefix = ""
        assert likeness(found, asyncio.run(embedder.embed(["query: fee", "passage: fee"]))) > 0.999


def test_a_folder_whose_files_have_changed_is_refused(folder):
    async def pin():
        shelf = Embedders(Settings())
        try:
            return await shelf.pin(str(folder))
        finally:
            await shelf.close()

    pinned = asyncio.run(pin())
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 300}')
    with pytest.raises(ServiceError, match="not those that the index was built with"):
        Embedder(pinned.name, CACHE_DIR)


@pytest.mark.parametrize(
    ("filename", "content", "options", "words"),
    [
        ("modules.json", [{"type": "sentence_transformers.models.Dense"}], "", "has a Dense step"),
        ("1_Pooling/config.json", {}, "", "add \\?pooling="),
        ("config.json", {"model_type": "t5"}, "", "no ONNX or OpenVINO file"),
        ("other.json", {}, "?window=600", "reads at most 512"),
        ("other.json", {}, "?document_prefix=" + "text+" * 40, "leaves chunks no room"),
        ("other.json", {}, "?pooling=sum", "option pooling"),
        ("other.json", {}, "?api_key=k", "option api_key"),
        ("other.json", {}, "/missing", "does not exist"),
    ],
)
def test_a_model_that_would_be_misread_is_refused(folder, filename, content, options, words):
    (folder / filename).write_text(json.dumps(content))
    with pytest.raises(ServiceError, match=words):
        Embedder(f"{folder}{options}", CACHE_DIR)


@pytest.mark.parametrize("window", [64, 256])
def test_chunks_fit_a_small_window_under_long_headings(window):
    document = parse_file("a.md", f"# {'a.b-c,' * 60}\n\n{'超过两千元的退款需要人工审核。' * 30}".encode()).document
    chunks = Chunker(Tokenizer(f"{BERT}?window={window}&document_prefix=passage:+", CACHE_DIR)).chunk(document)
    assert max(chunk.token_count for chunk in chunks) <= window
    assert "".join(chunk.text for chunk in chunks).count("审核") == 30


def test_a_name_has_one_spelling():
    name = ModelName.parse(f"{BERT}?query_prefix=问 题%26:+&pooling=cls&document_prefix=")
    assert (name.query_prefix, name.document_prefix) == ("问 题&: ", "")
    assert ModelName.parse(str(name)) == name


def test_pull_lists_what_it_has_fetched():
    env = {"PRESSMARK_MODEL": BERT, "PRESSMARK_RERANKER": BERT_RERANKER}
    result = CliRunner().invoke(main, ["models", "pull", "--reranker", "--json"], env=env)
    pulled = json.loads(result.stdout)["models"]
    assert [(each["model"], each["size_bytes"] // 10**7) for each in pulled] == [(BERT, 9), (BERT_RERANKER, 9)]
    assert all(each["files"][-1].endswith("model.safetensors") for each in pulled)


def test_a_bert_reranker_gives_the_scores_on_its_model_card():
    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    with closing(Reranker(BERT_RERANKER, CACHE_DIR)) as reranker:
        scores = asyncio.run(reranker.score("How many people live in Berlin?", texts))
    assert [math.log(score / (1 - score)) for score in scores] == pytest.approx([8.607, -4.320], abs=0.1)


def test_an_embedder_is_no_reranker():
    with pytest.raises(ServiceError, match="not a cross-encoder"):
        Reranker(BERT, CACHE_DIR)


@pytest.fixture(scope="module")
def reranker():
    with closing(Reranker(Settings().reranker, CACHE_DIR)) as reranker:
        yield reranker


RAMBLING = "客户上周在门店买了一台洗衣机，送货时发现外壳有划痕，联系客服后同意退货，但是钱到现在还没有到账。" * 40


@pytest.mark.parametrize("more", ["", RAMBLING], ids=["short", "long"])
def test_the_reranker_reads_both_languages_however_long_the_query(reranker, more):
    texts = ["Parcels ship on Monday.", "退款超过 2000 元需要人工审核。", "Refunds above 2000 need a manual review."]
    wrong, *right = asyncio.run(reranker.score("3000 元退款需要人工审核吗？" + more, texts))
    assert 0 <= wrong < min(right) / 5 <= max(right) <= 1


def test_a_query_does_not_wait_for_a_rerank(reranker, embedder):
    async def scenario():
        reranking = asyncio.create_task(reranker.score("refund", ["Parcels ship on Monday. " * 80] * 200))
        while reranker._streams._queue.empty():
            await asyncio.sleep(0.001)
        await embedder.embed_query("refund")
        return reranking.cancel()

    assert asyncio.run(scenario())
