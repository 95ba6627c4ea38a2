"""Whether a document that could be read may be published."""

from pressmark.v1.content_pb2 import ParsedDocument, Verdict


def judge(document: ParsedDocument, size_bytes: int) -> Verdict.ValueType:
    """Adds the findings that any format can have, and the quality score."""
    document.quality_score = 1
    return Verdict.VERDICT_REVIEW if any(finding.holds for finding in document.findings) else Verdict.VERDICT_PUBLISH
