import time

import pytest

from pressmark_server.retry_after import seconds_to_wait


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), (" 0.5 ", 0.5), ("-1", 0), ("nan", 0), ("", 0), ("soon", 0), ("Thu, 01 Jan 1998 00:00:00 GMT", 0)],
)
def test_seconds_are_read_and_anything_else_is_no_wait(header, seconds):
    assert seconds_to_wait(header) == seconds


@pytest.mark.parametrize("form", ["%a, %d %b %Y %H:%M:%S GMT", "%A, %d-%b-%y %H:%M:%S GMT", "%a %b %d %H:%M:%S %Y"])
def test_each_form_of_date_is_in_utc_wherever_the_machine_is(form, monkeypatch):
    header = time.strftime(form, time.gmtime(time.time() + 3600))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        seconds = seconds_to_wait(header)
    time.tzset()
    assert seconds == pytest.approx(3600, abs=60)
