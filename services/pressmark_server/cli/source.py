"""`pressmark source`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from pressmark import Access, Authority, Client
from pressmark.v1.source_pb2 import Preset, Reviewers, ReviewPolicy, Source, VersionRule
from pressmark_server.cli import options, parse_options, wording
from pressmark_server.cli.calling import subcommand
from pressmark_server.cli.connector_options import connector_options
from pressmark_server.cli.terminal import as_dict, count, say, say_json
from pressmark_server.enums import by_word, word

_ENUMS: dict[str, Any] = {
    "preset": Preset,
    "authority": Authority,
    "version_rule": VersionRule,
    "review_policy": ReviewPolicy,
}
_text = partial(click.option, type=options.TEXT)
_groups = partial(_text, metavar="GROUP", multiple=True)
_id = click.argument("source_id", type=options.TEXT, metavar="ID")


def _choice(flag: str, field: str, help: str) -> Callable[..., Any]:
    words = by_word(_ENUMS[field], "-")

    def value(_context: click.Context, _option: click.Parameter, chosen: str | None) -> int | None:
        return words.get(chosen or "")

    return click.option(flag, field, type=click.Choice(words, case_sensitive=False), callback=value, help=help)


_FIELD_OPTIONS: list[Callable[..., Any]] = [
    _choice("--preset", "preset", "Gives the authority, version rule, required fields and review policy."),
    _text("--name", "display_name", help="A name for people."),
    _text("--owner", help="Who must act when a file fails or is held.  [default: you]"),
    _text("--business-scope", help="What its documents are about."),
    _text("--authorization", "authorization_note", help="Who allowed their use, and on what terms."),
    _groups("--allow", help="Who may read its documents by default. Repeatable."),
    _groups("--widest", help="Whom a document may allow at most. Repeatable.  [default: as --allow]"),
    _groups("--deny", help="Who may read none of them, whatever their own access. Repeatable."),
    _choice("--authority", "authority", "How far its documents' word counts."),
    _choice("--version-rule", "version_rule", "Which of two revisions is the newer."),
    _text("--time-zone", metavar="ZONE", help="Where bare dates are read, such as Asia/Shanghai.  [default: UTC]"),
    _text("--require", "required_fields", metavar="FIELD", multiple=True, help="Hold a file without it. Repeatable."),
    _choice("--review", "review_policy", "Which revisions wait for a reviewer."),
    click.option("--sample", "sample_percent", type=click.IntRange(1, 100), help="The percentage that is sampled."),
    _groups("--reviewer", help="A group that reviews it. Repeatable.  [default: every reviewer]"),
    _text("--reviewer-user", metavar="SUBJECT", multiple=True, help="A user who reviews it. Repeatable."),
    parse_options.chunk_size,
    parse_options.chunk_overlap,
    parse_options.ticket_fields,
    connector_options,
]


@click.group()
def source() -> None:
    """Register where documents come from, and the policy that they are published under."""


_command = partial(subcommand, source, "admin")


@_command("create", _id, *_FIELD_OPTIONS)
def create(client: Client, source_id: str, json_output: bool, **given: Any) -> None:
    """Register a source."""
    _show(client.create_source(source_id, **_fields(given, Access(allow=given["allow"]))), json_output)


@_command(
    "update",
    _id,
    *_FIELD_OPTIONS,
    _text("--reset", metavar="FIELD", multiple=True, help="Put a field that `show` prints back to its default."),
)
def update(client: Client, source_id: str, reset: tuple[str, ...], json_output: bool, **given: Any) -> None:
    """Change what is given. A narrower --widest also cuts down the access of the documents that it has."""
    if unknown := set(reset) - set(Source.DESCRIPTOR.fields_by_name) or {"id", "etag"}.intersection(reset):
        raise click.BadParameter(f"{min(unknown)} is no field that can be reset", param_hint="--reset")
    current = client.get_source(source_id)
    if not (fields := dict.fromkeys(reset) | _fields(given, current.widest_access)):
        raise click.UsageError("give at least one option to change")
    _show(client.update_source(source_id, etag=current.etag, **fields), json_output)


@_command("show", _id)
def show(client: Client, source_id: str, json_output: bool) -> None:
    """Print a source."""
    _show(client.get_source(source_id), json_output)


@_command("list")
def list_sources(client: Client, json_output: bool) -> None:
    """List the sources."""
    found = list(client.list_sources())
    if json_output:
        say_json({"sources": found})
        return
    for each in found:
        say(f"{each.id}  {_policy(each)}; owner {each.owner}")
    say(f"{count(len(found), 'source')}.")


@_command("presets")
def presets(client: Client, json_output: bool) -> None:
    """List what each preset sets."""
    found = client.list_presets()
    if json_output:
        say_json({"presets": found})
        return
    for each in found:
        say(f"{_word(each, 'preset'):<16}{_policy(each)}")


@_command("remove", _id, click.option("--delete-documents", is_flag=True, help="Delete each of its documents too."))
def remove(client: Client, source_id: str, delete_documents: bool, json_output: bool) -> None:
    """Remove a source. Its published documents stay, with no source, and its other uploads are cancelled."""
    client.get_source(source_id)  # The server takes an unknown id, but a mistyped one must not look like success.
    done = client.delete_source(source_id, delete_documents=delete_documents)
    if json_output:
        say_json(done)
    else:
        outcome = (
            f"{count(done.deleted, 'document')} deleted" if delete_documents else f"{count(done.kept, 'document')} kept"
        )
        say(f"{source_id} is removed; {outcome}.")


@_command("require", click.argument("switch", type=click.Choice(["on", "off"]), required=False))
def require(client: Client, switch: str | None, json_output: bool) -> None:
    """Set, or show, whether this tenant refuses uploads that name no source."""
    policy = client.set_tenant_policy(require_source=switch == "on") if switch else client.get_tenant_policy()
    if json_output:
        say_json(policy)
    else:
        say("Every upload must name a source." if policy.require_source else "An upload need not name a source.")


def _fields(given: dict[str, Any], widest: Access) -> dict[str, Any]:
    """The source's fields that the options set. `widest` is its widest access but for --widest and --deny."""
    groups, users = given["reviewer"], given["reviewer_user"]
    if given["widest"] or not (widest.allow or widest.allow_users):
        widest.allow[:], widest.allow_users[:] = given["widest"] or ["everyone"], []
    widest.deny[:] = given["deny"] or list(widest.deny)
    reading = parse_options.from_command_line(given["chunk_size"], given["chunk_overlap"], given["ticket_fields"])
    fields = given | {
        "default_access": Access(allow=given["allow"]) if given["allow"] else None,
        "widest_access": widest if given["widest"] or given["deny"] else None,
        "reviewers": Reviewers(groups=groups, users=users) if groups or users else None,
        "chunk_profile": reading.chunk_profile if reading.chunk_profile.ByteSize() else None,
        "ticket_fields": reading.ticket_fields if given["ticket_fields"] else None,
    }
    if given["sample_percent"] and not given["review_policy"]:
        fields["review_policy"] = ReviewPolicy.REVIEW_POLICY_SAMPLED
    known = Source.DESCRIPTOR.fields_by_name
    return {name: value for name, value in fields.items() if name in known and value not in (None, ())}


def _word(shown: Source, field: str) -> str:
    return word(_ENUMS[field], getattr(shown, field), "-")


def _policy(shown: Source) -> str:
    review = _word(shown, "review_policy") + f" {shown.sample_percent}%" * bool(shown.sample_percent)
    required = f"; requires {', '.join(shown.required_fields)}" * bool(shown.required_fields)
    return f"{_word(shown, 'authority')}; by {_word(shown, 'version_rule')}; review {review}{required}"


def _show(shown: Source, json_output: bool) -> None:
    if json_output:
        say_json(shown)
        return
    plain = as_dict(shown)
    for field, value in shown.ListFields():
        if field.name in _ENUMS:
            text = _word(shown, field.name)
        elif isinstance(value, Access):
            text = wording.readers(value)
        else:
            text = _flat(plain[field.name])
        say(f"{field.name:<20}{text}")


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name} {_flat(inner)}" for name, inner in value.items() if inner)
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value)
