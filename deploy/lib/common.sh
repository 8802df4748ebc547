# shellcheck shell=bash disable=SC2034
# Where things go, and how a step is announced.

# Tests set BOOMTABLE_ROOT to a folder that stands for the machine.
ROOT=${BOOMTABLE_ROOT:-}
PREFIX=$ROOT/opt/boomtable
CURRENT=$PREFIX/current
DATA=$ROOT/var/lib/boomtable
ACCOUNT=boomtable
DEVICE_GROUPS=video,render,input,gpio,dialout,audio

DRY_RUN=false
STEP="Check the machine"

# step DESCRIPTION COMMAND…: everything that changes the machine goes through here.
step() {
    STEP=$1
    shift
    if $DRY_RUN; then
        echo "Would: $STEP"
    else
        echo "==> $STEP"
        "$@"
    fi
}

fail() {
    echo "$*" >&2
    exit 1
}

os_codename() {
    sed -n 's/^VERSION_CODENAME=//p' "$ROOT/etc/os-release" 2>/dev/null | tr -d '"' || true
}

# False in an image or chroot that is being prepared.
systemd_is_running() {
    [[ -d $ROOT/run/systemd/system ]]
}

service_is_running() {
    systemd_is_running && systemctl --quiet is-active boomtable.service
}
