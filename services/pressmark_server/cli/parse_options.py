"""The command-line options that make a ParseOptions."""

from pathlib import Path

import click
from google.protobuf import json_format

from pressmark.v1.parse_service_pb2 import ChunkProfile, ParseOptions, PdfPipeline, TicketFields

chunk_size = click.option(
    "--chunk-size",
    type=int,
    metavar="TOKENS",
    help="A ceiling on each chunk, 32 or more.  [default: about 150, more for what is kept whole]",
)
chunk_overlap = click.option(
    "--chunk-overlap",
    type=int,
    metavar="PERCENT",
    help="How much of a chunk may repeat the one before it where a paragraph is cut, up to 50.  [default: 0]",
)
ticket_fields = click.option(
    "--ticket-fields",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read the files as exports of tickets, with the field mapping in this JSON file.",
)
docling = click.option("--docling", is_flag=True, help="Read PDFs with Docling's models, which are an optional extra.")
_OPTION_OF_FIELD = {"max_tokens": "--chunk-size", "overlap_percent": "--chunk-overlap"}


def from_command_line(
    size: int | None, overlap: int | None, mapping: Path | None, docling: bool = False
) -> ParseOptions:
    """Checked by the contract's own rules, as the server would."""
    pipeline = PdfPipeline.PDF_PIPELINE_DOCLING if docling else PdfPipeline.PDF_PIPELINE_UNSPECIFIED
    if size is None and overlap is None and mapping is None:
        return ParseOptions(pdf_pipeline=pipeline)
    import protovalidate

    try:
        profile = ChunkProfile(max_tokens=size or 0, overlap_percent=overlap or 0)
    except ValueError as error:
        raise click.BadParameter("it is out of range", param_hint=list(_OPTION_OF_FIELD.values())) from error
    options = ParseOptions(
        chunk_profile=profile, ticket_fields=_mapping(mapping) if mapping else None, pdf_pipeline=pipeline
    )
    for violation in protovalidate.collect_violations(options):
        fields = [element.field_name for element in violation.proto.field.elements] if violation.proto.field else [""]
        raise click.BadParameter(
            violation.proto.message, param_hint=_OPTION_OF_FIELD.get(fields[-1], "--ticket-fields")
        )
    return options


def _mapping(path: Path) -> TicketFields:
    try:
        return json_format.Parse(path.read_text("utf-8-sig"), TicketFields())
    except (json_format.ParseError, UnicodeError) as error:
        raise click.BadParameter(str(error), param_hint="--ticket-fields") from error
