{{/*
The players' way in to each node. The link's name leads to all of these, and has no load balancer of its own: that would
drop a draining node from its pool, and with it the players on UDP who came by the link and are still racing there.
*/}}
{{- $game := .Values.game }}
{{- $port := int .Values.port }}
{{- range include "flaprace.nodes" . | splitList " " | compact }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ . }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "flaprace.labels" (list $ "node") | nindent 4 }}
  {{- if eq $game.access "loadBalancer" }}
  {{- $names := printf "%s.%s,%s" . $.Values.host $.Values.host }}
  annotations: {{ merge (dict "external-dns.alpha.kubernetes.io/hostname" $names) $game.annotations | toJson }}
  {{- end }}
spec:
  {{- if eq $game.access "loadBalancer" }}
  type: LoadBalancer
  # Keeps the players' own addresses, which bans and limits go by.
  externalTrafficPolicy: Local
  {{- end }}
  # A node that drains is not ready, and still has players.
  publishNotReadyAddresses: true
  selector:
    {{- include "flaprace.labels" (list $ "game") | nindent 4 }}
    statefulset.kubernetes.io/pod-name: {{ . }}
  ports:
    {{- range until (int $game.workers) }}
    - {name: worker-{{ . }}, protocol: UDP, port: {{ add $port . }}, targetPort: worker-{{ . }}}
    {{- end }}
    - {name: browsers, protocol: TCP, port: {{ $port }}, targetPort: browsers}
{{- end }}
---
# Any node that is ready, for an ingress or a proxy of your own. A WebSocket that is open stays with its node.
apiVersion: v1
kind: Service
metadata: {{- include "flaprace.metadata" (list . "link") | nindent 2 }}
spec:
  selector: {{- include "flaprace.labels" (list . "game") | nindent 4 }}
  ports:
    - {name: browsers, port: {{ $port }}, targetPort: browsers}
