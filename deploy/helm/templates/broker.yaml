{{- if not .Values.broker.urls }}
{{- $part := list . "broker" }}
{{- $broker := .Values.broker }}
{{- $routes := list }}
{{- range include "flaprace.brokerHosts" . | trim | splitList " " }}
  {{- $routes = append $routes (printf "nats://%s:$(BROKER_LOGIN)@%s:6222" $broker.user .) }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "flaprace.metadata" $part | nindent 2 }}
data:
  # Core NATS alone. JetStream stays off, since the nodes' outboxes are what keeps a run until it is stored.
  nats.conf: |
    port: 4222
    http_port: 8222
    authorization {user: $BROKER_USER, password: $BROKER_PASSWORD}
    {{- if gt (int $broker.replicas) 1 }}
    cluster {
      name: flaprace
      port: 6222
      no_advertise: true
      authorization {user: $BROKER_USER, password: $BROKER_PASSWORD}
      routes: $BROKER_ROUTES
    }
    {{- end }}
---
{{ include "flaprace.statefulSet" $part }}
  replicas: {{ $broker.replicas }}
  minReadySeconds: 10
  template:
    metadata:
      labels: {{- include "flaprace.labels" $part | nindent 8 }}
    spec:
      {{- include "flaprace.pod" $part | nindent 6 }}
      containers:
        - {{- include "flaprace.container" $part | nindent 10 }}
          image: {{ quote $broker.image }}
          args: [--config, /etc/nats/nats.conf]
          env:
            - name: BROKER_LOGIN
              valueFrom: {secretKeyRef: {name: {{ quote .Values.secret }}, key: broker-password}}
            # NATS parses these as it does its file. Without the quotes, a password such as 12ab would be a bad number.
            - {name: BROKER_USER, value: '"{{ $broker.user }}"'}
            - {name: BROKER_PASSWORD, value: '"$(BROKER_LOGIN)"'}
            - {name: BROKER_ROUTES, value: {{ toJson $routes | quote }}}
          ports:
            - {name: clients, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          livenessProbe: {httpGet: {port: monitor, path: /healthz}, periodSeconds: 10, timeoutSeconds: 5}
          readinessProbe: {httpGet: {port: monitor, path: /healthz}, periodSeconds: 5, timeoutSeconds: 3}
          volumeMounts:
            - {name: config, mountPath: /etc/nats, readOnly: true}
      volumes:
        - {name: config, configMap: {name: {{ include "flaprace.name" . }}-broker}}
---
{{ include "flaprace.headlessService" $part }}
  ports:
    - {name: clients, port: 4222, targetPort: clients}
    - {name: routes, port: 6222, targetPort: routes}
---
# Only this release's pods reach the broker.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "flaprace.metadata" $part | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "flaprace.labels" $part | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: flaprace, app.kubernetes.io/instance: {{ quote .Release.Name }}}
---
{{ include "flaprace.budget" $part }}
{{- end }}
