"""Runs of formatted text as one string, with the marks without which it would say something else."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from docling.backend.docx.latex.omml import oMath2Latex

from pressmark_server.parse.office_parts import Element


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


def equation_text(equation: Element) -> str:
    """An Office equation as LaTeX. Its characters alone would make 1/2 read as 12."""
    for deleted in equation.findall(".//{*}del"):
        deleted.clear()
    latex = str(oMath2Latex(equation)).strip()
    return f"${latex}$" if latex else ""
