"""Writes chart/values.schema.json. Run it after a change to the chart's values or to the service's settings.

A value's type is that of its default in values.yaml, unless `_RULES` says more. What must be given is checked by
templates/checks.yaml, since a schema cannot word its own messages.
"""

import json
from pathlib import Path
from typing import Any

import yaml

from pressmark_server.settings import Settings

Schema = dict[str, Any]

CHART = Path(__file__).parent / "chart"
# The chart sets these from values of its own, or they serve only `pressmark up`.
_NOT_OFFERED = (
    *("allow_plaintext", "blob_url", "issuers", "listen", "parse_ca", "parse_client_", "parse_target", "stop_", "tls_"),
    *("console_listen", "console_url", "health_listen", "metrics_listen", "opensearch_"),
    *("conda_channel", "maven_url"),
)
_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array", dict: "object"}


def _only(properties: Schema, *required: str) -> Schema:
    return {"type": "object", "additionalProperties": False, "properties": properties, "required": list(required)}


def _unset_or(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^({pattern})?$"}


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_LABELS = {"type": "object", "additionalProperties": _TEXT}
_POSITIVE = {"type": "integer", "minimum": 1}
_AMOUNTS = {"type": "object", "propertyNames": {"pattern": "^(cpu|memory|ephemeral-storage|hugepages-.+|.+/.+)$"}}
_RESOURCES = _only({"requests": _AMOUNTS, "limits": _AMOUNTS})
# A peer or a rule in which Kubernetes finds no field that it knows can admit everyone.
_SELECTOR = _only({"matchLabels": _LABELS, "matchExpressions": {"type": "array"}})
_PEER = _only({"podSelector": _SELECTOR, "namespaceSelector": _SELECTOR, "ipBlock": {"type": "object"}})
_PEERS = {"type": "array", "items": _PEER}
# By a value's whole path, or by its last name.
_RULES: dict[str, Schema] = {
    "image.digest": _unset_or("sha256:[0-9a-f]{64}"),
    "image.pullPolicy": {"enum": ["Always", "IfNotPresent", "Never"]},
    "opensearch.url": _unset_or("https?://.+"),
    "s3.url": _unset_or("s3://[^/].*"),
    "s3.endpoint": _unset_or("https?://.+"),
    "backup.url": _unset_or("s3://[^/].*"),
    "console.url": _unset_or("https?://[^/?#@ ]+/?"),
    "tls.issuerRef": {
        **_only({"name": _TEXT, "kind": _TEXT, "group": _TEXT}),
        "dependencies": {"kind": ["name"], "group": ["name"]},
    },
    "api.service.type": {"enum": ["ClusterIP", "NodePort", "LoadBalancer"]},
    "networkPolicy.egress": {"type": "array", "items": _only({"to": _PEERS, "ports": {"type": "array"}})},
    "podSecurityContext": {"type": "object"},
    "maxUnavailable": {"type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+%$"},
    **dict.fromkeys(["apiNames", "pullSecrets"], _TEXTS),
    **dict.fromkeys(["callers", "scrapers"], _PEERS),
    **dict.fromkeys(["resources", "jobResources"], _RESOURCES),
    **dict.fromkeys(["minReplicas", "maxReplicas", "cpuPercent", "backlog", "keepDays"], _POSITIVE),
    **dict.fromkeys(["annotations", "labels", "dashboardLabels", "podLabels", "podAnnotations"], _LABELS),
}


def values_schema() -> Schema:
    service = _bare(Settings.model_json_schema())
    offered = {name: rule for name, rule in service["properties"].items() if not name.startswith(_NOT_OFFERED)}
    reference = _only({"name": _TEXT, "key": _TEXT}, "name", "key")
    rules = _RULES | {
        "issuers": service["properties"]["issuers"],
        "settings": _only({name: rule for name, rule in offered.items() if "writeOnly" not in json.dumps(rule)}),
        "secretSettings": {"type": "object", "propertyNames": {"enum": [*offered]}, "additionalProperties": reference},
    }

    def describe(path: str, default: Any) -> Schema:
        if rule := rules.get(path) or rules.get(path.rpartition(".")[2]):
            return rule
        if isinstance(default, dict) and default:
            return _only({key: describe(f"{path}.{key}".lstrip("."), each) for key, each in default.items()})
        return {"type": _TYPES[type(default)], **({"minimum": 0} if type(default) is int else {})}

    schema = describe("", yaml.safe_load((CHART / "values.yaml").read_text()))
    # Helm adds this to the values of a chart that is part of another.
    schema["properties"]["global"] = {"type": "object"}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "$defs": service["$defs"]}


def _bare(schema: Any) -> Any:
    """Without the words and the defaults, which have their place in the settings."""
    if isinstance(schema, list):
        return [_bare(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: {name: _bare(rule) for name, rule in each.items()} if key == "properties" else _bare(each)
        for key, each in schema.items()
        if key not in ("title", "description", "default", "format")
    }


if __name__ == "__main__":
    (CHART / "values.schema.json").write_text(json.dumps(values_schema(), indent=2) + "\n")
