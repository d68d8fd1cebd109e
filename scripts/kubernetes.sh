# shellcheck shell=bash
# Helm and a Kubernetes control plane, to test the chart. Debian has no API server, so they come from conda-forge.

KUBERNETES_PACKAGES=(etcd=3.4.16 kubernetes-server=1.34.3 kubernetes-client=1.34.3 kubernetes-helm=4.2.0)
KUBERNETES_TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/flaprace/kubernetes
# shellcheck disable=SC2034 # for those who source this
MICROMAMBA_ADVICE="Helm and the Kubernetes API server are installed by micromamba, which is not here. Get it from your \
system's packages or as the Mamba project's manual says, put it on the PATH, and run this again."

has_kubernetes_tools() {
    [[ $(cat "$KUBERNETES_TOOLS/versions" 2>/dev/null) == "${KUBERNETES_PACKAGES[*]}" ]]
}

# Only the programs that are used are kept, which is half of it.
install_kubernetes_tools() (
    mkdir -p "$KUBERNETES_TOOLS"
    exec 9>"$KUBERNETES_TOOLS/lock"
    flock 9
    has_kubernetes_tools && return
    say "Installing in $KUBERNETES_TOOLS, with micromamba: ${KUBERNETES_PACKAGES[*]}"
    work=$(mktemp -d "$KUBERNETES_TOOLS/work.XXXX")
    trap 'rm -rf "$work"' EXIT
    micromamba create --quiet --yes --root-prefix "$work/root" --prefix "$work/tools" --override-channels \
        --channel conda-forge "${KUBERNETES_PACKAGES[@]}" >&2 ||
        die "micromamba could not install these from conda-forge: ${KUBERNETES_PACKAGES[*]}"
    cp --remove-destination "$work"/tools/bin/{etcd,helm,kubectl,kube-{apiserver,controller-manager,scheduler}} \
        "$KUBERNETES_TOOLS"
    echo "${KUBERNETES_PACKAGES[*]}" >"$KUBERNETES_TOOLS/versions"
)
