{{- define "pressmark.roleSpec" -}}
{{- $stop := (first .).Values.stop -}}
terminationGracePeriodSeconds: {{ add $stop.delaySeconds $stop.graceSeconds 10 }}
topologySpreadConstraints:
  {{- range $key := list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
  - topologyKey: {{ $key }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "pressmark.roleSelector" $ | nindent 8 }}
  {{- end }}
{{- end }}

{{- define "pressmark.roleContainer" -}}
{{- $v := (first .).Values }}{{ $role := last . -}}
args: [serve, {{ $role }}{{ if eq $role "parse" }}, --listen, "0.0.0.0:7374"{{ end }}]
resources: {{ toJson (get $v $role).resources }}
ports:
  - {name: health, containerPort: 7375}
  - {name: metrics, containerPort: 9464}
  {{- if eq $role "parse" }}
  - {name: grpc, containerPort: 7374}
  {{- else if eq $role "api" }}
  - {name: grpc, containerPort: 7373}
  {{- if $v.console.url }}
  - {name: console, containerPort: 7380}
  {{- end }}
  {{- end }}
{{- /* The kubelet's gRPC probes speak no TLS, so they have a port of their own. */}}
startupProbe: {grpc: {port: 7375}, periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 150}
readinessProbe: {grpc: {port: 7375}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 3}
livenessProbe: {grpc: {port: 7375}, periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 6}
{{- end }}

{{- range $role := list "api" "worker" "parse" }}
{{- $own := get $.Values $role }}{{ $pair := list $ $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "pressmark.metadata" $pair | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  {{- if ne $role "worker" }}
  {{- /* Callers find pods by DNS, which CoreDNS may cache for 30 s. An old pod stays until the new one can be found. */}}
  minReadySeconds: 30
  {{- end }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- include "pressmark.roleSelector" $pair | nindent 6 }}
  template:
    {{- $spec := include "pressmark.roleSpec" $pair | fromYaml }}
    {{- $container := include "pressmark.roleContainer" $pair | fromYaml }}
    {{- include "pressmark.pod" (dict "root" $ "role" $role "like" $own "spec" $spec "container" $container) | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "pressmark.metadata" $pair | nindent 2 }}
spec:
  maxUnavailable: {{ $own.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "pressmark.roleSelector" $pair | nindent 6 }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "pressmark.metadata" $pair | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "pressmark.name" $ }}-{{ $role }}}
  minReplicas: {{ $own.autoscaling.minReplicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    {{- if eq $role "worker" }}
    - type: External
      external:
        metric:
          name: pressmark_backlog_documents
          selector:
            matchLabels: {release: {{ quote $.Release.Name }}}
        target: {type: AverageValue, averageValue: {{ int $own.autoscaling.backlog | quote }}}
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
    {{- end }}
{{- end }}
{{- end }}
