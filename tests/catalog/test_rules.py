"""The catalog's pure rules, driven by several callers and workers against a simple model of what readers may see.

Workers here act on the view that they claimed, however stale it has become, and may die at any step.
"""

import copy
from contextlib import suppress
from dataclasses import dataclass, field

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pressmark import Access, ErrorReason, Failure, JobState, Labels, Outcome, Revision, RollbackAccess
from pressmark.v1.document_pb2 import Guards, Validity
from pressmark.v1.job_pb2 import Progress
from pressmark_server.access.identity import Identity
from pressmark_server.catalog import changes, garbage, jobs, work
from pressmark_server.catalog.guards import Call, earlier_answer
from pressmark_server.catalog.record import SEARCH_SECONDS, active, chunk_labels, digest, readable, timestamp
from pressmark_server.catalog.v1.record_pb2 import Build, Parsed, Record, Step, Version
from pressmark_server.errors import ServiceError, unavailable

GROUPS = ("sales", "support")
LEASE_SECONDS = 10
audiences = st.frozensets(st.sampled_from(GROUPS), min_size=1)
sequences = st.sampled_from([0, 0, 0, 1, 2, 3, 4])
workers = st.integers(0, 2)


@dataclass
class Upload:
    number: int
    content: str
    audience: frozenset
    effective: float
    dead: bool = False


@dataclass
class Model:
    """What the callers have been told, and nothing of leases, builds or blobs."""

    latest: Upload | None = None
    published: Upload | None = None
    audiences: list = field(default_factory=list)
    clocks: dict = field(default_factory=lambda: {"content": 0, "access": 0})

    def sees(self, group):
        return self.published.content if self.published and all(group in each for each in self.audiences) else None

    def tick(self, sequence, *clocks):
        for clock in clocks:
            self.clocks[clock] = max(self.clocks[clock], sequence)


@dataclass
class Claim:
    view: Record
    time: float
    parsed: Parsed | None = None
    builds: dict = field(default_factory=dict)


