# Turns on every part of the chart.
image: {repository: images.example/pressmark, pullSecrets: [registry]}
opensearch:
  url: https://search-1.example:9200,https://search-2.example:9200
  credentialsSecret: search-login
  caSecret: search-ca
  clientCertSecret: search-client
  awsRegion: eu-west-1
s3: {url: s3://documents/pressmark, region: eu-west-1, endpoint: https://s3.example, credentialsSecret: s3-keys}
issuers:
  - {issuer: https://login.example, roles_claim: [realm_access, roles], tenant: acme}
tls:
  issuerRef: {kind: ClusterIssuer, name: internal}
  apiNames: [search.example]
  callersCaSecret: callers
trustedCaConfigMap: authorities
settings:
  index_prefix: docs
  replicas: 0
  max_cells: 20000000
  parse_seconds: 0.5
  tenant_limits: {acme: {max_documents: 3000000}}
  sync_allowances: [{folders: [/mnt/手册]}]
secretSettings:
  console_client_secret: {name: console, key: secret}
serviceAccount:
  annotations: {eks.amazonaws.com/role-arn: made-up}
  mountToken: true
extraEnv: [{name: OTEL_SERVICE_NAME, value: pressmark}]
extraVolumes: [{name: handbook, persistentVolumeClaim: {claimName: handbook}}]
extraVolumeMounts: [{name: handbook, mountPath: /mnt/手册, readOnly: true}]
api:
  autoscaling: {enabled: true}
  podLabels: {team: platform}
  maxUnavailable: 25%
  service: {type: LoadBalancer, annotations: {internal: "true"}}
worker:
  autoscaling: {enabled: true}
  podAnnotations: {owner: platform}
  tolerations: [{key: batch, operator: Exists}]
parse:
  autoscaling: {enabled: true}
  nodeSelector: {pool: sandbox}
console: {url: "https://console.example:8443"}
networkPolicy:
  egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24}}]}]
monitoring: {enabled: true, labels: {release: prometheus}}
backup: {schedule: "0 3 * * *", url: s3://backups/pressmark}
