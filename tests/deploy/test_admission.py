"""The chart in a real API server. The real controllers make the pods, so each pod that exists has been admitted."""

import pytest
import yaml
from control_plane import CHART, Namespace, eventually

pytestmark = pytest.mark.platform
OF_OPERATORS = {"cert-manager.io": ["Certificate", "Issuer"], "monitoring.coreos.com": ["PodMonitor", "PrometheusRule"]}


def define(kubernetes, kind, group):
    """A kind that takes any fields, in place of its operator's own definition."""
    plural, anything = f"{kind.lower()}s", {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": anything}}
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": [version]}
    definition = {"metadata": {"name": f"{plural}.{group}"}, "spec": spec}
    kubernetes.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", json=definition).raise_for_status()
    eventually(lambda: kind in kubernetes.get(f"/apis/{group}/v1").text)


def refusals(namespace):
    conditions = [each["status"].get("conditions", []) for each in namespace.list("apps/v1:replicasets")]
    return [each["message"] for found in conditions for each in found if each["type"] == "ReplicaFailure"]


def test_every_pod_is_admitted_at_the_restricted_level(kubernetes, helm, everything):
    for group, kinds in OF_OPERATORS.items():
        for kind in kinds:
            define(kubernetes, kind, group)
    namespace = Namespace(kubernetes, "everything")
    release = "the-longest-name-that-helm-allows-for-a-release-is-53"
    helm("install", release, CHART, "--namespace", namespace.name, values=everything)

    (backup,) = namespace.list("batch/v1:cronjobs")
    namespace.call("POST", "batch/v1:jobs", backup["spec"]["jobTemplate"] | {"metadata": {"name": "backup-now"}})
    (doctor,) = filter(None, yaml.safe_load_all(helm("get", "hooks", release, "--namespace", namespace.name)))
    namespace.call("POST", "pods?fieldValidation=Strict", doctor)

    def containers():
        assert not refusals(namespace)
        found = [pod["spec"]["containers"][0] for pod in namespace.list("pods")]
        return len(found) == 5 and found

    admitted = eventually(containers)
    assert {each["name"] for each in admitted} == {"api", "worker", "parse", "backup", "doctor"}
    assert all(each["securityContext"]["readOnlyRootFilesystem"] for each in admitted)
    with_token = {each["name"] for each in admitted if "serviceaccount" in str(each["volumeMounts"])}
    assert with_token == {"api", "doctor"}


def test_that_level_is_enforced(kubernetes, helm, least):
    namespace = Namespace(kubernetes, "as-root")
    helm("install", "docs", CHART, "--namespace", namespace.name, "--set=podSecurityContext.runAsUser=0", values=least)
    assert 'violates PodSecurity "restricted:latest"' in eventually(lambda: refusals(namespace))[0]
    assert namespace.list("pods") == []
