import json
import runpy
from importlib.metadata import version

import yaml
from control_plane import CHART


def test_the_schema_is_that_of_todays_values_and_settings():
    wanted = runpy.run_path(CHART.parent / "values_schema.py")["values_schema"]()
    assert json.loads((CHART / "values.schema.json").read_text()) == wanted, "run python deploy/values_schema.py"


def test_the_chart_installs_this_version():
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == version("pressmark")
