# shellcheck shell=bash
# A Kubernetes control plane with made-up machines and volumes. It has no kubelet, which would change this machine's
# own settings, so `run_pods` plays that part with containers.sh.
# shellcheck source=tests/deploy/containers.sh
source "$(dirname "${BASH_SOURCE[0]}")/containers.sh"
# shellcheck source=scripts/kubernetes.sh
source "$ROOT/scripts/kubernetes.sh"

needs_kubernetes() {
    has_kubernetes_tools || has micromamba || skip "$MICROMAMBA_ADVICE"
    install_kubernetes_tools
    PATH=$KUBERNETES_TOOLS:$PATH
}

start_cluster() {
    # The tools must see nothing of the user's own clusters.
    unset "${!HELM_@}" "${!KUBE@}" {http,https}_proxy {HTTP,HTTPS}_PROXY XDG_{CACHE,CONFIG,DATA}_HOME
    export HOME=$SCRATCH KUBECONFIG=$SCRATCH/kubeconfig
    openssl genrsa -out accounts.key 2>/dev/null
    echo "secret,admin,admin,system:masters" >tokens.csv
    start etcd etcd --data-dir /run/etcd
    start apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir certificates --bind-address 127.0.0.1 \
        --advertise-address "$SUBNET.1" --service-cluster-ip-range 198.51.100.0/24 --token-auth-file tokens.csv \
        --service-account-issuer test --service-account-key-file accounts.key \
        --service-account-signing-key-file accounts.key --disable-admission-plugins TaintNodesByCondition
    jq -n '{"current-context": "test", contexts: [{name: "test", context: {cluster: "test", user: "admin"}}],
        clusters: [{name: "test", cluster: {server: "https://127.0.0.1:6443", "insecure-skip-tls-verify": true}}],
        users: [{name: "admin", user: {token: "secret"}}]}' >kubeconfig
    eventually kubectl get --raw /readyz
    local flags=(--kubeconfig kubeconfig --leader-elect=false --secure-port 0)
    start controllers kube-controller-manager "${flags[@]}" \
        --controllers serviceaccount,statefulset,endpointslice,disruption,persistentvolume-binder
    start scheduler kube-scheduler "${flags[@]}"
    jq -n '{apiVersion: "v1", kind: "List", items: [
        (range(3) | {apiVersion: "v1", kind: "Node",
            metadata: {name: "machine-\(.)", labels: {"kubernetes.io/hostname": "machine-\(.)", games: "yes"}},
            status: {allocatable: {cpu: "8", memory: "16Gi", pods: "100"}}}),
        (range(8) | {apiVersion: "v1", kind: "PersistentVolume", metadata: {name: "volume-\(.)"},
            spec: {capacity: {storage: "20Gi"}, accessModes: ["ReadWriteOnce"], hostPath: {path: "/made-up"},
                storageClassName: (if . < 2 then "local" else "" end)}})]}' | expect 0 kubectl create --filename -
}

# enter_namespace NAME POD_SECURITY_LEVEL
enter_namespace() {
    expect 0 kubectl create namespace "$1"
    expect 0 kubectl label namespace "$1" pod-security.kubernetes.io/{enforce,warn}="$2"
    expect 0 kubectl config set-context --current --namespace "$1"
    NAMESPACE=$1
    eventually kubectl get serviceaccount default
}

# has_true FILTER KUBECTL_GET_ARGUMENT...
has_true() {
    kubectl get --output json "${@:2}" | jq -e "$1"
}

# field POD FILTER: of its container.
field() {
    jq -r --arg pod "$1" ".items[] | select(.kind == \"Pod\" and .metadata.name == \$pod) | .spec.containers[0] | $2" \
        objects.json
}

# create_pods POD...: once the scheduler has placed them. Each gets the name that its headless Service would give it.
create_pods() {
    local pod
    for pod; do
        eventually has_true .spec.nodeName pod "$pod"
    done
    kubectl get --output json pods,secrets,configmaps >objects.json
    for pod; do
        create pod "$pod" objects.json
        point "$pod.$(jq -r --arg pod "$pod" '.items[] | select(.spec.hostname == $pod).spec.subdomain' \
            objects.json).$NAMESPACE.svc" "$pod"
    done
}

# set_ready POD True|False
set_ready() {
    expect 0 kubectl patch pod "$1" --subresource status --patch "{\"status\": {\"phase\": \"Running\",
        \"podIP\": \"${addresses[$1]}\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"$2\"}]}}"
}

# passes_probes POD
passes_probes() {
    local port path
    # shellcheck disable=SC2016 # jq's variables
    field "$1" '.ports as $ports | (.startupProbe, .livenessProbe, .readinessProbe | values) | (.httpGet // .tcpSocket)
        | .port as $name | "\($ports | map(select(.name == $name))[0].containerPort) \(.path // "")"' >probes
    while read -r port path; do
        if [[ -n $path ]]; then
            "${CURL[@]}" --fail "http://${addresses[$1]}:$port$path" || return
        else
            (: <>"/dev/tcp/${addresses[$1]}/$port") || return
        fi
    done <probes
    [[ -s probes ]]
}

# run_pods POD...
run_pods() {
    local pod
    create_pods "$@"
    for pod; do
        start "$pod" run "$pod"
    done
    for pod; do
        eventually passes_probes "$pod"
        set_ready "$pod" True
    done
}

# stop_pod POD: its preStop hook, and then SIGTERM if it still runs.
stop_pod() {
    local hook server
    server=$(process_of "$1" flaprace-server)
    mapfile -t hook < <(field "$1" '.lifecycle.preStop.exec.command[]')
    inside "$1" "${hook[@]}"
    kill -TERM "$server" 2>/dev/null || true
}

# let_go POD: once its controller wants it gone, reports that it has ended, so that a new one is made.
let_go() {
    eventually has_true .metadata.deletionTimestamp pod "$1"
    expect 0 kubectl delete pod "$1" --force --wait=false
}

# evict POD: as `kubectl drain` does.
evict() {
    kubectl create --raw "/api/v1/namespaces/$NAMESPACE/pods/$1/eviction" --filename - \
        <<<"{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"$1\"}}"
}

# leads_to SERVICE [POD...]: new traffic goes to just those.
leads_to() {
    has_true "[.items[].endpoints[]? | select(.conditions.ready).targetRef.name] | sort | join(\" \") == \"${*:2}\"" \
        endpointslices --selector "kubernetes.io/service-name=$1"
}
