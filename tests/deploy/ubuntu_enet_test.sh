#!/usr/bin/env bash
# ./dev play where the system's ENet is like Ubuntu's. Debian's source package stands in for upstream's download.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"
# shellcheck source=scripts/debian_sources.sh
source "$ROOT/scripts/debian_sources.sh"

needs apt-get dpkg-source
[[ -n $(debian_mirror) ]] || skip "apt lists no Debian archive."

step "A library linked with -Bsymbolic-functions"
fetch_source enet/trixie "$SCRATCH" "$SCRATCH/enet"
mkdir lib
expect 0 cc -shared -fPIC -O1 -DHAS_SOCKLEN_T -Ienet/include -Wl,-Bsymbolic-functions -o lib/libenet.so enet/*.c
printf '%s\n' "Name: libenet" "Description: like Ubuntu's" "Version: 1.3.18" "Cflags: -I$SCRATCH/enet/include" \
    "Libs: -L$SCRATCH/lib -lenet" >lib/libenet.pc
export PKG_CONFIG_PATH=$SCRATCH/lib LD_LIBRARY_PATH=$SCRATCH/lib

step "The build passes it over"
# Not optimised, which takes a third of the time.
expect 0 cmake -S "$ROOT" -B build -G Ninja -DFLAPRACE_TESTS=OFF -DCMAKE_BUILD_TYPE=None \
    "-DFETCHCONTENT_SOURCE_DIR_ENET=$SCRATCH/enet"
holds output "built from source"
expect 0 cmake --build build --parallel "$CORES" --target flaprace flaprace-server
ldd build/bin/flaprace build/bin/flaprace-server >libraries
! grep libenet libraries || die "The programs still load the system's ENet."

step "Racing"
expect 0 env -u DISPLAY -u WAYLAND_DISPLAY "$ROOT/scripts/play.sh" "$SCRATCH/build/bin" --skill 0
holds output "Leaderboard: "
step "Passed"
