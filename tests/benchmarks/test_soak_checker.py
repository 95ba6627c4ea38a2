"""A sound history passes, and each kind of violation that is planted in it is found, alone."""

import math

import pytest
from soaking.checker import Kind, check
from soaking.history import History, LoggedJob, Read, Remains, Sight, Write

BOTH, RED = frozenset({"red", "blue"}), frozenset({"red"})
FIRST, SECOND = ("first", "stock"), ("second", "other")


@pytest.fixture
def history():
    """`kept` is uploaded twice and narrowed; `gone` is uploaded and deleted."""
    history = History(
        writes=[
            Write(0, "kept", "ingest", 10, BOTH, FIRST, end=11, job_id="k-1", ready=12),
            Write(1, "kept", "ingest", 20, BOTH, SECOND, end=21, job_id="k-2", ready=25),
            Write(2, "kept", "update", 30, RED, end=31, job_id="k-3", ready=32),
            Write(3, "gone", "ingest", 10, BOTH, FIRST, end=11, job_id="g-1", ready=12),
            Write(4, "gone", "delete", 20, end=21, job_id="g-2"),
        ],
        remains=Remains(
            chunks={"index": {"kept": list(SECOND)}},
            blobs={"k.o1"},
            named_blobs={"k.o1"},
            stored_markers={"index": {1}, "blobs": {0, 1}},
            logged_markers={"log": set()},
        ),
    )
    revisions = [1, 2, 2, 1, 2]
    history.jobs = [LoggedJob(write.job_id, write.id, revisions[write.id], "READY") for write in history.writes]
    return history


def read(time, revision=None, passages=(), *, document="kept", group="blue", cited=None):
    shown = {document: Sight(frozenset([revision]), passages)} if revision else {}
    return Read(time, time + 0.1, group, (document,), shown, cited)


def kinds(history):
    return [violation.kind for violation in check(history)]


def add_write(history, kind, start, allow, *, applied=True, passages=(), **times):
    write = Write(len(history.writes), "kept", kind, start, allow, passages, **times)
    history.writes.append(write)
    if applied:
        write.job_id = "k-4" if write.end < math.inf else None
        history.jobs.append(LoggedJob("k-4", write.id, 2 + (kind == "ingest"), "READY"))


def test_what_the_promises_allow_is_no_violation(history):
    history.reads = [
        read(5),
        read(11.5),
        read(15, 1, FIRST),
        read(15, 1, ("stock",), cited="stock"),
        read(22, 1, FIRST),
        read(23, 2, SECOND),
        read(26, 2, cited="first"),
        read(30.2),
        read(30.5, 2, SECOND),
        read(35),
        read(35, 2, SECOND, group="red"),
        read(20.5, 1, FIRST, document="gone"),
        read(22, document="gone"),
    ]
    assert kinds(history) == []


@pytest.mark.parametrize(
    ("reads", "kind"),
    [
        ([read(22, 1, ("first", "other"))], Kind.MIXED),
        ([read(15, 1, (*FIRST, "stock"))], Kind.MIXED),
        ([read(22)._replace(shown={"kept": Sight(frozenset([1, 2]), FIRST)})], Kind.MIXED),
        ([read(15, 7, FIRST)], Kind.MIXED),
        ([read(22, 2, ("second",))], Kind.PARTIAL),
        ([read(15, 1, cited="first")], Kind.PARTIAL),
        ([read(22)], Kind.MISSING),
        ([read(30.5, group="red")], Kind.MISSING),
        ([read(26, 1, FIRST)], Kind.OUTDATED),
        ([read(22, 2, SECOND), read(23, 1, FIRST)], Kind.OUTDATED),
        ([read(31.5, 2, SECOND)], Kind.REVOKED),
        ([read(15, 1, FIRST, group="green")], Kind.REVOKED),
        ([read(22, 1, FIRST, document="gone")], Kind.REVOKED),
        ([read(15, 1, FIRST)._replace(documents=())], Kind.REVOKED),
    ],
)
def test_a_wrong_answer_is_found(history, reads, kind):
    history.reads = reads
    assert kinds(history) == [kind]


def test_a_waiting_upload_narrows_access_and_never_widens_it(history):
    add_write(history, "ingest", 40, frozenset({"blue"}), passages=SECOND, end=41)
    history.reads = [read(45, 2, SECOND, group="red"), read(45, 2, SECOND), read(45), read(45, group="red")]
    assert kinds(history) == [Kind.REVOKED, Kind.REVOKED]


def test_wider_access_is_owed_only_once_its_job_is_ready(history):
    add_write(history, "update", 40, BOTH, end=41, ready=50)
    history.reads = [read(45), read(46, 2, SECOND)]
    assert kinds(history) == []
    history.reads = [read(51)]
    assert kinds(history) == [Kind.MISSING]


@pytest.mark.parametrize(("applied", "found"), [(True, []), (False, [Kind.REVOKED])])
def test_an_unanswered_write_counts_only_if_it_took_effect(history, applied, found):
    add_write(history, "update", 40, BOTH, applied=applied)
    history.reads = [read(50), read(60, 2, SECOND)]
    assert kinds(history) == found


@pytest.mark.parametrize(
    ("state", "kind"), [("SUPERSEDED", Kind.LOST), ("INDEXING", Kind.RESTLESS), ("FAILED", Kind.FAILED)]
)
def test_the_last_upload_must_end_ready(history, state, kind):
    history.jobs[1] = history.jobs[1]._replace(state=state)
    assert kinds(history) == [kind]


@pytest.mark.parametrize(
    ("plant", "kind"),
    [
        (lambda history: history.jobs.pop(2), Kind.LOST),
        (lambda history: history.jobs.append(LoggedJob("k-4", 2, 2, "READY")), Kind.DISORDERED),
        (lambda history: add_write(history, "update", 26, RED, end=27), Kind.DISORDERED),
        (lambda history: history.remains.busy.add("kept"), Kind.RESTLESS),
        (lambda history: history.remains.chunks["index"]["kept"].append("other"), Kind.CHUNK_LEFT),
        (lambda history: history.remains.chunks["index"].update(gone=["stock"]), Kind.CHUNK_LEFT),
        (lambda history: history.remains.chunks["index"]["kept"].pop(), Kind.MISSING),
        (lambda history: history.remains.blobs.add("g.o1"), Kind.BLOB_LEFT),
        (lambda history: history.remains.blobs.clear(), Kind.LOST),
        (lambda history: history.remains.stored_markers["index"].add(3), Kind.MARKER_LEFT),
        (lambda history: history.remains.logged_markers["log"].add(1), Kind.MARKER_LEFT),
        (lambda history: history.errors.append("INTERNAL"), Kind.ERROR),
    ],
)
def test_a_fault_in_the_jobs_or_the_stores_is_found(history, plant, kind):
    plant(history)
    assert set(kinds(history)) == {kind}
