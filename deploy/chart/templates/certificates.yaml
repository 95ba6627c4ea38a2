{{- if .Values.tls.enabled }}
{{- $api := concat (list (include "pressmark.host" (list $ "api")) (include "pressmark.host" (list $ "api-headless"))) .Values.tls.apiNames }}
{{- with .Values.console.url }}
{{- $api = append $api (urlParse .).hostname }}
{{- end }}
{{- /* Each has one use, so a parser that is broken into cannot show its certificate as a caller's. */}}
{{- $wanted := dict
  "api" (dict "dnsNames" (uniq $api) "usages" (list "digital signature" "server auth"))
  "parse" (dict "dnsNames" (list (include "pressmark.host" (list $ "parse"))) "usages" (list "digital signature" "server auth"))
  "parseClient" (dict "commonName" (printf "%s-parse-client" (include "pressmark.name" $)) "usages" (list "digital signature" "client auth"))
}}
{{- range $name, $subject := $wanted }}
{{- if not (get $.Values.tls (printf "%sSecret" $name)) }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "pressmark.metadata" (list $ (kebabcase $name)) | nindent 2 }}
spec:
  secretName: {{ include "pressmark.tlsSecret" (list $ $name) }}
  issuerRef: {{ toJson $.Values.tls.issuerRef }}
  privateKey: {algorithm: ECDSA, rotationPolicy: Always}
  {{- toYaml $subject | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
