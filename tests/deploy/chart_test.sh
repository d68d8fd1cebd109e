#!/usr/bin/env bash
# The Helm chart, against a real API server, scheduler and controllers. Its containers' commands then run, with the
# real programs, so that the chart and the server cannot drift apart.
# shellcheck source=tests/deploy/cluster.sh
source "$(dirname "${BASH_SOURCE[0]}")/cluster.sh"

needs openssl
needs_kubernetes
go_private "$@"

CHART=$ROOT/deploy/helm
LEAST=(--values "$ROOT/tests/deploy/values/least.yaml")
MOST=("${LEAST[@]}" --values "$ROOT/tests/deploy/values/most.yaml")
NODES=(flaprace-game-{0,1})
RECORDS=flaprace-records-0

# validate CHART HELM_FLAG...: Helm's own lint and dry run would pass a bad port and a misspelt field.
validate() {
    helm template flaprace "$@" | kubectl apply --dry-run=server --warnings-as-errors --filename -
}

# expect_caught SED_SCRIPT WORDS: with that fault planted in the chart.
expect_caught() {
    rm -rf planted
    cp -r "$CHART" planted
    sed -i "$1" planted/templates/game.yaml
    expect 1 validate planted "${LEAST[@]}"
    holds output "$2"
}

deploy() {
    helm upgrade --install flaprace "$CHART" "$@"
}

# expect_refused VALUES WORDS
expect_refused() {
    expect 1 deploy "${LEAST[@]}" --set "$1"
    holds output "$2"
}

make_secret() {
    expect 0 kubectl create secret generic flaprace --from-file server.key "$@"
}

boards_url() {
    echo "http://${addresses[$RECORDS]}:$(field "$RECORDS" '.ports[] | select(.name == "boards").containerPort')/"
}

step "A control plane"
start_cluster
expect 0 "$BUILD/bin/flaprace-server" make-key server.key
enter_namespace strict restricted

step "The API server takes the chart at the strictest Pod Security level, but not with a fault planted in it"
expect 0 helm lint --strict "$CHART" "${LEAST[@]}"
expect 0 validate "$CHART" "${LEAST[@]}"
expect 0 validate "$CHART" "${MOST[@]}" --set game.access=loadBalancer,broker.login=credentials,records.maintenance=true
expect_caught 's/containerPort: 4758/containerPort: 70000/' "between 1 and 65535"
expect_caught 's/preStop:/preStopp:/' preStopp

step "A missing or wrong value is refused in words"
expect_refused "" "has no Secret flaprace that holds server.key"
make_secret --from-literal broker-password=12ab --from-literal broker-token=a/b
while IFS='|' read -r values words; do
    expect_refused "$values" "$words"
