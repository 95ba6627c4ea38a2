"""Why a file cannot be read, and the answer that says so."""

import hashlib

from pressmark.v1.content_pb2 import Finding, ParsedDocument, ParseStatus, SourceType, Verdict
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark.v1.parse_service_pb2 import ParseResponse
from pressmark_server.parse.version import PARSER_VERSION


class Rejection(Exception):
    """Nothing usable can be read from a file. The message never quotes it."""

    def __init__(self, reason: ErrorReason.ValueType, message: str, next_action: str) -> None:
        super().__init__(message)
        self.finding = Finding(reason=reason, message=message, next_action=next_action)

    def response(
        self, content: bytes, source_type: SourceType.ValueType = SourceType.SOURCE_TYPE_UNSPECIFIED
    ) -> ParseResponse:
        document = ParsedDocument(
            source_type=source_type,
            file_hash=hashlib.sha256(content).hexdigest(),
            parser_version=PARSER_VERSION,
            parse_status=ParseStatus.PARSE_STATUS_FAILED,
            findings=[self.finding],
        )
        return ParseResponse(verdict=Verdict.VERDICT_REJECT, document=document)


def empty(message: str) -> Rejection:
    return Rejection(ErrorReason.ERROR_REASON_EMPTY_FILE, message, "Check that this is the file you meant to send.")


def unsupported(
    what: str, next_action: str = "Save it as PDF, DOCX, XLSX, PPTX, HTML, Markdown, CSV or text."
) -> Rejection:
    message = f"The file is {what}, which Pressmark does not read."
    return Rejection(ErrorReason.ERROR_REASON_UNSUPPORTED_FORMAT, message, next_action)


def unreadable(
    message: str, next_action: str = "Open it in the program that made it and save a new copy."
) -> Rejection:
    return Rejection(ErrorReason.ERROR_REASON_UNREADABLE_FILE, message, next_action)


def password_protected() -> Rejection:
    return Rejection(
        ErrorReason.ERROR_REASON_PASSWORD_PROTECTED, "The file needs a password.", "Save a copy without the password."
    )


def too_large(limit_mb: int) -> Rejection:
    return Rejection(
        ErrorReason.ERROR_REASON_FILE_TOO_LARGE,
        f"The file is larger than the limit of {limit_mb} MB.",
        "Split the file, or raise PRESSMARK_MAX_FILE_MB.",
    )


def too_many_pixels(limit: int) -> Rejection:
    message = f"The image has more than the limit of {limit // 10**6} million pixels."
    return Rejection(ErrorReason.ERROR_REASON_FILE_TOO_LARGE, message, "Save it at a lower resolution.")


def past_limit(limit: str, setting: str) -> Rejection:
    return Rejection(
        ErrorReason.ERROR_REASON_PARSE_LIMIT, f"Parsing was stopped at {limit}.", f"Split the file, or raise {setting}."
    )
