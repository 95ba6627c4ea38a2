{{/* Short enough for a CronJob's name, which may have 52 characters, with "-backup" after it. */}}
{{- define "pressmark.name" -}}
{{- $name := ternary .Release.Name (printf "%s-pressmark" .Release.Name) (contains "pressmark" .Release.Name) }}
{{- if gt (len $name) 45 }}
{{- $name = printf "%s-%s" (trunc 36 $name) (sha256sum $name | trunc 8) }}
{{- end }}
{{- $name }}
{{- end }}

{{- define "pressmark.selector" -}}
app.kubernetes.io/name: pressmark
app.kubernetes.io/instance: {{ quote .Release.Name }}
{{- end }}

{{- define "pressmark.labels" -}}
{{ include "pressmark.selector" . }}
app.kubernetes.io/version: {{ quote .Chart.AppVersion }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* This and the next take (list $ NAME). */}}
{{- define "pressmark.roleSelector" -}}
{{ include "pressmark.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "pressmark.metadata" -}}
{{- $ := first . -}}
name: {{ include "pressmark.name" $ }}-{{ last . }}
namespace: {{ quote $.Release.Namespace }}
labels: {{- include "pressmark.labels" $ | nindent 2 }}
{{- end }}

{{- define "pressmark.host" -}}
{{ include "pressmark.name" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{/* The Secret of a certificate: the one named in the values, or else the one that cert-manager fills. */}}
{{- define "pressmark.tlsSecret" -}}
{{- $ := first . -}}
{{ get $.Values.tls (printf "%sSecret" (last .)) | default (printf "%s-%s-tls" (include "pressmark.name" $) (kebabcase (last .))) }}
{{- end }}
