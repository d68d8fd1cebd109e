#!/usr/bin/env bash
# A race over HTTPS, through a real Caddy that has deploy/'s Caddyfile, to a server that has https.yaml's settings.
# It all happens on a network that has only loopback, and Caddy signs its own certificate.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

DOMAIN=race.localhost
SERVER=127.0.0.2
VISITOR=192.0.2.1
CONNECTS=8 # a minute, from one address

admin() {
    expect 0 "$BUILD/bin/flaprace-server" admin "$@" --data-dir server
}

# Debian's package is only unpacked, since installing it would start a web server on this machine's port 80.
fetch_caddy() {
    needs apt-get dpkg-deb
    expect 0 apt-get download caddy
    dpkg-deb --extract caddy_*.deb caddy
}

start_caddy() {
    sed "s/flaprace:4757/$SERVER:4757/" "$ROOT/deploy/caddy/Caddyfile" >site
    printf '%s\n' '{' 'admin off' 'local_certs' 'skip_install_trust' 'default_bind 127.0.0.1' '}' 'import site' >Caddyfile
    start caddy env "HOME=$SCRATCH" "XDG_DATA_HOME=$SCRATCH/data" "XDG_CONFIG_HOME=$SCRATCH/config" \
        "FLAPRACE_DOMAIN=$DOMAIN" "$caddy" run
    await caddy 'certificate obtained successfully' >/dev/null
    CURL+=(--cacert data/caddy/pki/authorities/local/root.crt --resolve "$DOMAIN:443:127.0.0.1" --retry 5 --retry-all-errors)
}

# open_websocket FROM CLAIMED URL: prints the status. FROM is the true address, and CLAIMED what it says it forwards.
open_websocket() {
    # curl has nothing to say on a WebSocket, and would wait there. So it is stopped once the status is in.
    start socket "${CURL[@]}" --retry 0 --http1.1 --interface "$1" --dump-header /dev/stderr "$3/ws/0" \
        --header "X-Forwarded-For: $2" --header 'Connection: Upgrade' --header 'Upgrade: websocket' \
        --header 'Sec-WebSocket-Version: 13' --header 'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=='
    await socket '^HTTP/1.1 \K\d+'
    kill "${running[socket]}" 2>/dev/null || true
}

# expect_a_limit FROM URL: that address runs into its limit, though it claims another one each time.
expect_a_limit() {
    local try
    for ((try = 1; try <= 2 * CONNECTS; try++)); do
        open_websocket "$1" "198.51.100.$try" "$2"
    done >statuses
    [[ $(head -n 1 statuses) == 101 ]] || die "$1 was refused at once: $(cat statuses)"
    holds statuses 429
}

# The script runs itself again on that network, with the path of Caddy as a second argument.
if (($# == 1)); then
    needs curl docker-compose ip node chromium
    needs_the_page
    ((EUID == 0)) || as_root=--map-root-user
    unshare --net ${as_root:+"$as_root"} true || skip "it needs root or user namespaces."
    has caddy || fetch_caddy
    start inside unshare --net ${as_root:+"$as_root"} bash "$ROOT/tests/deploy/caddy_test.sh" "$BUILD" \
        "$(command -v caddy || echo "$SCRATCH/caddy/usr/bin/caddy")"
    finish inside 600
    cat inside.log
    exit
fi
caddy=$2

step "A network on which Caddy and the visitors have addresses of their own"
(cd "$ROOT/deploy" && FLAPRACE_DOMAIN=$DOMAIN docker-compose --file compose.yaml --file https.yaml config) >compose
mapfile -t settings < <(sed -n 's/^ *\(FLAPRACE_\(PUBLIC\|TRUSTED\)_[A-Z]*\): /\1=/p' compose)
proxy=$(sed -n 's/^ *ipv4_address: //p' compose)
ip link set lo up
for address in "$proxy" 192.0.2.{1..4}; do
    ip address add "$address/32" dev lo
done
ip route replace table local local 127.0.0.1 dev lo src "$VISITOR"
ip route replace table local local "$SERVER" dev lo src "$proxy"
start server env "${settings[@]}" "$BUILD/bin/flaprace-server" --data-dir server --bind "$SERVER" --http off \
    --page "$PAGE" --address-connects "$CONNECTS" --rank-automatic
start_caddy

step "The link in the log gives the page"
url=$(await server 'play in a browser: \Khttps://[^/]+')
expect_the_page "$url"

step "A phone opens an invite, and races a desktop client"
start ada game ada --headless --autopilot --skill 0 --connect "$SERVER" --create --wait-for 2 --races 1 --name Ada
invite=$(await ada "$url/r/\\w+")
start phone node "$ROOT/tests/deploy/phone.js" "$invite?name=Grace&autopilot=1"
await phone '^raced$' >/dev/null
finish ada
holds ada.log Grace

step "The server knows the phone's true address, and a ban on it removes the phone"
admin players
expect 0 grep "Grace.*$VISITOR\|$VISITOR.*Grace" <<<"$(cat output)"
admin ban "$VISITOR" "too quick"
finish phone

step "Nobody escapes a limit by claiming another address, through Caddy or past it"
expect_a_limit 192.0.2.2 "$url"
expect_a_limit 192.0.2.3 "http://$SERVER:4757"
[[ $(open_websocket 192.0.2.4 192.0.2.2 "$url") == 101 ]] || die "One visitor's limit fell on another."
stop_server
step "Passed"
