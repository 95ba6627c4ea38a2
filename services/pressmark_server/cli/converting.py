"""Parsing files to a folder, with the service's own parser and chunker."""

import asyncio
import itertools
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import loky

from pressmark import ErrorReason, Failure, Finding, ParsedDocument, ParseResponse, ParseStatus, Verdict
from pressmark.v1.parse_service_pb2 import ChunkProfile, ParseOptions
from pressmark_server.cli.inputs import unreadable
from pressmark_server.cli.markdown import to_markdown
from pressmark_server.cli.terminal import as_json
from pressmark_server.connectors.walk import unicode_name
from pressmark_server.parse.pool import ParserPool
from pressmark_server.settings import Settings


def output_paths(files: Sequence[Path], folder: Path, suffix: str) -> dict[Path, Path]:
    """STEM plus the suffix. Where that is another file's output, or an input, NAME instead, then NAME-2 and so on."""
    taken = {_identity(file) for file in files}
    outputs: dict[Path, Path] = {}

    def claim(file: Path, stem: str) -> bool:
        output = folder / f"{stem}{suffix}"
        if file not in outputs and _identity(output) not in taken:
            taken.add(_identity(output))
            outputs[file] = output
        return file in outputs

    for file in [file for file in files if not claim(file, file.stem)]:
        numbers = itertools.count(2)
        stem = file.name
        while not claim(file, stem):
            stem = f"{file.name}-{next(numbers)}"
    return outputs


def convert(outputs: dict[Path, Path], options: ParseOptions, on_done: Callable[[], None]) -> dict[Path, ParseResponse]:
    """Writes each file's output, in the format of its suffix. Returns each verdict with its findings alone."""
    settings = Settings()
    wants_json = any(path.suffix == ".json" for path in outputs.values())
    render = _json_renderer(settings, options.chunk_profile) if wants_json else to_markdown
    pending = iter(outputs.items())
    reports = {}

    async def work(pool: ParserPool) -> None:
        for file, output in pending:
            response = await _parse(pool, file, options, settings.max_file_mb)
            output.write_bytes(render(response).encode())
            findings = ParsedDocument(findings=response.document.findings)
            reports[file] = ParseResponse(verdict=response.verdict, document=findings)
            on_done()

    async def work_on_every_core(pool: ParserPool) -> None:
        # One more than the cores, so that a parser never waits for the next file to be read.
        await asyncio.gather(*(work(pool) for _ in range(loky.cpu_count() + 1)))

    with ParserPool(settings) as pool:
        asyncio.run(work_on_every_core(pool))
    return reports


async def _parse(pool: ParserPool, file: Path, options: ParseOptions, max_file_mb: int) -> ParseResponse:
    try:
        if file.stat().st_size > max_file_mb * 2**20:
            message = f"it is larger than the limit of {max_file_mb} MB (PRESSMARK_MAX_FILE_MB)"
            return _refusal(Failure(reason=ErrorReason.ERROR_REASON_FILE_TOO_LARGE, message=message))
        content = file.read_bytes()
    except OSError as error:
        return _refusal(unreadable(error))
    return await pool.parse(unicode_name(file.name), content, options)


def _refusal(failure: Failure) -> ParseResponse:
    finding = Finding(reason=failure.reason, message=failure.message)
    document = ParsedDocument(parse_status=ParseStatus.PARSE_STATUS_FAILED, findings=[finding])
    return ParseResponse(verdict=Verdict.VERDICT_REJECT, document=document)


def _json_renderer(settings: Settings, profile: ChunkProfile) -> Callable[[ParseResponse], str]:
    # Only JSON shows chunks, so only JSON needs the tokenizer, which is a download.
    from pressmark_server.chunk.chunker import Chunker
    from pressmark_server.models.tokenizer import Tokenizer

    chunker = Chunker(Tokenizer(settings.model, settings.cache_dir))

    def render(response: ParseResponse) -> str:
        if response.verdict != Verdict.VERDICT_REJECT:
            response.chunks.extend(chunker.chunk(response.document, profile))
        return as_json(response) + "\n"

    return render


def _identity(path: Path) -> str:
    """Letter case is ignored, as macOS and Windows ignore it."""
    return os.path.realpath(path).casefold()
