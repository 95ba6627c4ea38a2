"""A model's files on the hub, downloaded once. A commit never changes, so what is cached costs no network call."""

import json
import uuid
from pathlib import Path

import platformdirs
from huggingface_hub import HfApi, hf_hub_download


def fetch(model: str, filename: str, cache_dir: Path | None) -> Path:
    """The path of one file of `repository@commit`."""
    repository, _, commit = model.partition("@")
    folder = cache_dir / "models" if cache_dir else None
    return Path(hf_hub_download(repository, filename, revision=commit, cache_dir=folder))


def list_files(model: str, cache_dir: Path | None) -> list[str]:
    """The hub's own cache cannot always tell a file that does not exist from one that was never fetched."""
    folder = (cache_dir or platformdirs.user_cache_path("pressmark")) / "models" / "listings"
    listing = folder / f"{model.replace('/', '--')}.json"
    if not listing.exists():
        repository, _, commit = model.partition("@")
        names = [file.rfilename for file in HfApi().model_info(repository, revision=commit).siblings or []]
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / uuid.uuid4().hex
        draft.write_text(json.dumps(names))
        draft.replace(listing)
    return list(json.loads(listing.read_bytes()))
