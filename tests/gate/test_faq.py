import pytest

from pressmark.v1.content_pb2 import BlockType
from pressmark.v1.correction_pb2 import FaqEntry
from pressmark_server.errors import ServiceError
from pressmark_server.gate.faq import faq_file


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("退款多久到账？", "审核通过后 3 个工作日。\n节假日顺延。"),
        ("How do I reset it", "Hold the button."),
        ("Is <b>this</b> *bold*?", "<!-- no --> <script>alert(1)</script>\n# Not a heading\n---\n| a | b |\n&amp;"),
        ("version: 2", "owner: nobody\nauthority: draft"),
        ("Cookies?", "We use cookies. Accept all cookies\nCopyright 2026 Acme. All rights reserved."),
    ],
)
def test_the_text_stays_text(parse, question, answer):
    name, content = faq_file(FaqEntry(question=question, answer=answer))
    document = parse(content, name)
    (block,) = document.blocks
    assert (block.type, document.title) == (BlockType.BLOCK_TYPE_FAQ, question)
    assert block.text in (f"Q: {question}\nA: {answer}", f"问：{question}\n答：{answer}")
    assert not document.findings


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("Call 138 0013 8000.", "phone number"), ("Write to ann@example.com.", "email address"), (" \n", "empty")],
)
def test_an_unfit_answer_is_refused_without_quoting_it(answer, cause):
    with pytest.raises(ServiceError, match=cause) as raised:
        faq_file(FaqEntry(question="Whom do I ask?", answer=answer))
    assert "138" not in str(raised.value) and "ann@" not in str(raised.value)
