{{- /* What is missing or contradictory, all told at once. values.schema.json checks names and types. */}}
{{- $v := .Values }}{{ $faults := list }}
{{- if not $v.image.repository }}
  {{- $faults = append $faults "image.repository: say where you pushed the image that deploy/Dockerfile builds" }}
{{- end }}
{{- if not $v.opensearch.url }}
  {{- $faults = append $faults "opensearch.url: give your OpenSearch, as https://HOST:PORT" }}
{{- end }}
{{- if not $v.s3.url }}
  {{- $faults = append $faults "s3.url: give a place for the originals, as s3://BUCKET/FOLDER" }}
{{- end }}
{{- if not $v.issuers }}
  {{- $faults = append $faults "issuers: list whose tokens are accepted, as [{issuer: https://login.example.com}]" }}
{{- end }}
{{- if contains "@" (print $v.opensearch.url $v.s3.url $v.s3.endpoint) }}
  {{- $faults = append $faults "opensearch.url, s3.url, s3.endpoint: a user and a password go in a credentialsSecret, not in a URL" }}
{{- end }}
{{- range $name, $endpoint := $v.settings.endpoints }}
  {{- if hasKey $endpoint "api_key" }}
    {{- $faults = append $faults "settings.endpoints: with an api_key, put the whole setting in a Secret and name it in secretSettings.endpoints" }}
  {{- end }}
{{- end }}
{{- range $name, $_ := $v.secretSettings }}
  {{- if hasKey $v.settings $name }}
    {{- $faults = append $faults (printf "settings.%s: it is in secretSettings too" $name) }}
  {{- end }}
{{- end }}
{{- if and $v.backup.schedule (not $v.backup.url) }}
  {{- $faults = append $faults "backup.url: say where backups go, as s3://BUCKET/FOLDER" }}
{{- end }}
{{- if and $v.serviceAccount.name $v.serviceAccount.annotations }}
  {{- $faults = append $faults "serviceAccount.annotations: the chart does not change an existing account; annotate it yourself" }}
{{- end }}

{{- if $v.tls.enabled }}
  {{- if not (or $v.tls.issuerRef (and $v.tls.apiSecret $v.tls.parseSecret $v.tls.parseClientSecret)) }}
    {{- $faults = append $faults "tls: give a cert-manager issuerRef, or all of apiSecret, parseSecret and parseClientSecret" }}
  {{- end }}
  {{- if ne (empty $v.tls.parseSecret) (empty $v.tls.parseClientSecret) }}
    {{- $faults = append $faults "tls.parseSecret, tls.parseClientSecret: give both or neither, since each must trust the other" }}
  {{- end }}
  {{- if and $v.tls.parseSecret (has $v.tls.parseSecret (list $v.tls.apiSecret $v.tls.parseClientSecret $v.opensearch.clientCertSecret)) }}
    {{- $faults = append $faults "tls.parseSecret: the parse service reads untrusted files, so it may share its key with nothing else" }}
  {{- end }}
{{- else if $v.tls.callersCaSecret }}
  {{- $faults = append $faults "tls.callersCaSecret: it needs tls.enabled" }}
{{- end }}
{{- if not $v.allowPlaintext }}
  {{- range $name, $isPlain := dict "tls.enabled" (not $v.tls.enabled) "opensearch.url" (contains "http://" $v.opensearch.url) "s3.endpoint" (hasPrefix "http://" $v.s3.endpoint) }}
    {{- if $isPlain }}
      {{- $faults = append $faults (printf "%s: this would not be encrypted; use TLS, or set allowPlaintext" $name) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- with $faults }}
  {{- fail (printf "\n- %s" (join "\n- " .)) }}
{{- end }}
