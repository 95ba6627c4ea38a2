"""Writes reference_vectors.json. It needs torch, so run it in an environment of its own:

pip install sentence-transformers
python make_reference_vectors.py REPOSITORY@COMMIT
"""

import json
import sys
from pathlib import Path

from sentence_transformers import SentenceTransformer

TEXTS = [
    "退款",
    "3000 元退款需要人工审核吗？",
    "Does a refund above 3,000 need a manager's review?",
    "售后规则 > 例外\n已激活的授权不能退货。",
    "Prices\n| Part | Price |\n|---|---|\n| S-42 | €12.50 |",
    "Ｆｕｌｌ　ｗｉｄｔｈ, crème brûlée, Привет, 𠮷 and 🙂",
    # Longer than the window.
    " ".join(f"Parcel {number} may be returned within seven days." for number in range(80)),
]

if __name__ == "__main__":
    repository, commit = sys.argv[1].split("@")
    model = SentenceTransformer(repository, revision=commit, device="cpu").float()
    vectors = model.encode(TEXTS, normalize_embeddings=True).tolist()
    rounded = {text: [round(value, 5) for value in vector] for text, vector in zip(TEXTS, vectors, strict=True)}
    content = json.dumps({"model": sys.argv[1], "vectors": rounded}, ensure_ascii=False, separators=(",", ":"))
    Path(__file__).with_name("reference_vectors.json").write_text(content + "\n", encoding="utf-8")
