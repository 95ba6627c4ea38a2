"""Which writes are noted, and what a restore makes of the notes, by the catalog's rules alone."""

from itertools import count

import pytest

from pressmark.v1.document_pb2 import Access, Guards, Labels, Review, Revision, Validity
from pressmark.v1.job_pb2 import JobState
from pressmark.v1.review_service_pb2 import Correction
from pressmark_server.access.identity import Identity
from pressmark_server.backup.rules import Fate, revive
from pressmark_server.catalog import changes, review, work
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.record import readable, timestamp
from pressmark_server.catalog.revocation_store import Noted
from pressmark_server.catalog.revocations import revoked
from pressmark_server.catalog.v1.record_pb2 import Record, Version

GROUPS = ("support", "sales", "others")


def copy(record):
    return Record.FromString(record.SerializeToString())


class Document:
    def __init__(self):
        self.record, self.notes, self.clock = Record(key="k"), [], count(1000)
        self.blobs = set()

    def write(self, rule):
        before, now = copy(self.record), next(self.clock)
        rule(self.record, Call("acme", "a", "tester", now, Guards(), 10), now)
        if note := revoked(before, self.record):
            self.notes.append(Noted(note, True))
        self.record.stamp = now
        return self

    def upload(self, *allow, deny=(), ends=None):
        self.blobs.add(name := f"o0-{next(self.clock)}")
        labels = Labels(access=Access(allow=allow, deny=deny), validity=ends and Validity(expire_time=timestamp(ends)))
        version = Version(revision=Revision(file_hash=name, labels=labels), original=name)
        return self.write(lambda record, call, now: changes.ingest(record, call, version, now))

    def update(self, *allow, deny=()):
        labels = Labels(access=Access(allow=allow, deny=deny))
        return self.write(lambda record, call, now: changes.update(record, call, labels, ["access"], 0, now))

    def claim(self):
        return self.write(lambda record, _, now: work.claim(record, "worker", [], 10, now))

    def publish(self):
        return self.claim().write(lambda record, _, now: work.publish(record, {}, [], now))

    def hold(self):
        held = JobState.JOB_STATE_NEEDS_REVIEW
        return self.claim().write(lambda record, _, now: work.put_to_rest(record, held, "", now))

    def back_up(self):
        self.backup = copy(self.record)
        return self

    def restore(self):
        self.record = copy(self.backup)
        notes = [each for each in self.notes if each.note.after >= self.record.stamp]
        self.fates = revive(self.record, notes, self.blobs, next(self.clock))
        return self

    def readers(self, now=2000):
        callers = {group: Identity("user", "acme", frozenset([group]), frozenset()) for group in GROUPS}
        return {group for group, caller in callers.items() if readable(self.record, caller, now)}


def published(*allow):
    return Document().upload(*allow).publish()


def test_what_takes_nothing_away_is_not_noted():
    document = published("support").upload("sales", "support").publish().update("everyone").upload("everyone").hold()
    assert document.notes == []
    assert Document().upload("support", ends=1500).publish().notes == []


def test_a_new_denial_is_a_narrowing():
    assert published("everyone").back_up().update("everyone", deny=["sales"]).restore().readers() == {
        "support",
        "others",
    }


def test_a_waiting_revision_does_not_get_back_the_wider_list_that_it_had():
    document = published("support").upload("everyone").back_up().update("support")
    assert document.restore().publish().readers() == {"support"}


def test_a_reviewers_narrowing_holds():
    asked = Correction(fields=["access"], labels=Labels(access=Access(allow=["sales"])))
    document = Document().upload("everyone").hold().back_up()
    document.write(lambda record, _, now: review.decide(record, 1, Review(approved=True), asked, now))
    document.restore().write(lambda record, _, now: review.decide(record, 1, Review(approved=True), Correction(), now))
    assert document.publish().readers() == {"sales"}


def test_a_list_for_later_text_does_not_open_the_earlier_text():
    assert published("support").back_up().upload("support").publish().update("sales").restore().readers() == set()


def test_a_later_revisions_end_is_the_end_of_the_restored_one_too():
    document = published("support").back_up().upload("support", ends=1500).publish().restore()
    assert (document.readers(1499), document.readers(1500)) == ({"support"}, set())


def test_a_second_restore_of_the_same_backup_keeps_both_lives_revocations():
    document = published("everyone").back_up().update("sales", "support").restore().update("sales", "others")
    assert document.restore().readers() == {"sales", "others"}


def test_a_lease_is_given_up_and_costs_no_attempt():
    document = Document().upload("support").claim().back_up().restore()
    assert (document.record.HasField("lease"), document.record.job.attempts) == (False, 0)
    assert document.publish().readers() == {"support"}


@pytest.mark.parametrize(("lost", "kept", "is_missed"), [(0, [2, 3], False), (1, [1, 3], True), (2, [1, 2, 3], True)])
def test_a_revision_whose_blobs_are_gone_is_not_served(lost, kept, is_missed):
    document = published("support").upload("support").publish().upload("support").back_up()
    document.blobs.remove(document.record.versions[lost].original)
    record = document.restore().record
    assert ([version.revision.number for version in record.versions], Fate.LOST in document.fates) == (kept, is_missed)
    assert (record.active, record.job.state == JobState.JOB_STATE_FAILED) == (0 if lost == 1 else 2, lost == 2)
