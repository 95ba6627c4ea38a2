{{- $pod := include "pressmark.jobPod" (list $ "doctor" (list "doctor")) | fromYaml }}
{{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation" -}}
apiVersion: v1
kind: Pod
metadata:
  {{- merge (include "pressmark.metadata" (list $ "doctor") | fromYaml) (dict "annotations" $hook) $pod.metadata | toYaml | nindent 2 }}
spec: {{- toYaml $pod.spec | nindent 2 }}
