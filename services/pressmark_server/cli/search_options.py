"""The options that describe a search, which `search` and `explain` share."""

import operator
import re
from functools import reduce
from typing import Any

import click
from google.protobuf.json_format import Parse, ParseError

from pressmark._search import EXPANSIONS, MODES
from pressmark.filters import Check, Field, Meta, Scalar
from pressmark.v1.search_service_pb2 import Filter
from pressmark_server.cli import options

_COMPARISON = re.compile(r"\s*([^=!<>]+?)\s*(==?|!=|[<>]=?)\s*([^=<>\s].*?)\s*", re.DOTALL)
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", re.ASCII)
_ORDERS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_BOOLEANS = {"true": True, "false": False}


class _Comparison(click.ParamType[Check]):
    """A command line has no types, so a metadata value such as 3 stands for both the number and the text."""

    name = "test"

    def __init__(self, field: type[Field]) -> None:
        self._field = field

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Check:
        if not (parts := _COMPARISON.fullmatch(options.TEXT.convert(value, param, ctx))):
            self.fail("write NAME=VALUE, NAME=ONE|OTHER, NAME!=VALUE, NAME>=VALUE, or NAME=* for any value", param, ctx)
        name, sign, text = parts.groups()
        field = self._field(name)
        if sign in _ORDERS:
            check: Check = _ORDERS[sign](field, float(text) if _NUMBER.fullmatch(text) else text)
            return check
        values = (reading for each in text.split("|") for reading in self._readings(name, each.strip()))
        check = field.exists() if text == "*" else field.one_of(values)
        return ~check if sign == "!=" else check

    def _readings(self, name: str, text: str) -> list[Scalar]:
        typed = float(text) if _NUMBER.fullmatch(text) else _BOOLEANS.get(text.lower())
        if typed is not None and self._field is Meta:
            return [text, typed]
        return [typed if typed is not None and name == "quality_score" else text]


class _FilterJson(click.ParamType[Check]):
    name = "json"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Check:
        try:
            return Check(Parse(value, Filter()))
        except ParseError as error:
            self.fail(str(error), param, ctx)


search_options = options.together(
    click.argument("query", type=options.TEXT, nargs=-1, required=True, metavar="QUERY"),
    click.option("--group", "groups", type=options.TEXT, multiple=True, help="Search as a member of it. Repeatable."),
    click.option("--top-k", "-k", type=click.IntRange(1, 200), default=5, show_default=True, help="How many hits."),
    click.option(
        "--where",
        type=_Comparison(Meta),
        multiple=True,
        help="A test of metadata: category=refund, 'region=north|east', 'tier!=1', 'price>=100', 'due=*'. Repeatable.",
    ),
    click.option(
        "--field",
        "fields",
        type=_Comparison(Field),
        multiple=True,
        help="The same for document_id, source_id, filename, version_label, format, language, quality_score, "
        "effective_time, expire_time or create_time. Repeatable.",
    ),
    click.option("--filter", "filters", type=_FilterJson(), multiple=True, help="Any other filter, in the API's JSON."),
    click.option(
        "--authority",
        "authorities",
        type=options.AUTHORITY,
        multiple=True,
        help="A kind of document that may answer. Repeatable.  [default: official]",
    ),
    click.option("--mode", type=click.Choice(list(MODES), case_sensitive=False), help="[default: hybrid]"),
    click.option("--rerank", is_flag=True, help="Let a slower model order the best candidates."),
    click.option("--max-per-document", type=click.IntRange(1, 200), help="The most hits from one document."),
    click.option("--min-relevance", type=click.FloatRange(0, 1), help="Leave out hits that are less relevant."),
    click.option(
        "--expand", type=click.Choice(list(EXPANSIONS), case_sensitive=False), help="Merge hits, and let them grow."
    ),
    click.option("--token-budget", type=click.IntRange(1, 64_000), help="For all hits together, as they grow."),
    options.data,
    options.tenant,
    options.json_output,
)


def client_arguments(
    query: tuple[str, ...],
    where: tuple[Check, ...],
    fields: tuple[Check, ...],
    filters: tuple[Check, ...],
    authorities: tuple[str, ...],
    **same: Any,
) -> dict[str, Any]:
    """The options, as the client's `search` and `explain` take them."""
    checks = [*where, *fields, *filters]
    return {
        "query": " ".join(query),
        "where": reduce(operator.and_, checks) if checks else None,
        "authorities": [options.AUTHORITIES[name] for name in authorities],
        **same,
    }
