{{/* What the name of every object begins with. */}}
{{- define "flaprace.name" -}}
{{ .Release.Name }}{{ if not (contains "flaprace" .Release.Name) }}-flaprace{{ end }}
{{- end }}

{{/* The labels of one part, given as (list $ PART). Selectors use them, so they can never change. */}}
{{- define "flaprace.labels" -}}
app.kubernetes.io/name: flaprace
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* The metadata of an object that is named after its part, given as (list $ PART). */}}
{{- define "flaprace.metadata" -}}
name: {{ include "flaprace.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "flaprace.labels" . | nindent 2 }}
{{- end }}

{{/*
The game nodes that need a way in, with spaces between. When there are to be fewer, those that go are still draining,
so they keep theirs until the next upgrade.
*/}}
{{- define "flaprace.nodes" -}}
{{- $game := printf "%s-game" (include "flaprace.name" .) }}
{{- $running := lookup "apps/v1" "StatefulSet" .Release.Namespace $game | dig "status" "replicas" 0 }}
{{- range until (max .Values.game.replicas $running | int) }} {{ $game }}-{{ . }}{{ end }}
{{- end }}

{{/* The host of each of the chart's own brokers, with spaces between. */}}
{{- define "flaprace.brokerHosts" -}}
{{- $broker := printf "%s-broker" (include "flaprace.name" .) }}
{{- range until (int .Values.broker.replicas) }} {{ $broker }}-{{ . }}.{{ $broker }}.{{ $.Release.Namespace }}.svc{{ end }}
{{- end }}

{{/* The entry of the Secret that holds the broker's login, or nothing. */}}
{{- define "flaprace.loginEntry" -}}
{{ get (dict "password" "broker-password" "token" "broker-token" "credentials" "broker.creds") .Values.broker.login }}
{{- end }}
