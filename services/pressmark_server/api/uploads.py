"""Receiving a streamed file, within a budget of memory that all of a process's uploads share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO

from pressmark.v1.document_service_pb2 import IngestRequest, UploadRequest
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.access.identity import Identity
from pressmark_server.api.calls import validate
from pressmark_server.errors import ServiceError, invalid
from pressmark_server.index.intake import Intake
from pressmark_server.index.room import check_size
from pressmark_server.settings import Settings

_LARGEST_FILES_AT_ONCE = 4


class Uploads:
    def __init__(self, settings: Settings, intake: Intake) -> None:
        self._settings, self._intake = settings, intake
        self._held_bytes = 0

    @asynccontextmanager
    async def received(
        self, caller: Identity, parts: AsyncIterator[UploadRequest]
    ) -> AsyncIterator[tuple[IngestRequest, bytes]]:
        header, content = None, BytesIO()
        try:
            async for part in parts:
                if part.HasField("header") != (header is None):
                    raise invalid("an upload is one header, then data")
                if header is None:
                    validate(header := part.header)
                self._held_bytes += content.write(part.data or part.header.content)
                check_size(content.tell(), self._settings, caller.tenant)
                if self._held_bytes > _LARGEST_FILES_AT_ONCE * self._settings.max_file_mb * 2**20:
                    raise ServiceError(ErrorReason.ERROR_REASON_QUEUE_FULL, "too much is being uploaded; try again")
            if header is None:
                raise invalid("an upload is one header, then data")
        except ServiceError as error:
            if header is not None:
                await self._intake.note_refusal(caller, header, error)
            raise
        else:
            yield header, content.getvalue()
        finally:
            self._held_bytes -= content.tell()
