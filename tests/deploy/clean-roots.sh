#!/bin/bash
# Runs the real installer in clean Debian roots. Needs root, debootstrap and the package mirrors.
# Usage: tests/deploy/clean-roots.sh [bookworm] [trixie]
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
CHECKOUT=${HERE%/tests/deploy}
CACHE=${TMPDIR:-/tmp}/boomtable-roots

bootstrap() {
    local codename=$1 mirror
    [[ ! -d $CACHE/$codename ]] || return 0
    # shellcheck disable=SC2016 # apt's own placeholder
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
    rm -rf "$CACHE/$codename.partial"
    debootstrap --variant=minbase --include=ca-certificates "$codename" "$CACHE/$codename.partial" "$mirror"
    mv "$CACHE/$codename.partial" "$CACHE/$codename"
}

# The root reaches packages the way this machine does.
share_network_settings() {
    local root=$1 index
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -r /usr/local/share/ca-certificates "$root/usr/local/share/"
    chroot "$root" update-ca-certificates
    apt-config dump | grep -Ei '^Acquire::(https?::Proxy|Check-)' >"$root/etc/apt/apt.conf.d/90host" || true
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n%s\n' "${index:+index-url = $index}" >"$root/etc/pip.conf"
    # Packages must not start their daemons, and a throwaway root needs no fsync.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
}

try_in() {
    local root=$CACHE/$1.run
    bootstrap "$1"
    rm -rf --one-file-system "$root"
    cp -a "$CACHE/$1" "$root"
    share_network_settings "$root"
    mkdir -p "$root/checkout/tests"
    cp -r "$CHECKOUT"/{pyproject.toml,requirements.txt,README.md,companion,hardware,kv,deploy} "$root/checkout"
    cp -r "$HERE" "$root/checkout/tests"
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
