#!/bin/bash
# Turns a Raspberry Pi into the appliance, upgrades it, or undoes that. See docs/build/install.md.
set -euo pipefail
umask 022
export PATH=$PATH:/usr/sbin:/sbin

DEPLOY=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=deploy/lib/common.sh
source "$DEPLOY/lib/common.sh"
# shellcheck source=deploy/lib/checks.sh
source "$DEPLOY/lib/checks.sh"
# shellcheck source=deploy/lib/release.sh
source "$DEPLOY/lib/release.sh"
# shellcheck source=deploy/lib/service.sh
source "$DEPLOY/lib/service.sh"
# shellcheck source=deploy/lib/boot.sh
source "$DEPLOY/lib/boot.sh"
# shellcheck source=deploy/lib/hotspot.sh
source "$DEPLOY/lib/hotspot.sh"
# shellcheck source=deploy/lib/voice.sh
source "$DEPLOY/lib/voice.sh"

VOICE=true

usage() {
    cat <<END
Usage: sudo deploy/install.sh [--dry-run] [--no-voice] [--uninstall]

Installs Boomtable to start on this machine's display at boot. Run it from a newer
checkout to upgrade. Games are kept in $DATA, whatever happens.

  --dry-run    check the machine and list the steps, changing nothing
  --no-voice   leave out the speech engines and their voices
  --uninstall  remove the program, the service, the hotspot and the boot settings
END
}

install_boomtable() {
    local release
    release=$PREFIX/releases/$(date +%Y%m%d-%H%M%S)-$$
    check_machine
    step "Install the system packages that are missing" install_packages
    step "Make the user $ACCOUNT, in the groups $DEVICE_GROUPS" make_account
    step "Build the pinned environment in $release" build_release "$release"
    step "Add lgpio, for the GPIO pins" add_lgpio "$release"
    ! $VOICE || step "Add the speech engines, Piper and espeak-ng" add_speech_engines "$release"
    step "Try the new version on a copy of the data" try_release "$release"
    ! $VOICE || step "Fetch the voices that are missing, 64 MB each, from huggingface.co" fetch_voices "$release"
    step "Set up a hotspot for phones, and leave it off" add_hotspot
    step "Switch to it, with its service, udev and polkit files" switch_to "$release"
    step "Keep boot messages and the cursor off the screen ($CMDLINE)" quieten_boot
    warn_about_ssh
    if $DRY_RUN; then
        return
    elif service_is_running; then
        echo "Boomtable is up to date, and on the screen."
    else
        echo "Boomtable is installed. To start it: sudo reboot"
    fi
}

uninstall_boomtable() {
    step "Stop and remove the service, udev and polkit files" remove_service
    step "Remove the hotspot" remove_hotspot
    step "Take Boomtable's settings out of $CMDLINE" restore_boot
    step "Remove $PREFIX" rm -rf "$PREFIX"
    $DRY_RUN || echo "Boomtable is removed. Its games are still in $DATA."
}

main() {
    local action=install_boomtable option
    for option in "$@"; do
        case $option in
            --dry-run) DRY_RUN=true ;;
            --no-voice) VOICE=false ;;
            --uninstall) action=uninstall_boomtable ;;
            -h | --help) usage && return ;;
            *) echo "Unknown option: $option" >&2 && usage >&2 && return 2 ;;
        esac
    done
    if ! $DRY_RUN; then
        [[ $(id -u) == 0 ]] || fail "This needs root: sudo deploy/install.sh $*"
        exec 9>"$ROOT/run/boomtable-install.lock"
        flock --nonblock 9 || fail "Another run of the installer has not finished."
        SCRATCH=$(mktemp -d)
        trap clean_up EXIT
        trap 'exit 1' INT TERM HUP
    fi
    cd /
    $action
}

clean_up() {
    local status=$?
    # An SSH session that has dropped must not stop the way back.
    set +e
    trap '' INT TERM HUP PIPE
    undo_unfinished_switch
    remove_unused_releases
    rm -rf "$SCRATCH"
    if ((status != 0)); then
        echo "Stopped at: $STEP." >&2
        [[ ! -e $CURRENT ]] || echo "The version in use is $(readlink "$CURRENT"), and the data is kept." >&2
        exit 1
    fi
}

# Tests read this file for its functions.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
