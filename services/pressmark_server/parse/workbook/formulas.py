"""The results of formulas that a program wrote and no spreadsheet has computed yet."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import formualizer

from pressmark_server.parse.workbook.sheet import Place

Result = float | str | bool

# Enough to single out a dozen bad formulas among thousands. With more of them, each further try only takes time.
MAX_FAILED_TRIES = 200


class Calculator:
    """The library reads nothing but the workbook: a formula that names another file or a URL fails."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._tries_left = MAX_FAILED_TRIES

    def results(self, sheet: str, places: Sequence[Place]) -> list[Result | None]:
        """None where a formula fails or gives an error."""
        if not self._tries_left or self._workbook is None:
            return [None] * len(places)
        cells = [(sheet, row + 1, column + 1) for row, column in places]
        with suppress(formualizer.ExcelEvaluationError):
            return list(map(_result, self._workbook.evaluate_cells(cells)))
        # One formula that cannot be understood fails all that are asked for with it.
        self._tries_left -= 1
        middle = len(places) // 2
        return self.results(sheet, places[:middle]) + self.results(sheet, places[middle:]) if middle else [None]

    @cached_property
    def _workbook(self) -> formualizer.Workbook | None:
        try:
            workbook = formualizer.load_workbook_bytes(self._content)
        except (OSError, ValueError, RuntimeError, formualizer.ExcelEvaluationError):
            return None
        workbook.set_temporal_egress("serial")
        return workbook


def _result(value: object) -> Result | None:
    if isinstance(value, str | bool):
        return value
    return float(value) if isinstance(value, int | float) else None
