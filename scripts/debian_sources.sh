# shellcheck shell=bash
# Debian's source packages, from the mirror that this machine uses, without touching its own apt settings.

# The first of this machine's sources that is Debian's main archive.
debian_mirror() {
    # shellcheck disable=SC2016 # the fields are apt's
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' 'Identifier: Packages' | sed -n 1p
}

# private_apt FOLDER ARGUMENT...: apt-get with the sources and lists in that folder, and the machine's proxy.
private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" \
        -o "Dir::Cache=$1/cache" -o Acquire::Retries=3 "${@:2}"
}

# open_archive RELEASE FOLDER: fetches the list of that release's sources. apt checks its signature, and later each
# package against it.
open_archive() {
    local mirror
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || die "This needs Debian, and apt lists no Debian archive here. Run apt-get update," \
        "or build in a debian:bookworm container."
    mkdir -p "$2"/{lists/partial,cache}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$2/sources.list"
    private_apt "$2" update --error-on=any >&2 || die "Could not fetch the list of Debian $1's sources from $mirror."
}

# fetch_source PACKAGE/RELEASE WORK_FOLDER FOLDER: unpacks it in FOLDER, with Debian's patches.
fetch_source() {
    local package=${1%/*} archive=$2/apt-${1#*/}
    [[ -d $archive ]] || open_archive "${1#*/}" "$archive"
    (cd "$archive" && private_apt "$archive" source --only-source --download-only "$package" &&
        dpkg-source --extract --no-copy "$package"_*.dsc "$3") >"$2/log" 2>&1 ||
        die "Could not fetch the source of $1: $(cat "$2/log")"
}

# Of the source package in the current folder, with where it can be had.
print_licences() {
    printf "Built from Debian's source package %s %s.\n\n" "$(dpkg-parsechangelog --show-field Source)" \
        "$(dpkg-parsechangelog --show-field Version)"
    cat debian/copyright
}
