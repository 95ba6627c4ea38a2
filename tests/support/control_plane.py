"""A real etcd, kube-apiserver and kube-controller-manager on loopback, and a Helm that knows no other cluster."""

import base64
import json
import secrets
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import yaml
from dockerfile import REPOSITORY
from pki import Secret
from programs import fetch_program
from soaking.roles import free_ports

from pressmark_server.local.child import Child

CHART = REPOSITORY / "deploy/chart"
# Pods that start together take a minute on a busy machine.
PATIENCE = 400


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.25)
    return found


class HelmError(Exception):
    pass


class Helm:
    def __init__(self, home):
        self.kubeconfig = home / "kubeconfig"
        self._program = fetch_program("kubernetes-helm", "4.2.0", "helm")
        self._env = {"HOME": str(home), "KUBECONFIG": str(self.kubeconfig)}

    def __call__(self, *arguments, values=None):
        command = [self._program, *arguments, *(["--values", "-"] if values else [])]
        done = subprocess.run(command, input=json.dumps(values), env=self._env, capture_output=True, text=True)
        if done.returncode:
            raise HelmError(done.stdout + done.stderr)
        return done.stdout

    def render(self, values, *options, release="docs"):
        """The chart's objects, by kind and name."""
        found = yaml.safe_load_all(self("template", release, CHART, *options, values=values))
        return {(each["kind"], each["metadata"]["name"]): each for each in found if each}

    def shell(self, script):
        """Runs commands of kubectl and jq against the same cluster."""
        programs = fetch_program("kubernetes-client", "1.34.3", "kubectl"), fetch_program("jq", "1.8.2")
        env = self._env | {"PATH": ":".join(str(program.parent) for program in programs)}
        subprocess.run(["/bin/bash", "-euo", "pipefail", "-c", script], env=env, check=True, timeout=PATIENCE)


class Namespace:
    """A new one, in which the restricted pod security level is enforced."""

    def __init__(self, api, name):
        self._api, self.name = api, name
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        api.post("/api/v1/namespaces", json={"metadata": {"name": name, "labels": labels}}).raise_for_status()

    def call(self, method, path, body=None):
        """`path` is such as "pods/NAME", or "apps/v1:deployments" outside the core group."""
        group, _, rest = path.rpartition(":")
        url = f"{f'/apis/{group}' if group else '/api/v1'}/namespaces/{self.name}/{rest}"
        headers = {"content-type": "application/merge-patch+json" if method == "PATCH" else "application/json"}
        response = self._api.request(method, url, json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()

    def list(self, path):
        return self.call("GET", path)["items"]

    def add_secret(self, name, content):
        data = {key: base64.b64encode(value.encode()).decode() for key, value in content.items()}
        self.call("POST", "secrets", {"metadata": {"name": name}, "data": data})


@contextmanager
def control_plane(home, kubeconfig):
    """Yields an HTTP client of the API server, and writes `kubeconfig`."""
    etcd = fetch_program("etcd", "3.4.16")
    apiserver = fetch_program("kubernetes-server", "1.34.3", "kube-apiserver")
    client_port, peer_port, port = free_ports(3)
    store, peer, url = f"http://127.0.0.1:{client_port}", f"http://127.0.0.1:{peer_port}", f"https://127.0.0.1:{port}"
    tls, token = Secret(home / "tls"), secrets.token_hex()
    (home / "tokens.csv").write_text(f"{token},tester,1,system:masters\n")
    config = {
        "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": str(tls.ca)}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    kubeconfig.touch(mode=0o600)
    kubeconfig.write_text(json.dumps(config))

    def start(program, options):
        flags = [f"--{name}={value}" for name, value in options.items()]
        child = Child([program, *flags], env={}, log_path=home / f"{program.name}.log", cwd=home)
        running.callback(child.stop)
        running.callback(child.process.kill)
        return child

    def is_ready():
        assert server.process.poll() is None, server.last_words()
        with suppress(httpx2.TransportError):
            return api.get("/readyz").is_success

    with ExitStack() as running:
        start(
            etcd,
            {
                **dict.fromkeys(["listen-client-urls", "advertise-client-urls"], store),
                **dict.fromkeys(["listen-peer-urls", "initial-advertise-peer-urls"], peer),
                "initial-cluster": f"default={peer}",
            },
        )
        server = start(
            apiserver,
            {
                **dict.fromkeys(["bind-address", "advertise-address"], "127.0.0.1"),
                **dict.fromkeys(["service-account-key-file", "service-account-signing-key-file"], tls.key),
                "secure-port": port,
                "etcd-servers": store,
                "tls-cert-file": tls.cert,
                "tls-private-key-file": tls.key,
                "token-auth-file": home / "tokens.csv",
                "authorization-mode": "RBAC",
                "service-account-issuer": url,
                "service-cluster-ip-range": "198.51.100.0/24",
                "endpoint-reconciler-type": "none",
            },
        )
        api = httpx2.Client(
            base_url=url,
            verify=ssl.create_default_context(cafile=tls.ca),
            headers={"authorization": f"Bearer {token}"},
            timeout=60,
            trust_env=False,
        )
        running.enter_context(api)
        eventually(is_ready)
        start(
            apiserver.with_name("kube-controller-manager"),
            {
                "kubeconfig": kubeconfig,
                "controllers": "deployment,replicaset,job",
                "leader-elect": "false",
                "secure-port": 0,
            },
        )
        yield api
