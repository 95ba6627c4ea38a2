"""Runs of formatted text as one string, with the marks without which it would say something else."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple


class Run(NamedTuple):
    text: str
    struck: bool = False
    raised: bool = False


def join_runs(runs: Iterable[Run]) -> str:
    """10^2 is not 102, and ~~399~~ 299 is not two prices."""
    parts = []
    for (struck, raised), group in groupby((run for run in runs if run.text), key=lambda run: run[1:]):
        text = "".join(run.text for run in group)
        if raised and text.lstrip("-−")[:1].isdigit():
            text = f"^{text}"
        parts.append(text.replace(text.strip(), f"~~{text.strip()}~~", 1) if struck and text.strip() else text)
    return "".join(parts)
