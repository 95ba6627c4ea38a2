{{/*
What a pod is given. Each template takes (list $ ROLE), where the role is api, worker, parse, doctor or backup.
The doctor gets all that the API gets.
*/}}

{{/* A map from each folder under /etc/pressmark to its volume. Only the keys that the role needs are mounted. */}}
{{- define "pressmark.files" -}}
{{- $ := first . }}{{ $role := last . }}{{ $v := $.Values }}
{{- $authority := list (dict "key" "ca.crt" "path" "ca.crt") }}
{{- $pair := list (dict "key" "tls.crt" "path" "tls.crt") (dict "key" "tls.key" "path" "tls.key") }}
{{- $secrets := dict }}
{{- if $v.tls.enabled }}
  {{- if eq $role "parse" }}
    {{- $_ := set $secrets "tls" (list (include "pressmark.tlsSecret" (list $ "parse")) (concat $authority $pair)) }}
  {{- else if ne $role "backup" }}
    {{- $_ := set $secrets "parse-client" (list (include "pressmark.tlsSecret" (list $ "parseClient")) (concat $authority $pair)) }}
  {{- end }}
  {{- if has $role (list "api" "doctor") }}
    {{- $_ := set $secrets "tls" (list (include "pressmark.tlsSecret" (list $ "api")) $pair) }}
    {{- $_ := set $secrets "callers-ca" (list $v.tls.callersCaSecret $authority) }}
  {{- end }}
{{- end }}
{{- if ne $role "parse" }}
  {{- $_ := set $secrets "opensearch-ca" (list $v.opensearch.caSecret $authority) }}
  {{- $_ := set $secrets "opensearch-client" (list $v.opensearch.clientCertSecret $pair) }}
  {{- with $v.trustedCaConfigMap }}
trusted-ca: {{ dict "configMap" (dict "name" . "items" $authority) | toJson }}
  {{- end }}
{{- end }}
{{- range $folder, $secret := $secrets }}
  {{- if first $secret }}
{{ $folder }}: {{ dict "secret" (dict "secretName" (first $secret) "items" (last $secret) "defaultMode" 0440) | toJson }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A map of settings. One that is empty or null is left unset. */}}
{{- define "pressmark.settings" -}}
{{- $ := first . }}{{ $role := last . }}{{ $v := $.Values }}
{{- $files := include "pressmark.files" . | fromYaml }}
{{- if $v.allowPlaintext }}
allow_plaintext: true
{{- end }}
{{- if has $role (list "api" "worker" "parse") }}
health_listen: 0.0.0.0:7375
metrics_listen: 0.0.0.0:9464
stop_delay_seconds: {{ $v.stop.delaySeconds }}
stop_grace_seconds: {{ $v.stop.graceSeconds }}
{{- end }}
{{- if $files.tls }}
tls_cert: /etc/pressmark/tls/tls.crt
tls_key: /etc/pressmark/tls/tls.key
{{- end }}

{{- if eq $role "parse" }}
  {{- if $files.tls }}
tls_client_ca: /etc/pressmark/tls/ca.crt
  {{- end }}
  {{- with pick $v.settings "max_file_mb" "parse_seconds" "parse_memory_mb" "max_unpacked_mb" "max_pages" "max_cells" "max_nesting" }}
{{ toYaml . }}
  {{- end }}
{{- else }}
opensearch_url: {{ quote $v.opensearch.url }}
opensearch_aws_region: {{ quote $v.opensearch.awsRegion }}
blob_url: {{ quote $v.s3.url }}
parse_target: dns:///{{ include "pressmark.host" (list $ "parse") }}:7374
  {{- if get $files "opensearch-ca" }}
opensearch_ca: /etc/pressmark/opensearch-ca/ca.crt
  {{- end }}
  {{- if get $files "opensearch-client" }}
opensearch_client_cert: /etc/pressmark/opensearch-client/tls.crt
opensearch_client_key: /etc/pressmark/opensearch-client/tls.key
  {{- end }}
  {{- if get $files "parse-client" }}
parse_ca: /etc/pressmark/parse-client/ca.crt
parse_client_cert: /etc/pressmark/parse-client/tls.crt
parse_client_key: /etc/pressmark/parse-client/tls.key
  {{- end }}
  {{- if get $files "callers-ca" }}
tls_client_ca: /etc/pressmark/callers-ca/ca.crt
  {{- end }}
  {{- if has $role (list "api" "doctor") }}
listen: 0.0.0.0:7373
issuers: {{ toJson $v.issuers }}
    {{- with $v.console.url }}
console_listen: 0.0.0.0:7380
console_url: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with $v.settings }}
{{ toYaml . }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A container's `env`. It stands in the pod's template, so that a changed setting restarts the pods. */}}
{{- define "pressmark.env" -}}
{{- $ := first . }}{{ $role := last . }}{{ $v := $.Values }}
{{- $plain := dict }}{{ $secret := dict }}
{{- range $name, $value := include "pressmark.settings" . | fromYaml }}
  {{- if not (kindIs "invalid" $value) }}
    {{- $_ := set $plain (printf "PRESSMARK_%s" (upper $name)) (kindIs "string" $value | ternary $value (toJson $value)) }}
  {{- end }}
{{- end }}
{{- if ne $role "parse" }}
  {{- $_ := set $plain "AWS_REGION" $v.s3.region }}
  {{- $_ := set $plain "AWS_ENDPOINT_URL" $v.s3.endpoint }}
  {{- $_ := set $plain "AWS_ALLOW_HTTP" (hasPrefix "http:" $v.s3.endpoint | ternary "true" "") }}
  {{- $_ := set $plain "SSL_CERT_FILE" (empty $v.trustedCaConfigMap | ternary "" "/etc/pressmark/trusted-ca/ca.crt") }}
  {{- range $key := list "AWS_ACCESS_KEY_ID" "AWS_SECRET_ACCESS_KEY" }}
    {{- $_ := set $secret $key (dict "name" $v.s3.credentialsSecret "key" $key) }}
  {{- end }}
  {{- range $key := list "username" "password" }}
    {{- $_ := set $secret (printf "PRESSMARK_OPENSEARCH_%s" (upper $key)) (dict "name" $v.opensearch.credentialsSecret "key" $key) }}
  {{- end }}
  {{- range $name, $reference := $v.secretSettings }}
    {{- $_ := set $secret (printf "PRESSMARK_%s" (upper $name)) $reference }}
  {{- end }}
{{- end }}
{{- range $name, $value := $plain }}
  {{- if $value }}
- name: {{ $name }}
  value: {{ quote $value }}
  {{- end }}
{{- end }}
{{- range $name, $reference := $secret }}
  {{- if $reference.name }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef: {{ toJson $reference }}
  {{- end }}
{{- end }}
{{- if and (ne $role "parse") $v.extraEnv }}
{{ toYaml $v.extraEnv }}
{{- end }}
{{- end }}
