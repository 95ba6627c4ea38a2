"""A model's files, downloaded once. A model is named `repository@commit`."""

from pathlib import Path

from huggingface_hub import hf_hub_download

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5"


def fetch(model: str, filename: str, cache_dir: Path | None) -> Path:
    """The path of one of the model's files. A commit never changes, so a file in the cache costs no network call."""
    repository, _, commit = model.partition("@")
    if not commit:
        raise ValueError(f"the model {model!r} must be named as repository@commit, so that its vectors never change")
    folder = cache_dir / "models" if cache_dir else None
    return Path(hf_hub_download(repository, filename, revision=commit, cache_dir=folder))
