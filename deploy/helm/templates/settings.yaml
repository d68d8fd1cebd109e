apiVersion: v1
kind: ConfigMap
metadata: {{- include "flaprace.metadata" (list . "settings") | nindent 2 }}
data:
  server.ini: {{ include "flaprace.settings" . | trim | toJson }}
