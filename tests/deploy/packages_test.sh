#!/usr/bin/env bash
# The .deb files, installed on a bare Debian with only what they declare: the server and the window race there.
# shellcheck source=tests/deploy/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

game() {
    local name settings=()
    for name in DISPLAY DBUS_SESSION_BUS_ADDRESS FLAPRACE_TRANSCRIPT "${!SDL_@}"; do
        settings+=(--env "$name=${!name:-}")
    done
    exec "${BUILDAH[@]}" run --user nobody "${settings[@]}" "$container" -- flaprace --data-dir "/tmp/$1" "${@:2}"
}

as_root() {
    "${BUILDAH[@]}" run --env DEBIAN_FRONTEND=noninteractive --volume "$SCRATCH/packages:/packages:ro" "$container" -- "$@"
}

install_package() {
    quietly as_root apt-get install --yes --no-install-recommends "/$(echo packages/"$1"_*.deb)"
}

# unit_value KEY: from the installed unit.
unit_value() {
    sed -n "s/^$1=//p" "$files/usr/lib/systemd/system/flaprace-server.service"
}

needs cpack dpkg-shlibdeps Xvfb curl
needs_the_page
step "A bare Debian"
make_base_image
container=$("${BUILDAH[@]}" from --pull-never "$BASE_IMAGE")
files=$("${BUILDAH[@]}" mount "$container")

step "The packages"
quietly cpack --config "$BUILD/CPackConfig.cmake" -B "$SCRATCH/packages"
compgen -G "packages/flaprace_$(version)-debian$(sed -n 's/^VERSION_ID="\(.*\)"/\1/p' /etc/os-release)_*.deb" ||
    die "These do not name their Debian release: $(ls packages)"
quietly as_root apt-get update

step "The server installs with no SDL, and starts as its unit says"
install_package flaprace-server
as_root dpkg-query --show >installed
! grep -i sdl installed || die "The server's package brought SDL."
read -r -a environment <<<"$(unit_value Environment) ${ON_LOOPBACK[*]}"
as_server=("${BUILDAH[@]}" run --user "$(unit_value User)" "${environment[@]/#/--env=}" "$container" --)
start server "${as_server[@]}" sh -c "exec $(unit_value ExecStart)"
expect_the_page "$(server_address)"
expect 0 "${as_server[@]}" sh -c "$(unit_value ExecReload)"

step "The game installs, and races in a window"
install_package flaprace
expect 0 ls "$files"/usr/share/{man/man6/flaprace{,-server}.6.gz,applications/flaprace.desktop,icons/hicolor/scalable/apps/flaprace.svg}
diff --recursive "$PAGE" "$files/usr/share/flaprace/page"
race_in_a_window
stop_server

step "Installing again keeps the operator's settings, and a purge keeps the scores and the key"
echo "name = Mine" >>"$files/etc/flaprace/server.ini"
quietly as_root sh -c 'dpkg --install /packages/flaprace-server_*.deb'
expect 0 "${as_server[@]}" flaprace-server check-config
holds output Mine
quietly as_root dpkg --purge flaprace flaprace-server
expect 0 ls "$files"/var/lib/flaprace/{flaprace.db,server.key}
find "$files"/{usr,etc} -name '*flaprace*' >strays
[[ ! -s strays ]] || die "The purge left $(cat strays)"
step "Passed"
