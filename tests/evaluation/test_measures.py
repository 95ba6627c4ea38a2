import pytest
import score_search
from hypothesis import given
from hypothesis import strategies as st

from pressmark import Chunk, Hit
from pressmark.v1.evaluation_service_pb2 import Question
from pressmark_server.evaluation import measures
from pressmark_server.evaluation.comparison import OF_QUESTIONS, compare

DOCUMENTS = st.sampled_from("abcdefghijklmn")
TEXTS = st.lists(st.sampled_from(["退款 ", "ＦＥＥ", "fee", " | ", "30", "页" * 400]), max_size=4).map("".join)


def hits_of(*pairs):
    return [Hit(document_id=document, chunk=Chunk(text=text)) for document, text in pairs]


@given(
    st.dictionaries(DOCUMENTS, st.integers(0, 3)).filter(lambda grades: any(grades.values())),
    st.lists(TEXTS, max_size=2),
    st.lists(st.tuples(DOCUMENTS, TEXTS), max_size=20),
)
def test_they_agree_with_the_benchmarks_scorer(relevant, evidence, found):
    # The benchmarks' sets list no document of grade 0, which is one that does not answer.
    labels = {"relevant": {document: grade for document, grade in relevant.items() if grade}, "evidence": evidence}
    run = [{"document_id": document, "text": text} for document, text in found]
    values = measures.judge(Question(relevant=relevant, evidence=evidence), hits_of(*found), 0).values
    assert values["ndcg@10"] == pytest.approx(score_search.ndcg(labels, run))
    assert values["answered"] == score_search.answered(labels, run)


def test_recall_counts_the_first_ten_documents():
    hits = hits_of(*((document, "") for document in "aabcdefghijk"))
    assert measures.recall(Question(relevant={"a": 1, "j": 2, "k": 1, "b": 0}), hits) == pytest.approx(2 / 3)


def test_repeated_text_is_what_an_earlier_hit_already_said():
    hits = hits_of(("a", "Fees apply. Fees apply."), ("b", "FEES apply! 退款免费。"), ("c", "退款免费"))
    assert measures.repeated(Question(), hits) == pytest.approx((9 + 4) / (27 + 8))
    assert measures.repeated(Question(), []) == 0


@pytest.mark.parametrize(
    ("count", "lost", "gained", "worse"),
    [(300, 3, 0, False), (300, 8, 0, True), (300, 30, 22, False), (20, 1, 0, False), (5, 1, 0, True), (1, 1, 0, True)],
)
def test_only_a_fall_beyond_the_noise_is_worse(count, lost, gained, worse):
    same = [1] * (count - lost - gained)
    old, new = same + [1] * lost + [0] * gained, same + [0] * lost + [1] * gained
    assert compare("answered", old, new, OF_QUESTIONS).worse == worse
