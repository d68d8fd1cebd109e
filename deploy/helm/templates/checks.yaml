{{/* Makes nothing. It refuses, in words, the mistakes that values.schema.json cannot explain. */}}
{{- $_ := required "Set image to the one that you built from deploy/Dockerfile and pushed." .Values.image }}
{{- $_ := required "Set host to the name in the fleet's link, as play.example.org." .Values.host }}
{{- $_ := required "Set secret to the name of the Secret that holds server.key. docs/kubernetes.md shows how to make it." .Values.secret }}
{{- $game := .Values.game }}
{{- $broker := .Values.broker }}
{{- $ingress := .Values.ingress }}

{{- if not (regexMatch "^[a-z][a-z0-9-]{0,43}$" (include "flaprace.name" .)) }}
  {{- fail "Choose a release name that begins with a letter, has no dot, and is at most 35 characters long." }}
{{- end }}
{{- if eq (int .Values.port) 4758 }}
  {{- fail "port cannot be 4758, where the pods serve health and metrics." }}
{{- end }}
{{- if gt (add .Values.port $game.workers -1) 65535 }}
  {{- fail "Each of game.workers takes the next port, and ports end at 65535. Lower port." }}
{{- end }}
{{- if and (eq $game.access "loadBalancer") (regexMatch "^[0-9.]+$" .Values.host) }}
  {{- fail "host must be a name and not an address, as each node is POD.HOST. Or set game.access to hostPort." }}
{{- end }}
{{- if and (eq $game.access "hostPort") (not (regexMatch "\\$\\(MACHINE_(IP|NAME)\\)" $game.machineAddress)) }}
  {{- fail "game.machineAddress must hold $(MACHINE_IP) or $(MACHINE_NAME), or every node would have the same address." }}
{{- end }}

{{- range $name, $value := .Values.settings }}
  {{- $name = lower $name | replace "_" "-" }}
  {{- if eq $name "password" }}
    {{- fail "settings.password would be in a ConfigMap, for many to read. Put it in the Secret, as password." }}
  {{- else if regexMatch "^(config|bind|port|workers|role|key-file|data-dir|trusted-proxies|(play-)?http|nats.*|node-.*|public-.*)$" $name }}
    {{- fail (printf "Leave out settings.%s: the chart sets it, from its other values." $name) }}
  {{- else if contains "\n" (toString $value | trim) }}
    {{- fail (printf "settings.%s must be one line." $name) }}
  {{- end }}
{{- end }}

{{- range $broker.urls }}
  {{- if not (regexMatch "^(nats|tls)://[^@,/ ]+/?$" .) }}
    {{- fail "Each of broker.urls must be nats://HOST:PORT or tls://HOST:PORT. A password or a token goes in the Secret." }}
  {{- end }}
{{- else }}
  {{- if or (ne $broker.login "password") $broker.caSecret $broker.certificateSecret }}
    {{- fail "The chart's own broker takes a password and no certificates. To use another, set broker.urls." }}
  {{- end }}
{{- end }}

{{- if $ingress.enabled }}
  {{- $_ := required "Set ingress.host to the name in the browsers' link, as race.example.org." $ingress.host }}
  {{- $_ := required "Set ingress.tlsSecret to the Secret with the certificate for ingress.host and the names below it." $ingress.tlsSecret }}
  {{- if not $ingress.trustedProxies }}
    {{- fail "Set ingress.trustedProxies to the ingress controller's addresses, or one ban would fall on every browser." }}
  {{- end }}
  {{- if and (eq $game.access "loadBalancer") (eq $ingress.host .Values.host) }}
    {{- fail "ingress.host must differ from host: its names lead to the ingress controller, and those of host to the nodes." }}
  {{- end }}
{{- end }}

{{/* The rest asks the cluster, so `helm template` passes over it. */}}
{{- if lookup "v1" "ServiceAccount" .Release.Namespace "" }}
  {{- $entry := include "flaprace.loginEntry" . }}
  {{- $secret := lookup "v1" "Secret" .Release.Namespace .Values.secret | dig "data" dict }}
  {{- range compact (list "server.key" $entry) }}
    {{- if not (get $secret .) }}
      {{- fail (printf "The namespace %s has no Secret %s that holds %s. docs/kubernetes.md shows how to make it." $.Release.Namespace $.Values.secret .) }}
    {{- end }}
  {{- end }}
  {{- if and (has $broker.login (list "password" "token")) (not (regexMatch "^[A-Za-z0-9._~-]+$" (get $secret $entry | b64dec))) }}
    {{- fail (printf "%s goes into a URL, so it may hold only letters, digits and ._~- with no line end." $entry) }}
  {{- end }}

  {{- if eq $game.access "hostPort" }}
    {{- $level := lookup "v1" "Namespace" "" .Release.Namespace | dig "metadata" "labels" "pod-security.kubernetes.io/enforce" "privileged" }}
    {{- if ne $level "privileged" }}
      {{- fail (printf "The namespace's Pod Security level, %s, forbids hostPort, so no game node would start. Label it privileged, or set game.access to loadBalancer." $level) }}
    {{- end }}
  {{- end }}
{{- end }}
