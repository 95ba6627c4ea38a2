"""What the chart renders, and what it refuses."""

import json
import re

import pytest
import yaml
from control_plane import CHART, HelmError
from dockerfile import REPOSITORY

from pressmark_server.settings import Settings
from pressmark_server.settings.parsing import Parsing

pytestmark = pytest.mark.platform


def pod(objects, role):
    return objects["Deployment", f"docs-pressmark-{role}"]["spec"]["template"]["spec"]


def env(spec):
    return {each["name"]: each.get("value") or each["valueFrom"] for each in spec["containers"][0]["env"]}


def test_it_passes_helms_own_lint(helm, everything):
    assert "0 chart(s) failed" in helm("lint", "--strict", CHART, values=everything)


def test_the_values_in_the_manual_render(helm):
    values = re.search(r"```yaml\n(.*?)```", (REPOSITORY / "docs/kubernetes.md").read_text(), re.DOTALL)[1]
    kinds = {kind for kind, _ in helm.render(yaml.safe_load(values))}
    assert {"Deployment", "Certificate", "PodMonitor", "CronJob"} <= kinds


def test_all_that_is_missing_is_told_at_once(helm):
    with pytest.raises(HelmError) as refusal:
        helm.render({})
    named = re.findall(r"^- ([\w.]+):", str(refusal.value), re.MULTILINE)
    assert named == ["image.repository", "opensearch.url", "s3.url", "issuers", "tls"]


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("openSearch.url=https://search.example", "openSearch"),
        ("worker.replica=3", "replica"),
        ("worker.replicas=many", "/worker/replicas"),
        ("api.resources.limit.cpu=1", "limit"),
        ("api.resources.limits.memroy=1Gi", "memroy"),
        ("settings.max_file_size=10", "max_file_size"),
        ("settings.max_file_mb=0", "/settings/max_file_mb"),
        ("settings.tenant_limits.acme.max_docs=1", "max_docs"),
        ("issuers[0].issuer=https://login.example,issuers[0].audiences=x", "audiences"),
        ("networkPolicy.callers[0].podSelector.app=shop", "'app'"),
        ("s3.url=documents", "/s3/url"),
        ("backup.schedule=@daily", "backup.url"),
        ("opensearch.password=hunter2", "password"),
        ("settings.opensearch_password=hunter2", "opensearch_password"),
        ("settings.console_client_secret=hunter2", "console_client_secret"),
        ("settings.endpoints.gpu.url=https://gpu.example,settings.endpoints.gpu.api_key=hunter2", "secretSettings"),
        ("opensearch.url=https://admin:hunter2@search.example", "credentialsSecret"),
        ("opensearch.url=http://search.example", "allowPlaintext"),
        ("s3.endpoint=http://s3.example", "allowPlaintext"),
        ("tls.enabled=false", "allowPlaintext"),
        ("tls.issuerRef.name=internal,tls.parseSecret=", "both or neither"),
        ("tls.parseSecret=parse-client", "share its key"),
    ],
)
def test_a_mistake_is_named(helm, least, mistake, told):
    with pytest.raises(HelmError, match=told) as refusal:
        helm.render(least, "--set", mistake)
    assert "hunter2" not in str(refusal.value)


def test_every_variable_is_a_setting_and_arrives_as_it_was_written(helm, everything, monkeypatch):
    everything["settings"]["max_documents"] = None
    objects = helm.render(everything)
    for role in ("api", "worker", "parse"):
        names = {name for name in env(pod(objects, role)) if name.startswith("PRESSMARK_")}
        assert names <= {f"PRESSMARK_{name.upper()}" for name in Settings.model_fields}

    for name, value in env(pod(objects, "api")).items():
        if name.removeprefix("PRESSMARK_").lower() in [*everything["settings"], "issuers"]:
            monkeypatch.setenv(name, value)
    settings = Settings()
    assert (settings.replicas, settings.max_cells, settings.parse_seconds) == (0, 20_000_000, 0.5)
    assert (settings.max_documents, settings.tenant_limits["acme"].max_documents) == (None, 3_000_000)
    assert settings.sync_allowances[0].folders == ["/mnt/手册"]
    assert settings.issuers[0].roles_claim == ("realm_access", "roles")


def test_the_parse_pods_get_the_limits_on_files_and_their_own_certificate_and_nothing_else(helm, everything):
    everything["settings"] |= dict.fromkeys(Parsing.model_fields, 7)
    objects = helm.render(everything)
    spec = pod(objects, "parse")
    own = ["health_listen", "metrics_listen", "stop_delay_seconds", "stop_grace_seconds"]
    own += ["tls_cert", "tls_key", "tls_client_ca", *Parsing.model_fields]
    assert set(env(spec)) == {f"PRESSMARK_{name.upper()}" for name in own}
    assert [volume["name"] for volume in spec["volumes"]] == ["tmp", "tls"]
    assert spec["volumes"][1]["secret"]["secretName"] == "docs-pressmark-parse-tls"
    assert "client auth" not in objects["Certificate", "docs-pressmark-parse"]["spec"]["usages"]
    assert spec["automountServiceAccountToken"] is False
    assert "annotations" not in objects["ServiceAccount", spec["serviceAccountName"]]["metadata"]


