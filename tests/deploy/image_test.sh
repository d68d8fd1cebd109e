#!/usr/bin/env bash
# The real image, built by buildah: it races, stops, and comes back on the same volume with the same scores and key.
# shellcheck source=tests/deploy/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# setting FIELD: the words of a list in the image's configuration, a line each.
setting() {
    "${BUILDAH[@]}" inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" localhost/server | grep .
}

# Sets `inside` to a command that runs its arguments in a new container, with the mounts that compose.yaml gives it.
new_container() {
    container=$("${BUILDAH[@]}" from --pull-never localhost/server)
    files=$("${BUILDAH[@]}" mount "$container")
    inside=("${BUILDAH[@]}" run --cap-drop ALL "${ON_LOOPBACK[@]/#/--env=}" --volume "$SCRATCH/volume:/data"
        --volume "$SCRATCH/config:/etc/flaprace:ro" "$container" --)
}

needs curl
needs_the_page
step "A bare Debian"
make_base_image

# Compiling the page again would take minutes, so that stage is not run.
step "The image, with the page that is built already"
quietly "${BUILDAH[@]}" bud --format docker --pull-never --build-arg "BASE=$BASE_IMAGE" --tag localhost/server \
    --build-context "page=$PAGE" --file "$ROOT/deploy/Dockerfile" "$ROOT"
mapfile -t entry_point < <(setting Entrypoint)
mapfile -t health_check < <(setting Healthcheck.Test | sed 1d)
((${#entry_point[@]} > 0 && ${#health_check[@]} > 0)) || die "The image lacks an entry point or a health check."
new_container

step "It holds no SDL, compiler, source or curl"
[[ -x $files/usr/bin/flaprace-server ]] || die "$files is not the image."
find "$files" \( -iname '*libsdl*' -o -name cc1 -o -name CMakeLists.txt -o -regex '.*/bin/\(cc\|gcc\|ld\|cmake\|curl\)' \) >strays
[[ ! -s strays ]] || die "The image holds $(cat strays)"

step "A volume that belongs to root is refused with the path, the UID and the fix"
install -d -m 755 volume config
sed 's/^#name = .*/name = In a box/' "$ROOT/deploy/config/server.ini" | install -m 644 /dev/stdin config/server.ini
expect 1 timeout "$PATIENCE_SECONDS" "${inside[@]}" "${entry_point[@]}"
holds output /data
holds output 4757
holds output chown

step "It races, as a user with no privileges"
# Docker fills a new volume from the image's folder, owner and all.
rmdir volume
cp -a "$files/data" volume
expect 1 "${inside[@]}" "${health_check[@]}"
start server "${inside[@]}" "${entry_point[@]}"
key=$(await server 'public key \K[\w+/=-]+')
expect 0 "$BUILD/bin/flaprace" ping "$(server_address)"
holds output "In a box"
expect 0 "${inside[@]}" "${health_check[@]}"
expect 0 grep -P '^Uid:(\t4757){4}$' "/proc/$(process_of server flaprace-server)/status"
race game grace --headless
expect_results
web=$(await server 'web on \Khttp://127\.0\.0\.1:\d+')
for path in healthz assets/font.ttf api/leaderboard; do
    expect 0 "${CURL[@]}" --fail "$web/$path"
done
expect_the_page "$(await server 'play in a browser: \Khttp://[\d.:]+')"
"${inside[@]}" "${entry_point[@]}" backup - >backup.db
find volume -type f ! -name 'flaprace.db*' ! -name 'server.*' >strays
[[ ! -s strays ]] || die "The backup left $(cat strays)"
stop_server

step "It wrote nothing outside its volume"
find "$files" -user 4757 ! -path "$files/data" >strays
[[ ! -s strays ]] || die "The server wrote $(cat strays)"

# As docs/hosting.md says to.
restore() {
    expect 0 "${inside[@]}" "${entry_point[@]}" restore - <backup.db
}

expect_the_same_server() {
    start server "${inside[@]}" "${entry_point[@]}"
    [[ $(await server 'public key \K[\w+/=-]+') == "$key" ]] || die "The key changed: $(cat server.log)"
    leaderboard scores-again
    diff scores scores-again
    stop_server
}

step "A new container on the same volume has the same key and scores"
new_container
expect_the_same_server

step "So has a new volume, once the backup is restored into it"
rm -r volume
cp -a "$files/data" volume
restore
expect_the_same_server

step "And so has a used volume, once its database is set aside"
# shellcheck disable=SC2016 # for the container's shell
expect 0 "${inside[@]}" sh -c 'mv flaprace.db* "$(mktemp -d old-XXXX)"'
restore
expect_the_same_server
step "Passed"
