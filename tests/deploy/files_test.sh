#!/usr/bin/env bash
# The files in deploy/, each read by the tool that will read it for real.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

needs docker-compose systemd-analyze desktop-file-validate groff
expect 0 cmake --install "$BUILD" --prefix "$SCRATCH/usr" --component client
expect 0 cmake --install "$BUILD" --prefix "$SCRATCH/usr" --component server

step "Compose finds the same service from deploy/ and from the root"
(cd "$ROOT/deploy" && docker-compose config) | sed '/^name:/d; /_default$/d' >from-deploy
(cd "$ROOT" && docker-compose config) | sed '/^name:/d; /_default$/d' >from-root
# Compose 1 drops pull_policy from a service that extends another. It never pulls what it can build anyway.
holds from-deploy "pull_policy: build"
diff --ignore-matching-lines=pull_policy from-deploy from-root
for line in "context: $ROOT" "$ROOT/deploy/config" "read_only: true" "name: flaprace-data" 127.0.0.1; do
    holds from-root "$line"
done

step "With a domain in .env, it adds Caddy"
cp -r "$ROOT/deploy" .
cp deploy/https.env deploy/.env
(cd deploy && expect 1 docker-compose config && holds output "Give your domain")
sed -i 's/^FLAPRACE_DOMAIN=/&race.example.org/' deploy/.env
(cd deploy && docker-compose config) >with-https
for line in "image: caddy" "FLAPRACE_DOMAIN: race.example.org" "FLAPRACE_PUBLIC_URL: https://race.example.org" \
    "name: flaprace-data"; do
    holds with-https "$line"
done

step "Every line of the example settings is one that the server takes"
sed -n 's/^#\([a-z-]* = \)/\1/p' "$ROOT/deploy/config/server.ini" >all.ini
expect 0 usr/bin/flaprace-server check-config --config all.ini
holds output "Friday Night Flaps"

step "systemd finds no fault in the unit, and rates its exposure at 2 of 10 or less"
sed "s|^\(Exec[A-Za-z]*=\)|\1$SCRATCH/usr/bin/|" usr/lib/systemd/system/flaprace-server.service >flaprace-server.service
expect 0 systemd-analyze verify --man=no ./flaprace-server.service
! grep flaprace output || die "systemd has doubts."
expect 0 systemd-analyze security --offline=true --threshold=20 ./flaprace-server.service
tail -n 1 output

step "The desktop entry is valid, and takes links"
expect 0 desktop-file-validate usr/share/applications/flaprace.desktop
[[ ! -s output ]] || die "$(cat output)"
expect 0 update-desktop-database usr/share/applications
holds usr/share/applications/mimeinfo.cache x-scheme-handler/flaprace=flaprace.desktop

step "Each man page shows every line of --help, with no warning"
for name in flaprace flaprace-server; do
    gzip -dc "usr/share/man/man6/$name.6.gz" | groff -man -ww -Tascii -P-cbou -rLL=300n 2>warnings | tr -s ' \n' ' ' >page
    [[ ! -s warnings ]] || die "$(cat warnings)"
    "usr/bin/$name" --help | sed 's/^Usage://; /^Options:$/d' | tr -s ' ' >help
    while read -r line; do
        holds page "$line"
    done <help
done
step "Passed"
