{{- if .Values.backup.schedule }}
{{- $arguments := list "backup" .Values.backup.url "--keep-days" (toJson .Values.backup.keepDays) -}}
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "pressmark.metadata" (list $ "backup") | nindent 2 }}
spec:
  schedule: {{ quote .Values.backup.schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template: {{- include "pressmark.jobPod" (list $ "backup" $arguments) | nindent 8 }}
{{- end }}
