apiVersion: v1
kind: Service
metadata: {{- include "pressmark.metadata" (list $ "api") | nindent 2 }}
  {{- with .Values.api.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.api.service.type }}
  selector: {{- include "pressmark.roleSelector" (list $ "api") | nindent 4 }}
  ports:
    {{- /* A mesh takes a port that is declared as grpc to be plaintext. */}}
    - {name: api, port: 7373, targetPort: grpc, appProtocol: {{ ternary "tls" "grpc" .Values.tls.enabled }}}
    {{- if .Values.console.url }}
    - {name: console, port: 7380, targetPort: console, appProtocol: {{ ternary "https" "http" .Values.tls.enabled }}}
    {{- end }}
{{- /* A Service with one address balances connections. These name every ready pod, so that gRPC balances calls. */}}
{{- range $name, $to := dict "api-headless" (list "api" 7373) "parse" (list "parse" 7374) }}
---
apiVersion: v1
kind: Service
metadata: {{- include "pressmark.metadata" (list $ $name) | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "pressmark.roleSelector" (list $ (first $to)) | nindent 4 }}
  ports:
    - {name: {{ first $to }}, port: {{ last $to }}, targetPort: grpc, appProtocol: {{ ternary "tls" "grpc" $.Values.tls.enabled }}}
{{- end }}
