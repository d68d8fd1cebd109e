#!/usr/bin/env bash
# run.sh BIN_FOLDER: runs faults.test.js in a network namespace of its own, which has no way out.
set -euo pipefail
((EUID == 0)) || as_root=--map-root-user
unshare --net ${as_root:+"$as_root"} true || { echo "Skipped: it needs root or user namespaces." && exit 77; }
BIN=$1 exec unshare --net ${as_root:+"$as_root"} node "$(dirname "${BASH_SOURCE[0]}")/faults.test.js"
