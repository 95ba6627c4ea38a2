"""The embedding model and its tokenizer."""

import os
import sys

# Both libraries report usage unless they are stopped before their first import.
# OpenVINO has no switch for it, but stays silent when its telemetry package cannot be imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
