"""Turns whatever went wrong into a page, or into a message for the form that is still on the screen."""

import grpc
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from pressmark.errors import from_rpc_error
from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.console.forms import BadField
from pressmark_server.console.rendering import link, render
from pressmark_server.console.visit import VISIT, SignedOut
from pressmark_server.console.wording import Words
from pressmark_server.errors import ServiceError
from pressmark_server.logs import describe_fault

_STATUSES = {
    ErrorReason.ERROR_REASON_BAD_TOKEN: 401,
    ErrorReason.ERROR_REASON_MISSING_ROLE: 403,
    ErrorReason.ERROR_REASON_ORIGINAL_WITHHELD: 403,
    ErrorReason.ERROR_REASON_NOT_FOUND: 404,
    ErrorReason.ERROR_REASON_REVISION_MISMATCH: 409,
    ErrorReason.ERROR_REASON_REVISION_SCHEDULED: 409,
    ErrorReason.ERROR_REASON_WRONG_STATE: 409,
    ErrorReason.ERROR_REASON_CONTENDED: 409,
    ErrorReason.ERROR_REASON_QUEUE_FULL: 429,
    ErrorReason.ERROR_REASON_RATE_LIMITED: 429,
    ErrorReason.ERROR_REASON_INTERNAL: 500,
    ErrorReason.ERROR_REASON_BLOB_LOST: 500,
    ErrorReason.ERROR_REASON_UNAVAILABLE: 503,
}
_log = structlog.get_logger()


@web.middleware
async def explained(request: web.Request, handler: Handler) -> web.StreamResponse:
    words = Words.of(request)
    try:
        return await handler(request)
    except SignedOut:
        if request.method != "POST":
            raise web.HTTPFound(link("/sign-in", next=request.path_qs)) from None
        return _answer(request, 401, words("error.signed_out"))
    except BadField as bad:
        return _answer(request, 400, words(bad.key, **bad.values))
    except grpc.aio.AioRpcError as failure:
        refusal = from_rpc_error(failure)
        reason, detail = refusal.reason or ErrorReason.ERROR_REASON_UNAVAILABLE, refusal.message
    except ServiceError as error:
        reason, detail = error.reason, error.message
    except web.HTTPNotFound:
        reason, detail = ErrorReason.ERROR_REASON_NOT_FOUND, ""
    except web.HTTPException:
        raise
    except ConnectionResetError:
        return _answer(request, 400, words("error.unreadable_form"))
    except Exception as error:
        # aiohttp would log the exception's message, which may quote a document.
        _log.error("page failed", path=request.path, **describe_fault(error))
        reason, detail = ErrorReason.ERROR_REASON_INTERNAL, ""
    return _answer(request, _STATUSES.get(reason, 400), words(ErrorReason.Name(reason)), detail)


def _answer(request: web.Request, status: int, message: str, detail: str = "") -> web.Response:
    """`detail` is the API's own message, which is in English."""
    if request.method == "POST":
        return web.json_response({"message": message, "detail": detail}, status=status)
    return render(request, "error", {"visit": request.get(VISIT), "message": message, "detail": detail}, status)
