"""Stands in for a node: it runs a namespace's pods as processes, and answers DNS for its headless Services.

A pod gets what its spec says, with three changes. 0.0.0.0 becomes a loopback address of its own, each mount becomes a
folder, and a `dns:///` target names this node's name server.
"""

import base64
import random
import socket
import socketserver
import struct
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import UTC, datetime

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from pressmark_server.local.child import Child

# As a cache would make them, the name server's answers are this old.
DNS_LAG_SECONDS = 2
_SYNC_SECONDS = 0.25
_NOWHERE = "http://127.0.0.1:1"
# No pod asks a cloud for credentials, or downloads anything.
NO_WAY_OUT = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_METADATA_ENDPOINT": _NOWHERE,
    "HTTPS_PROXY": _NOWHERE,
    "NO_PROXY": "127.0.0.1",
}


class Pod:
    def __init__(self, manifest, address, folder, node):
        (self.container,) = manifest["spec"]["containers"]
        self.name, self.role, self.address = manifest["metadata"]["name"], self.container["name"], address
        self.labels = manifest["metadata"]["labels"]
        self.phase, self.is_ready, self.kill_at = "Pending", False, None
        self._failures = 0

        changes = {"0.0.0.0:": f"{address}:", "dns:///": node.resolver}
        volumes = {volume["name"]: volume for volume in manifest["spec"]["volumes"]}
        for mount in self.container["volumeMounts"]:
            (place := folder / mount["name"]).mkdir(parents=True)
            for path, content in _files(volumes[mount["name"]], node.namespace).items():
                (place / path).write_text(content)
            if mount["mountPath"] != "/tmp":
                changes[f"{mount['mountPath']}/"] = f"{place}/"

        def here(text):
            for old, new in changes.items():
                text = text.replace(old, new)
            return text

        env = {each["name"]: here(_value(each, node.namespace)) for each in self.container["env"]}
        self.child = Child(
            [*node.image.entrypoint, *map(here, self.container["args"])],
            env=node.image.env | NO_WAY_OUT | dict.fromkeys(["HOME", "TMPDIR"], str(folder / "tmp")) | env,
            log_path=folder / "log",
            cwd=node.image.folder,
        )

    def port(self, name):
        return next(port["containerPort"] for port in self.container["ports"] if port["name"] == name)

    def probe(self):
        if not (probe := self.container.get("readinessProbe")):
            return False
        target = f"{self.address}:{probe['grpc']['port']}"
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(target, options) as channel, suppress(grpc.RpcError):
            answer = HealthStub(channel).Check(HealthCheckRequest(), timeout=probe["timeoutSeconds"])
            if answer.status == HealthCheckResponse.SERVING:
                self._failures = 0
                return True
        self._failures += 1
        return self.is_ready and self._failures < probe["failureThreshold"]


class Node:
    """`pods` keeps those that have ended too."""

    def __init__(self, namespace, image, home):
        self.namespace, self.image, self._home = namespace, image, home
        self.pods = {}
        self._network = f"127.{random.randint(1, 250)}.{random.randint(1, 250)}"
        self._zones = deque([(0, {})])
        self._stopping = threading.Event()

    def __enter__(self):
        self._running = ExitStack()
        names = self._running.enter_context(socketserver.UDPServer(("127.0.0.1", 0), self._answer))
        self.resolver = f"dns://127.0.0.1:{names.server_address[1]}/"
        threads = self._running.enter_context(ThreadPoolExecutor())
        threads.submit(names.serve_forever)
        self._running.callback(names.shutdown)
        self._loop = threads.submit(self._run)
        self._running.callback(self._stopping.set)
        return self

    def __exit__(self, *_):
        self._running.close()
        for pod in self.pods.values():
            pod.child.process.kill()
            pod.child.stop()

    def ready(self, role):
        return [pod for pod in list(self.pods.values()) if pod.role == role and pod.is_ready]

    def check(self):
        if self._loop.done():
            self._loop.result()
        for pod in list(self.pods.values()):
            assert pod.phase != "Failed", f"{pod.name}: {pod.child.last_words()}"

    def _run(self):
        while not self._stopping.wait(_SYNC_SECONDS):
            for manifest in self.namespace.list("pods"):
                self._sync(manifest)
            self._zones.append((time.monotonic(), self._zone()))
            while self._zones[1][0] < time.monotonic() - DNS_LAG_SECONDS:
                self._zones.popleft()

    def _sync(self, manifest):
        name = manifest["metadata"]["name"]
        if name not in self.pods:
            self.namespace.call("POST", f"pods/{name}/binding", {"metadata": {"name": name}, "target": {"name": "it"}})
            number = len(self.pods) + 1
            self.pods[name] = Pod(manifest, f"{self._network}.{number}", self._home / str(number), self)
        pod = self.pods[name]
        grace = manifest["metadata"].get("deletionGracePeriodSeconds")
        if grace is not None and not pod.kill_at:
            pod.kill_at = time.monotonic() + grace
            pod.child.process.terminate()
        elif pod.kill_at and time.monotonic() > pod.kill_at:
            pod.child.process.kill()

        phase = {None: "Running", 0: "Succeeded"}.get(pod.child.process.poll(), "Failed")
        is_ready = phase == "Running" and not pod.kill_at and pod.probe()
        if (phase, is_ready) != (pod.phase, pod.is_ready):
            pod.phase, pod.is_ready = phase, is_ready
            now = datetime.now(UTC).isoformat(timespec="seconds")
            status = {
                "phase": phase,
                "conditions": [{"type": "Ready", "status": str(is_ready), "lastTransitionTime": now}],
            }
            self.namespace.call("PATCH", f"pods/{name}/status", {"status": status})
        if pod.kill_at and phase != "Running":
            self.namespace.call("DELETE", f"pods/{name}?gracePeriodSeconds=0")

    def _zone(self):
        return {
            f"{service['metadata']['name']}.{self.namespace.name}.svc": [
                pod.address
                for pod in self.pods.values()
                if pod.is_ready and service["spec"]["selector"].items() <= pod.labels.items()
            ]
            for service in self.namespace.list("services")
            if service["spec"]["clusterIP"] == "None"
        }

    def _answer(self, request, caller, _):
        """RFC 1035: a header of 12 bytes, then the question, which is a name, its type and its class."""
        query, connection = request
        labels, at = [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode().lower())
            at += 1 + length
        wants_ipv4 = query[at + 1 : at + 3] == b"\0\1"
        addresses = self._zones[0][1].get(".".join(labels), []) if wants_ipv4 else []
        records = [struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(each) for each in addresses]
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
        connection.sendto(b"".join([header, query[12 : at + 5], *records]), caller)


def _secret(namespace, name):
    data = namespace.call("GET", f"secrets/{name}")["data"]
    return {key: base64.b64decode(value).decode() for key, value in data.items()}


def _value(variable, namespace):
    if "value" in variable:
        return variable["value"]
    reference = variable["valueFrom"]["secretKeyRef"]
    return _secret(namespace, reference["name"])[reference["key"]]


def _files(volume, namespace):
    if source := volume.get("secret"):
        content = _secret(namespace, source["secretName"])
    elif source := volume.get("configMap"):
        content = namespace.call("GET", f"configmaps/{source['name']}")["data"]
    else:
        return {}
    return {item["path"]: content[item["key"]] for item in source["items"]}
