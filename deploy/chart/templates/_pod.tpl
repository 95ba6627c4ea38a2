{{/*
A pod's `metadata` and `spec`. It takes a dict of `root`, `role`, `like` (the role's values, or those of the role that
a job is placed like), and the fields to add to the `spec` and to the `container`.
*/}}
{{- define "pressmark.pod" -}}
{{- $ := .root }}{{ $v := $.Values }}{{ $pair := list $ .role }}
{{- $isParser := eq .role "parse" }}
{{- $files := include "pressmark.files" $pair | fromYaml -}}
metadata:
  labels: {{- merge (include "pressmark.roleSelector" $pair | fromYaml) .like.podLabels | toYaml | nindent 4 }}
  {{- with .like.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- toYaml .spec | nindent 2 }}
  {{- if $isParser }}
  serviceAccountName: {{ include "pressmark.name" $ }}-parse
  {{- else }}
  serviceAccountName: {{ $v.serviceAccount.name | default (printf "%s-service" (include "pressmark.name" $)) | quote }}
  {{- end }}
  automountServiceAccountToken: {{ and $v.serviceAccount.mountToken (has .role (list "api" "doctor")) }}
  {{- /* A Service named pressmark-… would become variables named PRESSMARK_…, which are read as settings. */}}
  enableServiceLinks: false
  securityContext: {{- toYaml $v.podSecurityContext | nindent 4 }}
  {{- with $v.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- range $field, $value := pick .like "nodeSelector" "tolerations" "affinity" "priorityClassName" "runtimeClassName" }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
  containers:
    - name: {{ .role }}
      {{- if $v.image.digest }}
      image: {{ printf "%s@%s" $v.image.repository $v.image.digest | quote }}
      {{- else }}
      image: {{ printf "%s:%s" $v.image.repository ($v.image.tag | default $.Chart.AppVersion) | quote }}
      {{- end }}
      imagePullPolicy: {{ $v.image.pullPolicy }}
      {{- toYaml .container | nindent 6 }}
      env: {{- include "pressmark.env" $pair | trim | nindent 8 }}
      terminationMessagePolicy: FallbackToLogsOnError
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop: [ALL]
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        {{- range $folder, $_ := $files }}
        - {name: {{ $folder }}, mountPath: /etc/pressmark/{{ $folder }}, readOnly: true}
        {{- end }}
        {{- if and $v.extraVolumeMounts (not $isParser) }}
        {{- toYaml $v.extraVolumeMounts | nindent 8 }}
        {{- end }}
  volumes:
    - name: tmp
      emptyDir: {sizeLimit: {{ .like.tmpSize }}}
    {{- range $folder, $volume := $files }}
    - name: {{ $folder }}
      {{- toYaml $volume | nindent 6 }}
    {{- end }}
    {{- if and $v.extraVolumes (not $isParser) }}
    {{- toYaml $v.extraVolumes | nindent 4 }}
    {{- end }}
{{- end }}

{{/* A pod that runs one command. It takes (list $ ROLE ARGUMENTS). */}}
{{- define "pressmark.jobPod" -}}
{{- $ := first . }}
{{- $container := dict "args" (last .) "resources" $.Values.jobResources }}
{{- include "pressmark.pod" (dict "root" $ "role" (index . 1) "like" $.Values.worker "spec" (dict "restartPolicy" "Never") "container" $container) }}
{{- end }}
