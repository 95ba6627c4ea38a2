{{- /* Not the namespace's default account, to which someone may have tied a cloud identity. */ -}}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "pressmark.metadata" (list $ "parse") | nindent 2 }}
automountServiceAccountToken: false
{{- if not .Values.serviceAccount.name }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "pressmark.metadata" (list $ "service") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
