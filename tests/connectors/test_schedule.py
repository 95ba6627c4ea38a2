"""The rules of a sync record."""

import pytest

from pressmark import Connector, Source, Sync, SyncState
from pressmark.v1.connector_pb2 import SyncSourceRequest
from pressmark_server.connectors import schedule
from pressmark_server.connectors.v1.state_pb2 import SyncRecord


def source(folder="/kb", **fields):
    return Source(id="kb", create_time={"seconds": 1}, connector=Connector(folder=folder), **fields)


@pytest.fixture
def record():
    """Of a sync that "first" holds from 100 until 110."""
    record = SyncRecord()
    schedule.follow(record, source())
    assert not schedule.claim(record, "first", 100, 10)
    schedule.ask(record, SyncSourceRequest(full=True, allow_empty=True))
    assert schedule.claim(record, "first", 100, 10) and schedule.claim(record, "first", 100, 10)
    return record


def test_a_lease_that_runs_out_passes_on_with_its_request_and_a_higher_sequence(record):
    sequence = record.sequence
    assert not schedule.claim(record, "second", 109, 10) and schedule.claim(record, "second", 111, 10)
    assert record.lease.request.full and record.sequence > sequence and record.deaths == 1
    with pytest.raises(schedule.LeaseLost):
        schedule.renew(record, "first", Sync(), 200)
    schedule.end(record, "first", Sync(state=SyncState.SYNC_STATE_COMPLETE), 112)
    assert schedule.public_sync(record, 112).state == SyncState.SYNC_STATE_RUNNING


def test_a_sync_that_is_handed_back_starts_again_at_once_even_on_a_slower_clock(record):
    sequence = record.sequence
    schedule.hand_back(record, "first")
    assert schedule.claim(record, "second", 99, 10) and record.deaths == 0 and record.sequence > sequence


def test_a_sync_that_is_asked_for_during_another_follows_it(record):
    schedule.ask(record, SyncSourceRequest())
    assert not schedule.claim(record, "second", 101, 10)
    schedule.end(record, "first", Sync(state=SyncState.SYNC_STATE_COMPLETE), 102)
    assert schedule.public_sync(record, 102).state == SyncState.SYNC_STATE_QUEUED
    assert schedule.claim(record, "second", 102, 10) and not record.lease.request.full


def test_only_a_change_that_matters_stops_a_sync_and_the_new_place_is_not_taken_to_be_empty(record):
    schedule.follow(record, source(display_name="Handbook"))
    assert record.lease.holder == "first"
    schedule.follow(record, source("/moved"))
    assert schedule.claim(record, "second", 101, 10) and not record.lease.request.allow_empty


def test_a_renewal_that_meets_the_result_does_not_pass_it_off_as_that_of_the_next_sync(record):
    schedule.renew(record, "first", Sync(state=SyncState.SYNC_STATE_COMPLETE), 120)
    schedule.ask(record, SyncSourceRequest())
    assert schedule.public_sync(record, 111).state == SyncState.SYNC_STATE_RUNNING
