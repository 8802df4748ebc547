#!/bin/bash
# Checks, from any Debian machine, that all the installer asks for exists for a 64-bit Pi on both
# releases: each pin as a wheel, with nothing unpinned behind it, and each system package.
set -euo pipefail

DEPLOY=$(dirname "$(readlink -f "$0")")
# shellcheck source=deploy/lib/release.sh
source "$DEPLOY/lib/release.sh"
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

# check_wheels PYTHON_VERSION GLIBC_MINOR [PIN…]
check_wheels() {
    local version=$1 glibc=$2 minor pinned found platforms=(--platform manylinux2014_aarch64)
    shift 2
    for ((minor = 17; minor <= glibc; minor++)); do
        platforms+=(--platform "manylinux_2_${minor}_aarch64")
    done
    "${PYTHON:-python3}" -m pip download -qq --only-binary :all: --python-version "$version" "${platforms[@]}" \
        --dest "$SCRATCH/$version" -r "$DEPLOY/requirements.txt" -r "$DEPLOY/../requirements-voice.txt" "$@"
    pinned=$(($(cat "$DEPLOY"/{,../}requirements.txt "$DEPLOY/../requirements-voice.txt" | grep -c '^[^#]*==') + $#))
    found=$(find "$SCRATCH/$version" -name '*.whl' | wc -l)
    echo "Python $version: $found aarch64 or pure wheels for $pinned pins"
    ((found == pinned))
}

check_packages() {
    local codename=$1 state=$SCRATCH/$1 packages mirror
    # shellcheck disable=SC2016 # apt's own placeholder
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
    mkdir -p "$state/lists/partial"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $codename main" >"$state/sources.list"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state"
        -o Dir::State::status=/dev/null -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
        -o Dir::Etc::SourceParts=- -o APT::Sandbox::User="$(id -un)")
    read -ra packages <<<"$(system_packages "$codename") dnsmasq-base espeak-ng wpasupplicant"
    "${apt[@]}" update
    "${apt[@]}" --simulate --no-install-recommends install "${packages[@]}" >/dev/null
    echo "$codename: all ${#packages[@]} system packages resolve on arm64"
}

check_wheels 3.11 36 "$LGPIO"
check_wheels 3.13 41
check_packages bookworm
check_packages trixie
echo "Not checked: python3-lgpio, which Trixie takes from Raspberry Pi's own archive."
