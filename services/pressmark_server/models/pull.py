"""Downloading now what a model would download when it is loaded."""

from pathlib import Path

from pressmark.v1.errors_pb2 import ErrorReason
from pressmark_server.errors import ServiceError
from pressmark_server.models.names import ModelName
from pressmark_server.models.tokenizer import text_files


def pull(model: str, cache_dir: Path | None) -> list[Path]:
    """The files that the model needs on this machine. One at an endpoint needs only a tokenizer."""
    name = ModelName.parse(model)
    try:
        files = text_files(name, cache_dir)
        return files.descriptions() + ([] if name.endpoint else files.weights())
    except ServiceError:
        raise
    except Exception as error:  # The errors of huggingface_hub and its transports have no common base.
        raise ServiceError(
            ErrorReason.ERROR_REASON_UNAVAILABLE,
            f"the model {name.place} could not be fetched: {error}\n"
            "Run the command again, or name a mirror in HF_ENDPOINT.",
        ) from error
