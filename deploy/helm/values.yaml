# docs/kubernetes.md explains these. The first three are required.

# The image that you built from deploy/Dockerfile and pushed, with its tag.
image: ""
# The name in the fleet's one link, as play.example.org. It has a DNS record for each node.
host: ""
# The name of your Secret. It holds server.key, the broker's login and, if players must give one, password.
secret: ""

imagePullSecrets: []
# For example, those that make your Prometheus scrape port 4758.
podAnnotations: {}

# Where players arrive, on UDP and TCP. Each further worker takes the next UDP port.
port: 4757

# Lines of server.ini, as "max-players: 2000". `flaprace-server --help` lists them.
settings: {}

game:
  replicas: 2
  workers: 1
  # How players reach one node. loadBalancer: a Service for each, named POD.HOST. hostPort: its machine's own ports.
  access: loadBalancer
  # For those Services.
  annotations: {}
  # With hostPort, where players reach a machine. $(MACHINE_IP) and $(MACHINE_NAME) are filled in.
  machineAddress: $(MACHINE_IP)
  # How long a node that is told to stop waits for its races.
  drainSeconds: 600
  # For the outbox. An empty class is the cluster's default.
  storage: {size: 1Gi, class: ""}
  resources:
    requests: {cpu: 500m, memory: 256Mi}
  nodeSelector: {}
  tolerations: []

records:
  # Runs the pod without the server, to restore a backup into its volume.
  maintenance: false
  # For the database and its daily backups.
  storage: {size: 20Gi, class: ""}
  resources:
    requests: {cpu: 250m, memory: 256Mi}
  nodeSelector: {}
  tolerations: []

broker:
  # A broker that you run, as [tls://nats.example.org:4222]. With none, the chart runs its own.
  urls: []
  # password, token, credentials or none. The Secret holds it as broker-password, broker-token or broker.creds.
  login: password
  user: flaprace
  # For a broker that you run: a Secret with its ca.crt, and one with the tls.crt and tls.key to show it.
  caSecret: ""
  certificateSecret: ""
  # The rest are for the chart's own.
  image: nats:2.10.27
  replicas: 3
  resources:
    requests: {cpu: 100m, memory: 64Mi}
  nodeSelector: {}
  tolerations: []

# HTTPS for browsers, through your ingress controller.
ingress:
  enabled: false
  # The name in the browsers' link, as race.example.org. Each node is POD.HOST.
  host: ""
  # A name for the boards, if they are to be public.
  boardsHost: ""
  # A Secret with the certificate for all of those.
  tlsSecret: ""
  # The controller's addresses, as [10.42.0.0/16]. Without them, every browser would count as one address.
  trustedProxies: []
  className: ""
  annotations: {}
