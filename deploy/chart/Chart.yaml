apiVersion: v2
name: pressmark
description: Document ingestion and search that returns only current, readable, traceable passages
type: application
version: 0.1.0
appVersion: 0.1.0
# The first version in which gRPC probes are stable.
kubeVersion: ">=1.27.0-0"
