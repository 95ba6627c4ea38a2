# Every value of the chart. A value whose name ends in Secret is the name of a Secret in the release's namespace.

image:
  # Required. Where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # Unset, the chart's appVersion.
  tag: ""
  # Such as sha256:0123…. It comes before the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets for the registry.
  pullSecrets: []

opensearch:
  # Required. https://HOST:PORT, or several with commas. It takes no user or password.
  url: ""
  # For basic authentication. Keys: username, password.
  credentialsSecret: ""
  # The authority that signed OpenSearch's certificate, if it is a private one. Key: ca.crt.
  caSecret: ""
  # A certificate to show to OpenSearch. Keys: tls.crt, tls.key.
  clientCertSecret: ""
  # Signs requests for Amazon OpenSearch Service in this region, with the same identity as for S3.
  awsRegion: ""

s3:
  # Required. s3://BUCKET/FOLDER.
  url: ""
  region: ""
  # For a store other than Amazon's.
  endpoint: ""
  # Keys: AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY. Leave it unset for workload identity, under serviceAccount.
  credentialsSecret: ""

# Required. Whose tokens are accepted, such as [{issuer: https://login.example.com}]. docs/identity.md has the fields.
issuers: []

# Each of the three certificates is either a Secret of yours or is issued by cert-manager. All are reloaded on change.
tls:
  # A cert-manager issuer for the API's certificate, such as {kind: ClusterIssuer, name: internal}. It must sign names
  # that end in .svc. Unless they are named below, the other two then come from an authority of the release's own.
  issuerRef: {}
  # The API's and the console's. Keys: tls.crt, tls.key.
  apiSecret: ""
  # More names for the API's certificate, if cert-manager issues it.
  apiNames: []
  # The parse service's. Keys: tls.crt, tls.key, and in ca.crt the authority of the next one, which should
  # sign nothing else.
  parseSecret: ""
  # The one that the API and the workers show to the parse service. Keys: tls.crt, tls.key, and in ca.crt the
  # authority of the previous one.
  parseClientSecret: ""
  # Makes callers of the API show a certificate from this authority, besides their token. Key: ca.crt.
  callersCaSecret: ""
  # Off, the roles speak plaintext and need no certificates. That is for a mesh that encrypts.
  enabled: true

# Allows http:// for OpenSearch, S3 and issuers. It is also needed for `tls.enabled: false`.
allowPlaintext: false

# A ConfigMap whose ca.crt replaces the image's public authorities, for S3, issuers, embedding servers and crawled sites.
trustedCaConfigMap: ""

# Any other setting, by its name in lower case without PRESSMARK_, such as {index_prefix: docs, max_file_mb: 100}.
# The parse pods get only the limits on files.
settings: {}
# The same for settings that hold a secret, such as {endpoints: {name: SECRET, key: KEY}}. The parse pods get none.
secretSettings: {}

# The account of every pod but the parse service's.
serviceAccount:
  # An existing account. Unset, the chart makes one.
  name: ""
  # For workload identity, such as {eks.amazonaws.com/role-arn: ARN}.
  annotations: {}
  # Mounts its token in the API's pods, which need it only to accept Kubernetes' own tokens as an issuer.
  mountToken: false

# More for every pod but the parse service's, in Kubernetes' own form: OTEL_* variables, a proxy, a connector's folder.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# Of every pod. Set the three ids to null where the cluster assigns them, as OpenShift does.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile:
    type: RuntimeDefault

# How a pod stops. Kubernetes kills it 10 s after both have passed.
stop:
  # It still takes new calls for this long, while balancers catch up.
  delaySeconds: 5
  # Running calls then get this long.
  graceSeconds: 20

api:
  # Ignored with autoscaling.
  replicas: 2
  # A role runs a thread or a parser for each core of its CPU limit. With no limit, that is each core of the node.
  resources:
    requests: {cpu: 1, memory: 1536Mi}
    limits: {cpu: 2, memory: 4Gi}
  # The size of /tmp, which is all that a pod can write.
  tmpSize: 4Gi
  # How many pods a drain of nodes may take at once.
  maxUnavailable: 1
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    # Of the CPU request.
    cpuPercent: 70
  # These are Kubernetes' own.
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  runtimeClassName: ""
  # The Service with one address. A headless one is always made beside it.
  service:
    type: ClusterIP
    annotations: {}

# Values without a comment are as under `api`.
worker:
  replicas: 2
  resources:
    requests: {cpu: 2, memory: 2Gi}
    limits: {cpu: 2, memory: 4Gi}
  tmpSize: 4Gi
  maxUnavailable: 1
  # It needs an adapter that serves pressmark_backlog_documents as an external metric.
  autoscaling:
    enabled: false
    minReplicas: 1
    maxReplicas: 8
    # One worker is run for this many waiting documents.
    backlog: 200
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  runtimeClassName: ""

parse:
  replicas: 2
  # Keep the memory limit above the CPU limit times the setting parse_memory_mb. A file that needs too much is then
  # refused alone, rather than taking the pod and its other files with it.
  resources:
    requests: {cpu: 1, memory: 2Gi}
    limits: {cpu: 2, memory: 9Gi}
  tmpSize: 4Gi
  maxUnavailable: 1
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    cpuPercent: 70
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  runtimeClassName: ""

console:
  # Its address in a browser. Set, the API's Service has the console on port 7380. Sign-in is under `settings`.
  url: ""

networkPolicy:
  enabled: true
  # Who may reach the API and the console, as NetworkPolicy peers. This is every pod of the release's namespace.
  callers:
    - podSelector: {}
  # Who may read the metrics.
  scrapers:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring
  # NetworkPolicy egress rules. With any, the API, the workers and the jobs reach only these, DNS and the parse service.
  # The parse service reaches nothing in either case.
  egress: []

monitoring:
  # Makes a PodMonitor and a PrometheusRule, which need the Prometheus Operator, and a ConfigMap with the dashboard.
  enabled: false
  # What your Prometheus selects the first two by, such as {release: kube-prometheus-stack}.
  labels: {}
  # What Grafana's sidecar selects the ConfigMap by.
  dashboardLabels:
    grafana_dashboard: "1"

backup:
  # A cron schedule, such as "0 3 * * *". Set, a CronJob runs `pressmark backup`, placed as the workers are.
  schedule: ""
  # Required with a schedule. s3://BUCKET/FOLDER.
  url: ""
  # Older backups are removed after a new one has been made.
  keepDays: 30

# Of the backup's pods and of `helm test`.
jobResources:
  requests: {cpu: 250m, memory: 512Mi}
  limits: {cpu: 1, memory: 2Gi}
