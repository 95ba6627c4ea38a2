import json
import subprocess
import sys

PROGRAM = """
import logging, sys, structlog
from pressmark_server.logs import configure_logging

def fail(text):
    raise RuntimeError("no luck")

configure_logging()
logging.getLogger("opensearch").warning("body %s", sys.argv[1])
logging.getLogger("docling").warning("odd cell %s", sys.argv[1])
with structlog.contextvars.bound_contextvars(trace_id="job-1"):
    try:
        fail(sys.argv[1])
    except RuntimeError:
        structlog.get_logger().exception("failed")
"""


def test_a_traceback_has_the_trace_id_and_no_variables_and_libraries_are_quiet():
    log = subprocess.run([sys.executable, "-c", PROGRAM, "private words"], capture_output=True, text=True).stderr
    (line,) = map(json.loads, log.splitlines())
    assert line["trace_id"] == "job-1"
    assert "RuntimeError: no luck" in line["exception"]
    assert "private words" not in log
