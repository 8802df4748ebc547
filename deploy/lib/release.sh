# shellcheck shell=bash
# Building a version beside the one in use, and trying it. Nothing here touches the running table.

LGPIO=lgpio==0.2.2.0

# SDL opens the libraries by name as it starts, so no wheel brings them.
system_packages() {
    local t64=t64
    [[ $1 != bookworm ]] || t64=
    echo alsa-utils ca-certificates dbus polkitd python3 python3-venv systemd udev \
        "libasound2$t64" libdrm2 libegl1 libgbm1 libgl1 libgl1-mesa-dri libgles2 "libmtdev1$t64" libudev1
}

install_packages() {
    local packages
    read -ra packages <<<"$(system_packages "$(os_codename)")"
    apt_install "${packages[@]}"
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

apt_install() {
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends "${missing[@]}"
}

make_account() {
    local group
    for group in "$ACCOUNT" ${DEVICE_GROUPS//,/ }; do
        groupadd --system --force "$group"
    done
    id "$ACCOUNT" &>/dev/null ||
        useradd --system --gid "$ACCOUNT" --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$ACCOUNT"
    usermod --groups "$DEVICE_GROUPS" "$ACCOUNT"
    # So that export, history, backup and restore work over SSH.
    [[ ${SUDO_USER:-root} == root ]] || usermod --append --groups "$ACCOUNT" "$SUDO_USER"
}

pip_install() {
    local release=$1
    shift
    "$release/bin/python" -m pip install --quiet --no-cache-dir --disable-pip-version-check --no-deps "$@"
}

build_release() {
    local release=$1 checkout=${DEPLOY%/*}
    /usr/bin/python3 -m venv "$release"
    pip_install "$release" --only-binary :all: -r "$DEPLOY/requirements.txt"
    # From a copy, or setuptools would leave root's files in the checkout.
    mkdir "$SCRATCH/source"
    cp -R "$checkout"/{pyproject.toml,README.md,companion,hardware,kv} "$SCRATCH/source"
    chmod -R a+rX "$SCRATCH/source"
    pip_install "$release" --no-build-isolation "$SCRATCH/source"
    "$release/bin/python" -m pip check --disable-pip-version-check
    cp -R "$DEPLOY/system" "$release/system"
}

# lgpio has no wheel for Trixie's Python, and an unpinned pip would pick an empty module instead.
add_lgpio() {
    local release=$1
    if [[ $(os_codename) == bookworm ]]; then
        pip_install "$release" --only-binary :all: "$LGPIO"
    elif apt-cache show python3-lgpio 2>/dev/null | grep '^Version:' >/dev/null; then
        apt_install python3-lgpio
        link_system_lgpio "$release"
    else
        # Plain Debian has no such package. PYPI=1 builds lgpio's C library into the module.
        apt_install gcc libc6-dev python3-dev swig
        PYPI=1 pip_install "$release" --no-build-isolation --no-binary lgpio "$LGPIO"
    fi
}

# Only these two modules are borrowed, so that no other system package can stand in for a pin.
link_system_lgpio() {
    local module origin packages
    packages=$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
    for module in lgpio _lgpio; do
        origin=$(/usr/bin/python3 -I -c "import importlib.util; print(importlib.util.find_spec('$module').origin)")
        ln -s "$origin" "$packages/"
    done
}

try_release() {
    local release=$1 trial=$SCRATCH/trial
    mkdir -p "$trial/data"
    [[ ! -d $DATA ]] || find "$DATA" -mindepth 1 -maxdepth 1 ! -name voices ! -name cache -exec cp -at "$trial/data" {} +
    chown -R "$ACCOUNT:" "$trial"
    chmod a+x "$SCRATCH"
    in_trial "$release/bin/python" -c 'from lgpio import gpiochip_open'
    in_trial "$release/bin/python" -c 'import kivy.graphics'
    in_trial "$release/bin/boomtable" history --data data
    in_trial "$release/bin/boomtable" play race Ana Bo --data data --panel none <<<"1 funds"
}

# As the service's user, and silent unless it fails.
in_trial() {
    local output
    output=$(runuser -u "$ACCOUNT" -- env -i --chdir "$SCRATCH/trial" HOME="$SCRATCH/trial" LANG=C.UTF-8 "$@" 2>&1) ||
        fail "$output"
}

remove_unused_releases() {
    local release
    for release in "$PREFIX"/releases/*; do
        [[ $release -ef $CURRENT ]] || rm -rf "$release"
    done
}
