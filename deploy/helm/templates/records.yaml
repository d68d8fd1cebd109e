{{/* It has no disruption budget: with one pod, that could only stop its machine from ever being drained. */}}
{{- $part := list . "records" }}
{{ include "flaprace.statefulSet" $part }}
  replicas: 1
  template:
    metadata: {{- include "flaprace.serverMetadata" $part | nindent 6 }}
    spec:
      {{- include "flaprace.pod" $part | nindent 6 }}
      containers:
        - {{- include "flaprace.container" $part | nindent 10 }}
          image: {{ quote .Values.image }}
          {{- if .Values.records.maintenance }}
          command: [sh, -c, "trap exit TERM; sleep infinity & wait"]
          {{- else }}
          command: [flaprace-server]
          {{- include "flaprace.serverProbes" . | nindent 10 }}
          {{- end }}
          env:
            {{- include "flaprace.serverEnv" . | nindent 12 }}
            - {name: FLAPRACE_ROLE, value: records}
            - {name: FLAPRACE_PUBLIC_HTTP, value: "[::]:8080"}
          ports:
            - {name: boards, containerPort: 8080}
            - {name: operator, containerPort: 4758}
          volumeMounts: {{- include "flaprace.serverMounts" . | nindent 12 }}
      volumes: {{- include "flaprace.serverVolumes" . | nindent 8 }}
  volumeClaimTemplates: {{- include "flaprace.claim" .Values.records.storage | nindent 4 }}
---
{{ include "flaprace.headlessService" $part }}
  ports:
    - {name: boards, port: 8080, targetPort: boards}
    - {name: operator, port: 4758, targetPort: operator}
