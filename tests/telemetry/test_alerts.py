import json
import subprocess
from pathlib import Path

import pytest
import yaml

pytestmark = pytest.mark.platform

RULES = Path(__file__).parents[2] / "deploy/chart/monitoring/alerts.yaml"
SEARCHES = 'pressmark_call_seconds_bucket{method="SearchService.Search",le="%s"}'
UP = 'up{job="pressmark"}'
BACKUP = 'kube_cronjob_status_last_%s_time{cronjob="pressmark-backup"}'
# For each alert: series that must raise it, and series that must not. Each is a start and a step for each minute.
CASES = {
    "PressmarkCallsFailing": [
        {'pressmark_calls_total{code="OK"}': "0+90", f'pressmark_calls_total{{code="{code}"}}': "0+10"}
        for code in ("UNAVAILABLE", "NOT_FOUND")
    ],
    "PressmarkSearchSlow": [
        {SEARCHES % 1: f"0+{quick}", SEARCHES % 2.5: "0+100", SEARCHES % "+Inf": "0+100"} for quick in (80, 99)
    ],
    "PressmarkSearchWithoutModel": [{"pressmark_search_fallbacks_total": values} for values in ("0+1", "7+0")],
    "PressmarkBacklogOld": [{"pressmark_backlog_age_seconds": values} for values in ("0+60", "600+0")],
    "PressmarkPurgeLate": [{"pressmark_purge_backlog_age_seconds": values} for values in ("0+60", "8+0")],
    "PressmarkStepsFailing": [
        {'pressmark_steps_total{outcome="done"}': "0+5", f'pressmark_steps_total{{outcome="{outcome}"}}': "0+5"}
        for outcome in ("failed", "overtaken")
    ],
    "PressmarkNoWorker": [{UP: "1+0"}, {UP: "1+0", "pressmark_backlog_documents": "0+0"}],
    "PressmarkProcessDown": [{UP: "0+0"}, {UP: "0 0 1+0"}],
    "PressmarkBackupFailing": [
        {BACKUP % "schedule": "100+0", BACKUP % "successful": f"{succeeded}+0"} for succeeded in (50, 150)
    ],
    "PressmarkReviewsPilingUp": [{"pressmark_held_documents": values} for values in ("150+0", "20+0")],
}


def test_each_alert_fires_on_its_trouble_alone(tmp_path):
    rules = {rule["alert"]: rule for rule in yaml.safe_load(RULES.read_text())["groups"][0]["rules"]}
    assert rules.keys() == CASES.keys()
    tests = []
    for name, cases in CASES.items():
        minutes = 60 if rules[name]["for"].endswith("m") else 1500
        firing = [{"exp_labels": rules[name]["labels"], "exp_annotations": rules[name]["annotations"]}]
        for series, expected in zip(cases, (firing, []), strict=True):
            inputs = [{"series": each, "values": f"{values}x{minutes}"} for each, values in series.items()]
            check = {"alertname": name, "eval_time": f"{minutes}m", "exp_alerts": expected}
            tests.append({"name": name, "interval": "1m", "input_series": inputs, "alert_rule_test": [check]})
    (tmp_path / "tests.yaml").write_text(json.dumps({"rule_files": [str(RULES)], "tests": tests}))
    result = subprocess.run(["promtool", "test", "rules", tmp_path / "tests.yaml"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
