{{- if .Values.monitoring.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "pressmark.metadata" (list $ "metrics") | nindent 2 }}
  {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "pressmark.selector" $ | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        - {action: replace, targetLabel: job, replacement: pressmark}
        - {action: replace, targetLabel: release, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_instance]}
        - {action: replace, targetLabel: role, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "pressmark.metadata" (list $ "alerts") | nindent 2 }}
  {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "pressmark.metadata" (list $ "dashboard") | nindent 2 }}
  {{- with .Values.monitoring.dashboardLabels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  pressmark.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
