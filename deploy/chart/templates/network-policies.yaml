{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $policy := . }}
{{- range $role := list "api" "worker" "parse" "doctor" "backup" }}
{{- $isConfined := or (eq $role "parse") $policy.egress }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "pressmark.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "pressmark.roleSelector" (list $ $role) | nindent 6 }}
  policyTypes: [Ingress{{ if $isConfined }}, Egress{{ end }}]
  {{- /* A rule with no peers would admit everyone, so an empty list makes no rule. */}}
  ingress:
    {{- if and $policy.scrapers (has $role (list "api" "worker" "parse")) }}
    - from: {{ toJson $policy.scrapers }}
      ports: [{port: 9464}]
    {{- end }}
    {{- if and $policy.callers (eq $role "api") }}
    - from: {{ toJson $policy.callers }}
      ports: [{port: 7373}{{ if $.Values.console.url }}, {port: 7380}{{ end }}]
    {{- end }}
    {{- if eq $role "parse" }}
    - from:
        {{- range $caller := list "api" "worker" "doctor" }}
        - podSelector:
            matchLabels: {{- include "pressmark.roleSelector" (list $ $caller) | nindent 14 }}
        {{- end }}
      ports: [{port: 7374}]
    {{- end }}
  {{- if and $policy.egress (ne $role "parse") }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - podSelector:
            matchLabels: {{- include "pressmark.roleSelector" (list $ "parse") | nindent 14 }}
      ports: [{port: 7374}]
    {{- toYaml $policy.egress | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}
