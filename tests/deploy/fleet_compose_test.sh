#!/usr/bin/env bash
# The fleet of deploy/fleet, as Compose reads it: its services start, and a node that is stopped finishes its race.
# shellcheck source=tests/deploy/containers.sh
source "$(dirname "${BASH_SOURCE[0]}")/containers.sh"

needs docker-compose
go_private "$@"

compose_config() (
    cd deploy/fleet && docker-compose config
)

step "Compose asks for what .env lacks"
cp -r "$ROOT/deploy" .
cp deploy/fleet/{example,}.env
BROKER_PASSWORD=12ab expect 1 compose_config
holds output "at which players reach this host"
FLEET_HOST=play.test expect 1 compose_config
holds output "Give the broker a password"
sed -i 's/^BROKER_PASSWORD=/&12ab/; s/^FLEET_HOST=/&play.test/' deploy/fleet/.env
echo "rank-automatic = yes" >>deploy/config/server.ini

# Nothing publishes ports here, so each service is told that the host has its own name.
for service in key broker records game-1 game-2; do
    FLEET_HOST=$service compose_config >compose.yaml
    create service "$service" compose.yaml
    point "$service" "$service"
done

step "The key is made once"
expect 0 inside key
cp volumes/key/server.key first.key
expect 0 inside key
cmp first.key volumes/key/server.key

step "The services start, and the nodes join"
start broker run broker
for service in records game-1 game-2; do
    expect_good_settings "$service"
    start "$service" run "$service"
done
eventually lists_nodes records game-1 game-2
for service in records game-1 game-2; do
    eventually inside "$service" flaprace-server admin health
done

step "A node that is stopped as Docker does it finishes its race first"
start_a_race game-2:4857 game-1:4757
eventually find_node races_on game-1 game-2
node=$(cat output)
kill -TERM "$(process_of "$node" "$(basename "$(realpath /bin/sh)")")"
expect_a_whole_race http://records:4758/
finish "$node"
step "Passed"
