{{- /* It takes (list $ NAME SPEC). */}}
{{- define "pressmark.certificate" }}
{{- $ := first . }}{{ $name := index . 1 }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "pressmark.metadata" (list $ (kebabcase $name)) | nindent 2 }}
spec:
  secretName: {{ include "pressmark.tlsSecret" (list $ $name) }}
  {{- merge (last .) (dict "privateKey" (dict "algorithm" "ECDSA" "rotationPolicy" "Always")) | toYaml | nindent 2 }}
{{- end }}

{{- $tls := .Values.tls }}{{ $prefix := include "pressmark.name" $ }}
{{- if and $tls.enabled (not $tls.apiSecret) }}
{{- $names := concat (list (include "pressmark.host" (list $ "api")) (include "pressmark.host" (list $ "api-headless"))) $tls.apiNames }}
{{- with .Values.console.url }}
{{- $names = append $names (urlParse .).hostname }}
{{- end }}
{{- include "pressmark.certificate" (list $ "api" (dict "issuerRef" $tls.issuerRef "dnsNames" (uniq $names) "usages" (list "digital signature" "server auth"))) }}
{{- end }}

{{- if and $tls.enabled (not $tls.parseSecret) }}
{{- /* The parse service lets in every certificate of its authority, so the release has one that signs nothing else. */}}
{{- $issuers := dict "self-signed" (dict "selfSigned" dict) "authority" (dict "ca" (dict "secretName" (include "pressmark.tlsSecret" (list $ "authority")))) }}
{{- range $name, $spec := $issuers }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "pressmark.metadata" (list $ $name) | nindent 2 }}
spec: {{ toJson $spec }}
{{- end }}
{{- /* The authority keeps its key when it is renewed, so that what it has signed stays good. */}}
{{- include "pressmark.certificate" (list $ "authority" (dict
  "issuerRef" (dict "name" (printf "%s-self-signed" $prefix))
  "commonName" (printf "%s-authority" $prefix) "isCA" true "duration" "87600h" "privateKey" (dict "rotationPolicy" "Never")
)) }}
{{- $own := dict "name" (printf "%s-authority" $prefix) }}
{{- /* Each has one use, so a parser that is broken into cannot show its certificate as a caller's. */}}
{{- include "pressmark.certificate" (list $ "parse" (dict
  "issuerRef" $own "dnsNames" (list (include "pressmark.host" (list $ "parse"))) "usages" (list "digital signature" "server auth")
)) }}
{{- include "pressmark.certificate" (list $ "parseClient" (dict
  "issuerRef" $own "commonName" (printf "%s-parse-client" $prefix) "usages" (list "digital signature" "client auth")
)) }}
{{- end }}
