"""The service's records, in words."""

from collections.abc import Iterable
from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp

from pressmark import Access, Finding, Job, JobState, Location
from pressmark_server.enums import word


def place(locations: Iterable[Location]) -> str:
    """Such as "page 3" or "sheet Rates, cells A1:D1, A8:D12"."""
    found = list(locations)
    parts = {
        "record": [str(at.record) for at in found if at.record],
        "message": [str(at.message) for at in found if at.message],
        "attachment": [at.attachment for at in found if at.attachment],
        "page": [str(at.page) for at in found if at.page],
        "slide": [str(at.slide) for at in found if at.slide],
        "sheet": [at.sheet for at in found if at.sheet],
        "cells": [at.cell_range for at in found if at.cell_range],
        "line": [str(at.line) for at in found if at.line],
        # A passage is a run of paragraphs, so the first is where to look.
        "paragraph": [str(at.paragraph) for at in found if at.paragraph][:1],
        "anchor": [f"#{at.anchor}" for at in found if at.anchor][:1],
    }
    return ", ".join(f"{name} {', '.join(dict.fromkeys(values))}" for name, values in parts.items() if values)


def state(job: Job) -> str:
    return word(JobState, job.state, " ")


def readers(access: Access) -> str:
    allowed = ", ".join([*access.allow, *(f"user {user}" for user in access.allow_users)]) or "nobody"
    denied = ", ".join([*access.deny, *(f"user {user}" for user in access.deny_users)])
    return f"{allowed}, but not {denied}" if denied else allowed


def local_time(time: Timestamp) -> str:
    return f"{time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M:%S}"


def to_do(job: Job) -> list[str]:
    """Who should do what, if the job needs a person."""
    return [f"for {job.owner}: {job.next_action}"] if job.next_action else []


def trouble(job: Job) -> str:
    """Why a job is not ready, and what to do about it."""
    if job.state == JobState.JOB_STATE_SUPERSEDED:
        return job.error.message or "a later change to the document took its place"
    return _advised(job.error.message or state(job), job.next_action)


def finding(found: Finding) -> str:
    where = place([found.location])
    return _advised(f"{where}: {found.message}" if where else found.message, found.next_action)


def remarks(findings: Iterable[Finding]) -> list[str]:
    """The findings, less those that are the reason for a refusal."""
    return [finding(found) for found in findings if not found.reason]


def open_remarks(job: Job) -> list[str]:
    """Less those that a reviewer has settled."""
    is_approved = job.state in (JobState.JOB_STATE_READY, JobState.JOB_STATE_SCHEDULED)
    return remarks(found for found in job.findings if not (found.holds and is_approved))


def _advised(message: str, next_action: str) -> str:
    return f"{message.rstrip('.')}. {next_action}" if next_action else message
