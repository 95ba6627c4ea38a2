"""The catalog's rules for a document in a source, driven by writers, reviewers, admins and a worker.

`test_rules.py` has the races between workers. Here each step is whole, and only the policy is in question.
"""

import copy
from contextlib import suppress

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pressmark import Access, BlockCorrection, JobState, Labels, Outcome, ReviewPolicy, Revision, Source, VersionRule
from pressmark.v1.document_pb2 import Guards, Review
from pressmark.v1.review_service_pb2 import Correction
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import bounds, changes, garbage, governance, policy, review, work
from pressmark_server.catalog.guards import Call
from pressmark_server.catalog.record import active, chunk_labels, digest, readable, timestamp
from pressmark_server.catalog.v1.record_pb2 import Build, Record, Stated, Step, Version
from pressmark_server.errors import ServiceError
from pressmark_server.sources import definitions

GROUPS = ("sales", "support")
audiences = st.sets(st.sampled_from(GROUPS), min_size=1).map(lambda groups: Access(allow=sorted(groups)))


class InASource(RuleBasedStateMachine):
    """A file's bytes are its version number."""

    def __init__(self):
        super().__init__()
        self.now, self.record = 1000.0, Record(key="k")
        self.set_policy(ReviewPolicy.REVIEW_POLICY_ALWAYS, Access(allow=GROUPS))
        # The highest version that was published, and that was accepted.
        self.published = self.newest = 0
        self.must_be_reviewed = set()

    def change(self, apply):
        """A conditional write: all of it or, if the rule raises, none."""
        self.now += 1
        draft = copy.deepcopy(self.record)
        with suppress(ServiceError):
            answer = apply(draft, Call("t", "d", "tester", 0, Guards(), kept_revisions=0, source=self.source))
            self.record = draft
            return answer

    @rule(review_policy=st.sampled_from([ReviewPolicy.REVIEW_POLICY_ALWAYS, 0]), widest=audiences)
    def set_policy(self, review_policy, widest):
        fields = {
            "review_policy": review_policy,
            "widest_access": widest,
            "version_rule": VersionRule.VERSION_RULE_LABEL,
        }
        self.source = definitions.completed(Source(id="s", **fields), "owner")
        self.change(lambda record, _: governance.confine(record, self.source, self.now))

    @rule(number=st.integers(1, 5), access=audiences, labelled=st.booleans())
    def ingest(self, number, access, labelled):
        def apply(record, call):
            revision = Revision(file_hash=str(number), labels=Labels(access=access))
            upload = Version(
                revision=revision, given_label=str(number) * labelled, original=garbage.new_original_name(record)
            )
            policy.govern_upload(upload, self.source)
            return changes.ingest(record, call, upload, self.now)

        if (job := self.change(apply)) and job.outcome == Outcome.OUTCOME_ACCEPTED:
            self.newest = max(self.newest, number)
            if self.source.review_policy == ReviewPolicy.REVIEW_POLICY_ALWAYS:
                self.must_be_reviewed.add(job.revision)

    @rule(access=audiences)
    def change_access(self, access):
        self.change(lambda record, call: changes.update(record, call, Labels(access=access), ["access"], 0, self.now))

    @precondition(lambda self: self.record.job.state == JobState.JOB_STATE_NEEDS_REVIEW)
    @rule(leave_out=st.booleans(), access=st.none() | audiences)
    def approve(self, leave_out=False, access=None):
        def apply(record, _):
            asked = Correction(blocks=[BlockCorrection(block_id="b1", leave_out=True)] * leave_out)
            if access:
                bounds.confine_given(access, self.source)
                asked.MergeFrom(Correction(fields=["access"], labels=Labels(access=access)))
            return review.decide(record, record.revisions, Review(reviewer="wang", approved=True), asked, self.now)

        self.change(apply)

    @rule()
    def work(self):
        before = active(self.record)
        self.change(lambda record, _: self.take_step(record))
        after = active(self.record)
        if before and any(made.blocks for made in before.corrections) and not after.revision.review.approved:
            assert any(made.blocks for made in after.corrections), "what was left out came back unreviewed"

    def take_step(self, record):
        if not work.claim(record, f"worker {self.now}", ["g"], 10, self.now):
            return
        if record.lease.step == Step.STEP_TIDY:
            work.finish_tidying(record, copy.deepcopy(record), self.now, [], self.now)
            return
        version = active(record)
        if record.lease.step == Step.STEP_INGEST:
            version = record.versions[-1]
            version.parsed.blob = version.parsed.blob or garbage.parsed_name(record)
            stated = {
                each.revision.number: Stated(version_label=each.revision.file_hash, effective_time=timestamp(1))
                for each in (version, *governance.unread_rivals(record))
            }
            if not governance.judge(record, stated, [], 0, self.now):
                return
            if review.needs_review(version):
                work.put_to_rest(record, JobState.JOB_STATE_NEEDS_REVIEW, "", self.now)
                return
        work.publish(
            record, {"g": Build(number=record.lease.number, labels=digest(chunk_labels(version)))}, ["g"], self.now
        )

    @invariant()
    def an_older_file_never_replaces_a_newer_and_none_skips_its_review(self):
        if version := active(self.record):
            assert int(version.revision.file_hash) >= self.published
            self.published = int(version.revision.file_hash)
            assert version.revision.review.approved or version.revision.number not in self.must_be_reviewed

    @invariant()
    def nobody_reads_beyond_the_widest_access(self):
        for group in set(GROUPS).difference(self.source.widest_access.allow):
            assert not readable(self.record, Identity("tester", "t", frozenset([group]), frozenset()), self.now)

    def teardown(self):
        """Once every hold is approved, the newest file that was accepted is the one that serves."""
        for _ in range(24):
            self.work()
            if self.record.job.state == JobState.JOB_STATE_NEEDS_REVIEW:
                self.approve()
        self.an_older_file_never_replaces_a_newer_and_none_skips_its_review()
        assert self.published == self.newest


InASource.TestCase.settings = settings(
    max_examples=200, stateful_step_count=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
TestInASource = seed(2027)(InASource).TestCase


def test_an_upload_past_those_that_can_be_put_in_order_is_refused_rather_than_any_dropped():
    machine = InASource()
    for number in (20, *range(1, 12)):
        machine.ingest(number, Access(allow=GROUPS), labelled=False)
    assert machine.record.revisions == 9
    machine.teardown()
    assert machine.published == 20
