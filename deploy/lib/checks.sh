# shellcheck shell=bash
# What is wrong with the machine, all said at once and before anything is changed.

NEEDED_MB=1000

check_machine() {
    local problems
    problems=$(
        check_architecture
        check_os
        check_desktop
        check_space
        check_overlay
    )
    [[ -z $problems ]] || fail "Boomtable cannot be installed here:"$'\n'"$problems"
    warn_about_display
}

check_architecture() {
    # Not uname: a 32-bit Raspberry Pi OS runs a 64-bit kernel on a Pi 4 or 5.
    local architecture
    architecture=$(dpkg --print-architecture 2>/dev/null) || return 0
    case $architecture in
        arm64 | amd64) ;;
        armhf | armel | i386) echo "- This system is 32-bit, and Kivy has no build for that. Use Raspberry Pi OS Lite (64-bit)." ;;
        *) echo "- Kivy has no build for $architecture. Use Raspberry Pi OS Lite (64-bit)." ;;
    esac
}

check_os() {
    local codename
    codename=$(os_codename)
    case $codename in
        bookworm | trixie) ;;
        *) echo "- This system is ${codename:-unknown}. Use Raspberry Pi OS Bookworm or Trixie." ;;
    esac
}

check_desktop() {
    local units=$ROOT/etc/systemd/system
    if systemd_is_running && systemctl --quiet is-active display-manager.service ||
        [[ -L $units/display-manager.service && $(readlink "$units/default.target") != *multi-user.target ]]; then
        echo "- A desktop holds the display. Run 'sudo systemctl set-default multi-user.target' and reboot."
    fi
}

check_space() {
    local free
    free=$(df --block-size=1M --output=avail "$ROOT/opt" | tail -n 1)
    ((free >= NEEDED_MB)) || echo "- There is no space: $((free)) MB is free, and $NEEDED_MB MB is needed."
}

check_overlay() {
    if grep -Eqs 'overlayroot=tmpfs|boot=overlay' "$ROOT/proc/cmdline"; then
        echo "- The overlay file system would forget every game at power-off. Turn it off in raspi-config and reboot."
    fi
}

warn_about_display() {
    if ! grep -qsx connected "$ROOT"/sys/class/drm/card*-*/status; then
        echo "Note: no display is connected; the table will wait for one. If one is plugged in, config.txt needs dtoverlay=vc4-kms-v3d."
    fi
}

warn_about_ssh() {
    if ! systemctl --quiet is-enabled ssh.service ssh.socket 2>/dev/null; then
        echo "Warning: SSH is off, and the table will hold the keyboard. To keep a way in: sudo systemctl enable --now ssh"
    fi
}
