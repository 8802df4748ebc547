#!/bin/bash
# Runs the real installer in clean Debian roots. Needs root, debootstrap and the package mirrors.
# Usage: tests/deploy/clean-roots.sh [bookworm] [trixie]
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
CHECKOUT=${HERE%/tests/deploy}
CACHE=${TMPDIR:-/tmp}/boomtable-roots
# shellcheck source=tests/deploy/roots.sh
source "$HERE/roots.sh"

bootstrap() {
    local codename=$1
    [[ ! -d $CACHE/$codename ]] || return 0
    rm -rf "$CACHE/$codename.partial"
    debootstrap --variant=minbase --include=ca-certificates "$codename" "$CACHE/$codename.partial" "$(debian_mirror)"
    mv "$CACHE/$codename.partial" "$CACHE/$codename"
}

try_in() {
    local root=$CACHE/$1.run
    bootstrap "$1"
    rm -rf --one-file-system "$root"
    cp -a "$CACHE/$1" "$root"
    share_network_settings "$root" chroot "$root"
    mkdir -p "$root/checkout/tests"
    cp -R "$CHECKOUT"/{pyproject.toml,requirements*.txt,README.md,companion,hardware,kv,deploy} "$root/checkout"
    cp -R "$HERE" "$root/checkout/tests"
    # In namespaces of its own, so that no mount or process outlives the run.
    unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 \
        http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" /checkout/tests/deploy/in-root.sh
    [[ -n ${KEEP_ROOTS:-} ]] || rm -rf --one-file-system "$root"
}

[[ $(id -u) == 0 ]] || { echo "This needs root, for chroot." >&2 && exit 1; }
(($#)) || set -- bookworm trixie
mkdir -p "$CACHE"
for codename in "$@"; do
    log=$CACHE/$codename.log
    trap 'tail -n 30 "$log"; echo "$codename: FAILED. The whole log is $log"' EXIT
    echo "$codename: running, with its log in $log"
    # In the background, so that a failure ends it with our own output still on the terminal.
    try_in "$codename" >"$log" 2>&1 &
    wait $!
    trap - EXIT
    grep '^ok: ' "$log"
done
