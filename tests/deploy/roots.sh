# shellcheck shell=bash
# What every throwaway Debian root takes from this machine.

debian_mirror() {
    # shellcheck disable=SC2016 # apt's own placeholder
    apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p
}

# share_network_settings ROOT RUNNER…: the root reaches packages the way this machine does.
share_network_settings() {
    local root=$1 index
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -R /usr/local/share/ca-certificates "$root/usr/local/share/"
    "${@:2}" update-ca-certificates
    apt-config dump | grep -Ei '^Acquire::(https?::Proxy|Check-)' >"$root/etc/apt/apt.conf.d/90host" || true
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n%s\n' "${index:+index-url = $index}" >"$root/etc/pip.conf"
    # Packages must not start their daemons, and a throwaway root needs no fsync.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
}
