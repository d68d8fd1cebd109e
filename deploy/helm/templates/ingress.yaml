{{- $ingress := .Values.ingress }}
{{- if $ingress.enabled }}
{{- $name := include "flaprace.name" . }}
{{- $backends := dict $ingress.host (list (printf "%s-link" $name) "browsers") }}
{{- range include "flaprace.nodes" . | splitList " " | compact }}
  {{- $_ := set $backends (printf "%s.%s" . $ingress.host) (list . "browsers") }}
{{- end }}
{{- with $ingress.boardsHost }}
  {{- $_ := set $backends . (list (printf "%s-records" $name) "boards") }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "flaprace.metadata" (list . "browsers") | nindent 2 }}
  annotations: {{ toJson $ingress.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - secretName: {{ quote $ingress.tlsSecret }}
      hosts: {{ keys $backends | sortAlpha | toJson }}
  rules:
    {{- range $host, $backend := $backends }}
    - host: {{ quote $host }}
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: {{ first $backend }}, port: {name: {{ last $backend }}}}}}
    {{- end }}
{{- end }}
