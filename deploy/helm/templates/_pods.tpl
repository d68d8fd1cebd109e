{{/* The start of a part's StatefulSet, given as (list $ PART). Its spec goes on from here. */}}
{{- define "flaprace.statefulSet" -}}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "flaprace.metadata" . | nindent 2 }}
spec:
  serviceName: {{ include "flaprace.name" (first .) }}-{{ last . }}
  # Pods start together, and none that is not ready holds up the upgrade that mends it. They are still replaced in turn.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "flaprace.labels" . | nindent 6 }}
{{- end }}

{{/* Likewise for the Service that names each of its pods inside the cluster. */}}
{{- define "flaprace.headlessService" -}}
apiVersion: v1
kind: Service
metadata: {{- include "flaprace.metadata" . | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "flaprace.labels" . | nindent 4 }}
{{- end }}

{{/* What every pod's spec has, given as (list $ PART). It suits the Pod Security level "restricted". */}}
{{- define "flaprace.pod" -}}
{{- $values := (first .).Values }}
{{- $part := get $values (last .) -}}
# Or a Service named flaprace would put FLAPRACE_PORT=udp://... among the settings.
enableServiceLinks: false
automountServiceAccountToken: false
imagePullSecrets: {{ toJson $values.imagePullSecrets }}
nodeSelector: {{ toJson $part.nodeSelector }}
tolerations: {{ toJson $part.tolerations }}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "flaprace.labels" . | nindent 8 }}
securityContext:
  runAsNonRoot: true
  runAsUser: 4757
  runAsGroup: 4757
  fsGroup: 4757
  # Or every start would open the private files of the volume to the group.
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* What every container has, given as (list $ PART). */}}
{{- define "flaprace.container" -}}
name: {{ last . }}
resources: {{ toJson (get (first .).Values (last .)).resources }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* The metadata of a pod that runs flaprace-server, given as (list $ PART). New settings replace the pod. */}}
{{- define "flaprace.serverMetadata" -}}
labels: {{- include "flaprace.labels" . | nindent 2 }}
annotations:
  checksum/settings: {{ include "flaprace.settings" (first .) | sha256sum | quote }}
  {{- with (first .).Values.podAnnotations }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}

{{- define "flaprace.settings" -}}
{{- range $name, $value := .Values.settings }}
{{ $name }} = "{{ ternary (toString $value) (toJson $value) (kindIs "string" $value) | trim | replace "\"" "\"\"" }}"
{{- end }}
{{- end }}

{{/* The variables of both roles. They are not flags, so that the commands of `kubectl exec` see them too. */}}
{{- define "flaprace.serverEnv" -}}
{{- $broker := .Values.broker }}
{{- $login := get (dict "password" (printf "%s:$(BROKER_LOGIN)@" $broker.user) "token" "$(BROKER_LOGIN)@") $broker.login }}
{{- $urls := list }}
{{- range $broker.urls }}
  {{- $urls = append $urls (replace "://" (printf "://%s" $login) .) }}
{{- else }}
  {{- range include "flaprace.brokerHosts" . | trim | splitList " " }}
    {{- $urls = append $urls (printf "nats://%s%s:4222" $login .) }}
  {{- end }}
{{- end -}}
- {name: FLAPRACE_CONFIG, value: /etc/flaprace/server.ini}
- {name: FLAPRACE_DATA_DIR, value: /data}
- {name: FLAPRACE_KEY_FILE, value: /secrets/server.key}
- {name: FLAPRACE_HTTP, value: "[::]:4758"}
- {name: FLAPRACE_PUBLIC_ADDRESS, value: "{{ .Values.host }}:{{ .Values.port }}"}
- name: FLAPRACE_PASSWORD
  valueFrom: {secretKeyRef: {name: {{ quote .Values.secret }}, key: password, optional: true}}
{{- if $login }}
- name: BROKER_LOGIN
  valueFrom: {secretKeyRef: {name: {{ quote .Values.secret }}, key: {{ include "flaprace.loginEntry" . }}}}
{{- end }}
- {name: FLAPRACE_NATS, value: {{ join "," $urls | quote }}}
{{- if eq $broker.login "credentials" }}
- {name: FLAPRACE_NATS_CREDENTIALS, value: /secrets/broker.creds}
{{- end }}
{{- if $broker.caSecret }}
- {name: FLAPRACE_NATS_CA, value: /secrets/ca.crt}
{{- end }}
{{- if $broker.certificateSecret }}
- {name: FLAPRACE_NATS_CERT, value: /secrets/tls.crt}
- {name: FLAPRACE_NATS_KEY, value: /secrets/tls.key}
{{- end }}
{{- if .Values.ingress.enabled }}
- {name: FLAPRACE_PUBLIC_URL, value: "https://{{ .Values.ingress.host }}"}
- {name: FLAPRACE_TRUSTED_PROXIES, value: {{ join "," .Values.ingress.trustedProxies | quote }}}
{{- end }}
{{- end }}

{{/*
Liveness does not ask /healthz, which also fails for a full disk: a restart would not mend that, and would end races.
The start may take ten minutes, to migrate a large database.
*/}}
{{- define "flaprace.serverProbes" -}}
startupProbe: {tcpSocket: {port: operator}, periodSeconds: 2, failureThreshold: 300}
livenessProbe: {tcpSocket: {port: operator}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
readinessProbe: {httpGet: {port: operator, path: /readyz}, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 2}
{{- end }}

{{- define "flaprace.serverMounts" -}}
- {name: data, mountPath: /data}
- {name: tmp, mountPath: /tmp}
- {name: settings, mountPath: /etc/flaprace, readOnly: true}
- {name: secrets, mountPath: /secrets, readOnly: true}
{{- end }}

{{- define "flaprace.serverVolumes" -}}
- {name: tmp, emptyDir: {}}
- {name: settings, configMap: {name: {{ include "flaprace.name" . }}-settings}}
- name: secrets
  projected:
    defaultMode: 288 # 0440
    sources:
      - secret:
          name: {{ quote .Values.secret }}
          items:
            - {key: server.key, path: server.key}
            {{- if eq .Values.broker.login "credentials" }}
            - {key: broker.creds, path: broker.creds}
            {{- end }}
      {{- with .Values.broker.caSecret }}
      - secret: {name: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
      {{- end }}
      {{- with .Values.broker.certificateSecret }}
      - secret: {name: {{ quote . }}, items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]}
      {{- end }}
{{- end }}

{{/* A pod's own volume, given its `storage` values. It outlives the pod and the release. */}}
{{- define "flaprace.claim" -}}
- metadata: {name: data}
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: {{ .size }}}}
    {{- with .class }}
    storageClassName: {{ quote . }}
    {{- end }}
{{- end }}

{{/* Lets one pod of a part be evicted at a time, given as (list $ PART). */}}
{{- define "flaprace.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "flaprace.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "flaprace.labels" . | nindent 6 }}
{{- end }}
