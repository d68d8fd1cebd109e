# shellcheck shell=bash
# A bare Debian as an image for buildah, made without a Docker engine or a registry.

# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

BASE_IMAGE=localhost/flaprace-test-base
# Images and containers are kept in the scratch folder, and go with it.
BUILDAH=(env BUILDAH_ISOLATION=chroot buildah --storage-driver vfs --root "$SCRATCH/images" --runroot "$SCRATCH/run")

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
    "$@" >quiet.log 2>&1 || die "$* failed: $(tail -n 60 quiet.log)"
}

# bootstrap SUITE ARCHIVE: from the mirror that this machine's apt uses, and with its proxy.
bootstrap() {
    local mirror
    # shellcheck disable=SC2016 # these are apt's fields
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $1" | sed -n 1p)
    [[ -n $mirror ]] || skip "apt lists no mirror of Debian $1. If this is Debian, run apt-get update."
    quietly eatmydata debootstrap --variant=minbase "$1" base "$mirror"
    rm -f base/var/cache/apt/archives/*.deb
    echo force-unsafe-io >base/etc/dpkg/dpkg.cfg.d/unsafe-io
    echo 'Acquire::Languages "none";' >base/etc/apt/apt.conf.d/no-languages
    tar --create --file "$2.part" --directory base --exclude './dev/*' .
    mv "$2.part" "$2"
    rm -rf --one-file-system base
}

# Makes BASE_IMAGE. Its files are fetched once, and kept in the user's cache for the other tests and later runs.
make_base_image() {
    ((EUID == 0)) || skip "only root can bootstrap Debian and run containers in it."
    needs apt-get debootstrap eatmydata buildah pgrep
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/flaprace suite archive container proxy=''
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    archive=$cache/debian-$suite-$(dpkg --print-architecture).tar
    eval "$(apt-config shell proxy Acquire::http::Proxy)"
    [[ $proxy != http* ]] || export http_proxy=$proxy
    mkdir -p "$cache"
    {
        flock 9
        [[ -f $archive ]] || bootstrap "$suite" "$archive"
    } 9>"$cache/lock"

    container=$("${BUILDAH[@]}" from scratch)
    quietly "${BUILDAH[@]}" add "$container" "$archive" /
    quietly "${BUILDAH[@]}" config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
    quietly "${BUILDAH[@]}" commit --rm "$container" "$BASE_IMAGE"
}
