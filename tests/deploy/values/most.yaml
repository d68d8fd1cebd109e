# On top of least.yaml, the other way to do each thing.
port: 5000
imagePullSecrets: [{name: pull}]
podAnnotations: {prometheus.io/scrape: "true"}
settings:
  motd: 'Say "hello" ; #1 $(HOME)'
  address-connects: 1000000
game:
  workers: 2
  annotations: {example.org/a: b}
  access: hostPort
  machineAddress: $(MACHINE_NAME).machines.test
  storage: {class: local}
  nodeSelector: {games: "yes"}
  tolerations: [{operator: Exists}]
broker:
  urls: ["tls://nats.test:4222"]
  login: token
  caSecret: broker
  certificateSecret: broker
ingress:
  enabled: true
  host: race.test
  boardsHost: boards.test
  tlsSecret: certificate
  trustedProxies: [10.42.0.0/16, "fd00::/64"]
  className: proxy
  annotations: {example.org/a: b}
