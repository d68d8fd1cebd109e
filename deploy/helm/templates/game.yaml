{{- $part := list . "game" }}
{{- $game := .Values.game }}
{{- $port := int .Values.port }}
{{- $onHost := eq $game.access "hostPort" }}
{{- $address := printf "%s:%d" (ternary $game.machineAddress (printf "$(POD_NAME).%s" .Values.host) $onHost) $port }}
{{ include "flaprace.statefulSet" $part }}
  replicas: {{ $game.replicas }}
  minReadySeconds: 10
  template:
    metadata: {{- include "flaprace.serverMetadata" $part | nindent 6 }}
    spec:
      {{- include "flaprace.pod" $part | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $game.drainSeconds 30 }}
      containers:
        - {{- include "flaprace.container" $part | nindent 10 }}
          image: {{ quote .Values.image }}
          command: [flaprace-server]
          env:
            {{- include "flaprace.serverEnv" . | nindent 12 }}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            {{- if $onHost }}
            - {name: MACHINE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            - {name: MACHINE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            {{- end }}
            - {name: FLAPRACE_ROLE, value: game}
            - {name: FLAPRACE_PORT, value: "{{ $port }}"}
            - {name: FLAPRACE_WORKERS, value: "{{ $game.workers }}"}
            - {name: FLAPRACE_NODE_NAME, value: $(POD_NAME)}
            - {name: FLAPRACE_NODE_ADDRESS, value: {{ quote $address }}}
            {{- if .Values.ingress.enabled }}
            - {name: FLAPRACE_NODE_URL, value: "https://$(POD_NAME).{{ .Values.ingress.host }}"}
            {{- else }}
            - {name: FLAPRACE_NODE_URL, value: "http://{{ $address }}"}
            {{- end }}
          ports:
            {{- range until (int $game.workers) }}
            - {name: worker-{{ . }}, protocol: UDP, containerPort: {{ add $port . }}{{ if $onHost }}, hostPort: {{ add $port . }}{{ end }}}
            {{- end }}
            - {name: browsers, protocol: TCP, containerPort: {{ $port }}{{ if $onHost }}, hostPort: {{ $port }}{{ end }}}
            - {name: operator, protocol: TCP, containerPort: 4758}
          {{- include "flaprace.serverProbes" . | nindent 10 }}
          lifecycle:
            # SIGTERM ends races as they stand, and is sent when this returns. `admin drain` alone returns at once.
            preStop:
              exec:
                command:
                  - sh
                  - -c
                  - flaprace-server admin drain {{ $game.drainSeconds }}s && while test -S /data/admin.sock; do sleep 1; done
          volumeMounts: {{- include "flaprace.serverMounts" . | nindent 12 }}
      volumes: {{- include "flaprace.serverVolumes" . | nindent 8 }}
  volumeClaimTemplates: {{- include "flaprace.claim" $game.storage | nindent 4 }}
---
{{ include "flaprace.headlessService" $part }}
  ports:
    - {name: operator, port: 4758, targetPort: operator}
---
{{ include "flaprace.budget" $part }}