class Catalog(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.now, self.record, self.model = 1000.0, Record(key="k"), Model()
        self.live, self.claims, self.calls, self.answers = ["g0"], {}, [], {}
        self.chunks, self.blobs, self.log, self.shown_at = {}, {}, {}, {}

    def change(self, apply):
        """A conditional write: all of it or, if the rule raises, none."""
        draft = copy.deepcopy(self.record)
        answer = apply(draft)
        self.record = draft
        return answer

    def call(self, sequence, apply):
        guards = Guards(sequence=sequence, replace_scheduled=True)
        call = Call("t", "d", "tester", len(self.calls), guards, kept_revisions=1)
        self.calls.append(call)
        job = self.change(lambda record: apply(record, call))
        if job.outcome == Outcome.OUTCOME_ACCEPTED:
            self.answers[call.request] = job.id
        return job

    def accept(self, job, content, audience, effective=0):
        assert (
            job.revision
            == self.record.revisions
            > max((each.number for each in [self.model.latest] if each), default=0)
        )
        self.model.latest = Upload(job.revision, content, audience, effective)
        self.model.audiences = [*self.model.audiences * bool(self.model.published), audience]

    @rule(
        content=st.sampled_from(["A", "B", "broken"]),
        audience=audiences,
        sequence=sequences,
        delay=st.sampled_from([0, 0, 30]),
    )
    def ingest(self, content, audience, sequence, delay):
        model, effective = self.model, self.now + delay if delay else 0
        validity = Validity(effective_time=timestamp(effective)) if delay else None
        labels = Labels(access=Access(allow=sorted(audience)), validity=validity)
        upload = Version(revision=Revision(file_hash=content, labels=labels))
        try:
            job = self.call(sequence, lambda record, call: changes.ingest(record, call, upload, self.now))
        except changes.OriginalNeeded:
            upload.original = garbage.new_original_name(self.record)
            self.blobs[upload.original] = content
            job = self.call(sequence, lambda record, call: changes.ingest(record, call, upload, self.now))

        if 0 < sequence < model.clocks["access"] and model.audiences:
            audience = model.audiences[-1]
        latest = model.latest
        same = latest and (latest.content, latest.audience, latest.effective) == (content, audience, effective)
        if sequence and (sequence < model.clocks["content"] or (sequence == model.clocks["content"] and not same)):
            assert job.outcome == Outcome.OUTCOME_STALE
            return
        model.tick(sequence, "content", "access")
        if same and not latest.dead:
            assert job.outcome == Outcome.OUTCOME_UNCHANGED
        else:
            assert job.outcome == Outcome.OUTCOME_ACCEPTED
            self.accept(job, content, audience, effective)

    @precondition(lambda self: self.model.latest)
    @rule(audience=audiences, sequence=sequences)
    def change_access(self, audience, sequence):
        labels = Labels(access=Access(allow=sorted(audience)))
        job = self.call(sequence, lambda record, call: changes.update(record, call, labels, ["access"], 0, self.now))
        assert (job.outcome == Outcome.OUTCOME_STALE) == (0 < sequence < self.model.clocks["access"])
        if job.outcome == Outcome.OUTCOME_ACCEPTED:
            self.model.tick(sequence, "access")
            self.model.audiences, self.model.latest.audience = [audience], audience

    @precondition(lambda self: self.model.latest)
    @rule()
    def change_metadata(self):
        self.call(0, lambda record, call: changes.update(record, call, Labels(), ["metadata"], 0, self.now))

    @rule(sequence=sequences)
    def delete(self, sequence):
        model = self.model
        job = self.call(sequence, lambda record, call: changes.delete(record, call, self.now))
        assert (job.outcome == Outcome.OUTCOME_STALE) == (0 < sequence < model.clocks["content"])
        if job.outcome == Outcome.OUTCOME_ACCEPTED:
            model.tick(sequence, "content", "access")
            model.latest = model.published = None
            model.audiences = model.audiences[-1:] if model.clocks["access"] > model.clocks["content"] else []

    @precondition(lambda self: self.model.latest)
    @rule(back=st.integers(1, 3))
    def roll_back(self, back):
        number, whose = self.record.revisions - back, RollbackAccess.ROLLBACK_ACCESS_CURRENT
        with suppress(ServiceError):
            job = self.call(0, lambda record, call: changes.rollback(record, call, number, whose, self.now))
            self.accept(job, self.blobs[self.record.versions[-1].original], self.model.audiences[-1])

    @precondition(lambda self: self.model.latest)
    @rule()
    def cancel(self):
        with suppress(ServiceError):
            self.change(lambda record: changes.cancel(record, record.job.id, "tester", self.now))
            assert self.model.published is not self.model.latest
            self.model.latest.dead = True

    @precondition(lambda self: len(self.live) < 3)
    @rule()
    def add_generation(self):
        self.live.append(f"g{len(self.calls)}-{len(self.live)}-{self.now}")

    @precondition(lambda self: len(self.live) > 1)
    @rule()
    def drop_spare_generation(self):
        dropped = self.live.pop()
        self.chunks = {place: chunk for place, chunk in self.chunks.items() if place[0] != dropped}
        self.now += 0.001

    @rule(seconds=st.sampled_from([1, 8, 40]))
    def wait(self, seconds):
        self.now += seconds

    @precondition(lambda self: self.claims)
    @rule(worker=workers)
    def die(self, worker):
        self.claims.pop(worker, None)

    @precondition(lambda self: self.claims)
    @rule(worker=workers)
    def meet_an_outage(self, worker):
        if claim := self.claims.pop(worker, None):
            attempts = self.record.job.attempts
            if self.finish(claim, lambda record: work.set_back(record, unavailable("A store").failure, self.now)):
                assert self.record.job.attempts == attempts - (claim.view.lease.step == Step.STEP_INGEST)

    @rule(worker=workers, moves=st.integers(1, 4))
    def work(self, worker, moves):
        for _ in range(moves):
            if claim := self.claims.get(worker):
                steps = {Step.STEP_INGEST: self.build, Step.STEP_REPAIR: self.build, Step.STEP_TIDY: self.tidy}
                if steps[claim.view.lease.step](claim):
                    del self.claims[worker]
            else:
                self.claim(worker)

    def claim(self, worker):
        holder = f"{worker}/{self.record.leases}"
        if self.change(lambda record: work.claim(record, holder, self.live, LEASE_SECONDS, self.now)):
            self.claims[worker] = Claim(copy.deepcopy(self.record), self.now)
        if self.record.job.error.reason == ErrorReason.ERROR_REASON_TOO_MANY_ATTEMPTS:
            self.model.latest.dead = True

    def finish(self, claim, apply):
        def guarded(record):
            work.check_lease(record, claim.view.lease.holder)
            work.note_progress(record, claim.parsed, Progress())
            apply(record)

        try:
            self.change(guarded)
        except work.LeaseLost:
            return False
        return True

    def build(self, claim):
        """One move of an ingest or a repair. Returns whether it was the last."""
        view, is_new = claim.view, claim.view.lease.step == Step.STEP_INGEST
        version = view.versions[-1] if is_new else active(view)
        content, labels = version.revision.file_hash, chunk_labels(version)
        if content == "broken":
            if self.finish(claim, lambda record: work.fail(record, Failure(), "", [], self.now)):
                self.model.latest.dead = True
            return True
        if not claim.parsed:
            claim.parsed = version.parsed if version.HasField("parsed") else Parsed(blob=garbage.parsed_name(view))
            if not version.HasField("parsed"):
                self.blobs[claim.parsed.blob] = content
        if is_new and version.revision.effective_time.seconds > self.now:
            self.finish(claim, lambda record: work.put_to_rest(record, JobState.JOB_STATE_SCHEDULED, "", self.now))
            return True
        if missing := set(self.live).difference(claim.builds):
            for generation in missing:
                self.chunks[generation, view.lease.number] = (version.revision.number, content, labels)
                claim.builds[generation] = Build(number=view.lease.number, labels=digest(labels))
            return False
        if self.finish(claim, lambda record: work.publish(record, claim.builds, self.live, self.now)) and is_new:
            latest = self.model.latest
            assert (latest.number, latest.dead) == (version.revision.number, False), "only the newest is published"
            assert latest.effective <= self.now + 1
            self.model.published, self.model.audiences = latest, [latest.audience]
        return True

    def tidy(self, claim):
        view = claim.view
        self.chunks = {
            place: chunk
            for place, chunk in self.chunks.items()
            if not garbage.is_garbage_build(view, place[1], claim.time)
        }
        self.blobs = {name: content for name, content in self.blobs.items() if not garbage.is_garbage_blob(view, name)}
        self.log.update((job.id, job) for job in view.outbox)
        self.change(lambda record: work.finish_tidying(record, view, claim.time, [], self.now))
        return True

    def shown(self, group):
        """What a search of the serving generation returns: its own filter, then the record's check."""
        if not readable(self.record, Identity("tester", "t", frozenset([group]), frozenset()), self.now):
            return None
        _, content, labels = self.chunks["g0", self.record.builds["g0"].number]
        return content if group in labels.access.allow else None

    @invariant()
    def readers_see_what_the_model_says(self):
        for group in GROUPS:
            # Until an update's job ends, those whom it newly allows may find nothing.
            assert self.shown(group) in (self.model.sees(group), *[None] * bool(self.record.updates))

    @invariant()
    def nothing_needed_is_collected(self):
        for version in self.record.versions:
            names = [version.original, *[version.parsed.blob] * version.HasField("parsed")]
            assert {self.blobs.get(name) for name in names} == {version.revision.file_hash}
        for generation in set(self.live).intersection(self.record.builds):
            place = generation, self.record.builds[generation].number
            assert self.chunks[place][0] == self.model.published.number
            self.shown_at[place] = self.now
        for place, time in self.shown_at.items():
            assert place in self.chunks or place[0] not in self.live or self.now > time + SEARCH_SECONDS

    @invariant()
    def every_accepted_call_has_its_job_and_a_retry_gets_it(self):
        for request, job_id in self.answers.items():
            assert jobs.find_job(self.record, job_id) or job_id in self.log
            assert earlier_answer(self.record, self.calls[request]) == job_id

    def teardown(self):
        """Left alone, every job comes to rest; after a sweep, only what the record names is left."""
        self.claims.clear()
        for swept in (False, True):
            if swept:
                self.change(lambda record: garbage.report_strays(record, self.now))
            for _ in range(8):
                self.wait(40)
                self.work(0, moves=12)
        record = self.record
        assert not (work.agenda(record) or record.HasField("lease") or any(map(jobs.is_open, jobs.all_jobs(record))))
        assert set(self.chunks) == {(name, record.builds[name].number) for name in self.live if record.active}
        assert set(self.blobs) == {
            name for each in record.versions for name in (each.original, each.parsed.blob) if name
        }
        assert not self.model.latest or self.model.latest.dead or self.model.latest is self.model.published
        self.readers_see_what_the_model_says()


Catalog.TestCase.settings = settings(
    max_examples=400, stateful_step_count=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
TestCatalog = seed(2027)(Catalog).TestCase
