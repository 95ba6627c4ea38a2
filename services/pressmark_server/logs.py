"""Where log lines go and what they look like."""

import logging
import sys
import traceback

import stamina
import structlog
from structlog.typing import Processor

# opensearch-py logs request and response bodies, which hold document text. Its failures reach us as exceptions.
_SILENCED = ("opensearch", "opensearchpy")


def configure_logging() -> None:
    """Logs to stderr, readable on a terminal and as JSON lines elsewhere. Libraries are heard only on errors."""
    stamps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        # Plain tracebacks: the richer ones show local variables, which hold document text and tokens.
        structlog.processors.format_exc_info,
    ]
    renderer: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    # Its own hook would log every argument of a call that it retries.
    stamina.instrumentation.set_on_retry_hooks([])
    structlog.configure(
        processors=[*stamps, renderer, *[_over_progress_bar] * sys.stderr.isatty()],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        # sys.stderr is looked up for each line, because a progress bar replaces it while it is shown.
        logger_factory=lambda *_: structlog.WriteLogger(sys.stderr),
    )

    libraries = logging.StreamHandler()
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=stamps))
    libraries.setLevel(logging.ERROR)
    logging.basicConfig(handlers=[libraries], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    for name in _SILENCED:
        logging.getLogger(name).setLevel(logging.CRITICAL)


def _over_progress_bar(_logger: object, _method: str, line: object) -> str:
    """Clears the terminal's line, where another process may be drawing one."""
    return f"\r\x1b[K{line}"


def describe_fault(error: BaseException) -> dict[str, str]:
    """An unexpected exception's type and place, for the log. Its message may quote a document."""
    while error.__cause__:
        error = error.__cause__
    return {"fault": type(error).__name__, "stack": "".join(traceback.format_tb(error.__traceback__))}
