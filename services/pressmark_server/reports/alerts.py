"""Whether a rate has jumped."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from pressmark.v1.report_service_pb2 import Dimension, Measure, QualityAlert
from pressmark_server.enums import word

# A month of days: long enough for a source that is uploaded to once a week to have a past.
EARLIER_PERIODS = 30
# Below these, one unlucky upload is the whole story, whatever a test says.
_LEAST_FILES, _LEAST_EARLIER_FILES, _LEAST_COUNT = 10, 20, 5
# A large tenant has about 500 rates a period (50 groups by 10 measures). By Bonferroni's bound, chance alone then
# raises an alert in at most one period of 20.
_SIGNIFICANT = 1e-4
# With enough files any drift is significant. A jump also doubles the odds, and adds five points.
_LEAST_ODDS_RATIO, _LEAST_RISE = 2, 0.05
_MEASURES = {"failed": Measure.MEASURE_FAILED, "held": Measure.MEASURE_HELD, "findings": Measure.MEASURE_FINDING}


def jumps(periods: Mapping[int, Counter[str]]) -> Iterator[tuple[int, QualityAlert]]:
    """A group's alerts, each with its period's number. The counts are by the job field `quality`."""
    earlier: Counter[str] = Counter()
    for number in range(min(periods, default=0), max(periods, default=-1) + 1):
        now = periods.get(number, Counter())
        for name, count in now.items():
            measure, _, kind = name.partition(":")
            figures = count, now["files"], earlier[name], earlier["files"]
            if measure in _MEASURES and _is_large(*figures) and (p := _chance(*figures)) < _SIGNIFICANT:
                alert = QualityAlert(measure=_MEASURES[measure], finding_kind=kind, p_value=p)
                alert.count, alert.files, alert.earlier_count, alert.earlier_files = figures
                yield number, alert
        earlier.update(now)
        earlier.subtract(periods.get(number - EARLIER_PERIODS, ()))


def sentence(alert: QualityAlert) -> str:
    dimension = word(Dimension, alert.dimension, " ")
    whose = f"{dimension} {alert.value}" if alert.value else f"no known {dimension}"
    what = {
        Measure.MEASURE_FAILED: "failed",
        Measure.MEASURE_HELD: "were held for a finding",
        Measure.MEASURE_FINDING: f"had the finding {alert.finding_kind}",
    }[alert.measure]
    return (
        f"{alert.count:,} of {alert.files:,} files{f' with {whose}' if alert.dimension else ''} {what} "
        f"({alert.count / alert.files:.0%}), against {alert.earlier_count:,} of {alert.earlier_files:,} before "
        f"({alert.earlier_count / alert.earlier_files:.0%})."
    )


def _is_large(count: int, files: int, earlier_count: int, earlier_files: int) -> bool:
    return (
        files >= _LEAST_FILES
        and earlier_files >= _LEAST_EARLIER_FILES
        and count >= _LEAST_COUNT
        and count / files - earlier_count / earlier_files >= _LEAST_RISE
        and count * (earlier_files - earlier_count) >= _LEAST_ODDS_RATIO * earlier_count * (files - count)
    )


def _chance(count: int, files: int, earlier_count: int, earlier_files: int) -> float:
    """Fisher's exact test: how likely it is that this many or more of all the cases would fall in this period."""
    cases = count + earlier_count
    ways = _log_choose(files + earlier_files, cases)
    return sum(
        math.exp(_log_choose(files, here) + _log_choose(earlier_files, cases - here) - ways)
        for here in range(count, min(files, cases) + 1)
    )


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