done <<'END'
image=|Set image
host=|Set host
secret=|Set secret
host=https://play.test|/host
host=192.0.2.1|must be a name
port=70000|/port
port=4758|health and metrics
port=65535,game.workers=2|ports end at 65535
game.replica=3|replica
game.access=hostPort|forbids hostPort
game.access=hostPort,game.machineAddress=play.test|the same address
settings.password=x|Put it in the Secret
settings.DATA_DIR=/x|Leave out settings.data-dir
broker.login=none|set broker.urls
broker.urls={nats://me:pw@nats.test}|goes in the Secret
broker.urls={nats://nats.test},broker.login=credentials|holds broker.creds
broker.urls={nats://nats.test},broker.login=token|only letters
ingress.enabled=true|Set ingress.host
ingress.enabled=true,ingress.host=race.test|Set ingress.tlsSecret
ingress.enabled=true,ingress.host=race.test,ingress.tlsSecret=c|Set ingress.trustedProxies
ingress.enabled=true,ingress.host=play.test,ingress.tlsSecret=c,ingress.trustedProxies={::1}|must differ
END

step "Installed, its pods are placed, their commands pass their probes, and the nodes join"
expect 0 deploy "${LEAST[@]}" --set settings.rank-automatic=true
holds output "flaprace-game-1.play.test at the Service flaprace-game-1"
run_pods flaprace-broker-{0,1,2} "$RECORDS" "${NODES[@]}"
for pod in "$RECORDS" "${NODES[@]}"; do
    expect_good_settings "$pod"
done
eventually lists_nodes "$RECORDS" "${NODES[@]}"
eventually leads_to flaprace-link "${NODES[@]}"
for node in "${NODES[@]}"; do
    eventually leads_to "$node" "$node"
    point "$node.play.test play.test" "$node"
done
eventually has_true '[.items[].status.disruptionsAllowed] == [1, 1]' poddisruptionbudgets

step "A node that is stopped finishes its race first"
start_a_race "${NODES[@]/%/.play.test}"
eventually find_node races_on "${NODES[@]}"
node=$(cat output)
other=${NODES[1 - ${node##*-}]}
stop_pod "$node"
expect_a_whole_race "$(boards_url)"
finish "$node"

step "One node is evicted at a time. It leaves the ingress, and keeps its own way in, even when there are to be fewer"
expect 0 evict "$node"
expect 1 evict "$other"
holds output "disruption budget"
set_ready "$node" False
eventually leads_to flaprace-link "$other"
expect 0 leads_to "$node" "$node"
expect 0 deploy "${LEAST[@]}" --set game.replicas=1
expect 0 kubectl get service "${NODES[1]}"

step "A second fleet has host ports, an ingress, and a broker that wants TLS and a token"
inside "$RECORDS" flaprace-server backup - >backup.db 2>/dev/null
remove flaprace-broker-{0,1,2} "$RECORDS" "$other"
rm -r volumes
enter_namespace open privileged
make_secret --from-literal broker-token=t0ken --from-literal password=sesame
expect 0 openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=nats.test \
    -addext subjectAltName=DNS:nats.test -keyout tls.key -out tls.crt
expect 0 kubectl create secret generic broker --from-file tls.key --from-file tls.crt --from-file ca.crt=tls.crt
echo "$SUBNET.1 nats.test" >>hosts
start broker nats-server --auth t0ken --tlsverify --tlscert tls.crt --tlskey tls.key --tlscacert tls.crt

step "A backup is restored in maintenance, and then the nodes join through that broker"
expect 0 deploy "${MOST[@]}" --set records.maintenance=true,game.replicas=0
create_pods "$RECORDS"
start "$RECORDS" run "$RECORDS"
expect 0 inside "$RECORDS" flaprace-server restore - <backup.db
remove "$RECORDS"
expect 0 deploy "${MOST[@]}"
let_go "$RECORDS"
run_pods "$RECORDS" "${NODES[@]}"
expect 0 "${CURL[@]}" --fail "$(boards_url)"
holds output Grace
eventually lists_nodes "$RECORDS" "${NODES[@]}"
expect_good_settings "${NODES[1]}"
# shellcheck disable=SC2016 # it must arrive as it was written
for line in 'motd = "Say ""hello"" ; #1 $(HOME)"' "address-connects = 1000000" "password is set" ".machines.test:5000" \
    "node-url = https://flaprace-game-1.race.test" "public-url = https://race.test"; do
    holds output "$line"
done
# shellcheck disable=SC2016 # jq's variables
expect 0 has_true '[.items[] | select(.kind == "Service") | {name: .metadata.name, port: {name: .spec.ports[].name}}] as $ports
    | [.items[].spec.rules[]?.http.paths[].backend.service] | length == 4 and . - $ports == []' ingresses,services

step "The server takes a credentials file from where the chart puts it"
expect 0 kubectl patch secret flaprace --patch '{"stringData": {"broker.creds": "made up"}}'
expect 0 deploy "${MOST[@]}" --set broker.login=credentials
let_go "$RECORDS"
create_pods "$RECORDS"
expect_good_settings "$RECORDS"
expect 0 inside "$RECORDS" cat "$(sed -n 's/^nats-credentials = //p' output)"
holds output "made up"
step "Passed"