@pytest.mark.parametrize("values", ["least", "everything"])
def test_the_parse_pods_have_no_way_out(helm, values, request):
    objects = helm.render(request.getfixturevalue(values))
    labels = objects["Deployment", "docs-pressmark-parse"]["spec"]["template"]["metadata"]["labels"]
    policies = [each["spec"] for (kind, _), each in objects.items() if kind == "NetworkPolicy"]
    (policy,) = [each for each in policies if each["podSelector"]["matchLabels"].items() <= labels.items()]
    assert (policy["policyTypes"], policy.get("egress")) == (["Ingress", "Egress"], None)
    (callers,) = [rule["from"] for rule in policy["ingress"] if rule["ports"] == [{"port": 7374}]]
    roles = [peer["podSelector"]["matchLabels"]["app.kubernetes.io/component"] for peer in callers]
    assert roles == ["api", "worker", "doctor"]


def test_an_empty_list_of_callers_admits_nobody(helm, least):
    objects = helm.render(least | {"networkPolicy": {"callers": [], "scrapers": []}})
    assert not objects["NetworkPolicy", "docs-pressmark-api"]["spec"]["ingress"]


def test_certificates_are_issued_for_the_names_that_callers_use_unless_one_is_given(helm, everything):
    objects = helm.render(everything, "--namespace", "search")
    assert objects["Certificate", "docs-pressmark-api"]["spec"]["dnsNames"] == [
        "docs-pressmark-api.search.svc",
        "docs-pressmark-api-headless.search.svc",
        "search.example",
        "console.example",
    ]
    (name,) = objects["Certificate", "docs-pressmark-parse"]["spec"]["dnsNames"]
    assert env(pod(objects, "worker"))["PRESSMARK_PARSE_TARGET"] == f"dns:///{name}:7374"

    objects = helm.render(everything, "--set", "tls.apiSecret=public")
    issued = {each["spec"]["secretName"] for (kind, _), each in objects.items() if kind == "Certificate"}
    mounted = {volume["secret"]["secretName"] for volume in pod(objects, "api")["volumes"] if "secret" in volume}
    assert issued == {f"docs-pressmark-{name}-tls" for name in ("authority", "parse", "parse-client")}
    assert "public" in mounted and mounted & issued == {"docs-pressmark-parse-client-tls"}


def test_the_parse_service_trusts_an_authority_of_the_releases_own(helm, everything):
    objects = helm.render(everything)
    authority, server, client = (
        objects["Certificate", f"docs-pressmark-{name}"]["spec"] for name in ("authority", "parse", "parse-client")
    )
    assert server["issuerRef"] == client["issuerRef"]
    assert objects["Issuer", server["issuerRef"]["name"]]["spec"] == {"ca": {"secretName": authority["secretName"]}}
    assert objects["Issuer", authority["issuerRef"]["name"]]["spec"] == {"selfSigned": {}}
    assert authority["privateKey"] == {"algorithm": "ECDSA", "rotationPolicy": "Never"}


def test_under_a_mesh_it_needs_no_certificate(helm, least):
    objects = helm.render(least | {"tls": {"enabled": False}, "allowPlaintext": True})
    for role in ("api", "worker", "parse"):
        assert [volume["name"] for volume in pod(objects, role)["volumes"]] == ["tmp"]
        assert env(pod(objects, role))["PRESSMARK_ALLOW_PLAINTEXT"] == "true"


def test_an_autoscaler_alone_sets_the_replicas(helm, everything):
    objects = helm.render(everything)
    assert "replicas" not in objects["Deployment", "docs-pressmark-worker"]["spec"]
    (metric,) = objects["HorizontalPodAutoscaler", "docs-pressmark-worker"]["spec"]["metrics"]
    assert metric["external"]["metric"]["name"] == "pressmark_backlog_documents"


def test_the_alerts_and_the_dashboard_are_shipped_as_they_are(helm, everything):
    objects, folder = helm.render(everything), CHART / "monitoring"
    rules = objects["PrometheusRule", "docs-pressmark-alerts"]
    assert rules["spec"] == yaml.safe_load((folder / "alerts.yaml").read_text())
    assert rules["metadata"]["labels"]["release"] == "prometheus"
    dashboard = objects["ConfigMap", "docs-pressmark-dashboard"]["data"]["pressmark.json"]
    assert json.loads(dashboard) == json.loads((folder / "dashboard.json").read_text())
