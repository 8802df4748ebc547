# shellcheck shell=bash
# Putting a built version into use, and going back if it does not reach the screen.

# Each file of deploy/system, and its folder under /etc.
declare -A SYSTEM_FILES=(
    [boomtable.service]=systemd/system
    [boomtable-clock.service]=systemd/system
    [boomtable-hotspot.conf]=NetworkManager/dnsmasq-shared.d
    [boomtable-wifi.conf]=NetworkManager/conf.d
    [boomtable.conf]=tmpfiles.d
    [70-boomtable.rules]=udev/rules.d
    [50-boomtable.rules]=polkit-1/rules.d
)
LAUNCHER=$ROOT/usr/local/bin/boomtable
DATA_BEFORE=$DATA.before-upgrade
DATA_FAILED=$DATA.failed-upgrade

# Set while a switch is under way: what to go back to.
FALLBACK=
WAS_RUNNING=false
DATA_COPIED=false

switch_to() {
    local release=$1
    [[ ! -e $CURRENT ]] || FALLBACK=$(readlink "$CURRENT")
    if service_is_running; then
        WAS_RUNNING=true
        systemctl stop boomtable.service
        # The new version may migrate the data beyond the old one's reach, and then fail.
        rm -rf "$DATA_BEFORE"
        cp -a "$DATA" "$DATA_BEFORE"
        DATA_COPIED=true
    fi
    put_in_use "$release"
    # A first install waits for the reboot: the service takes the console that this may be running on.
    if $WAS_RUNNING; then
        timeout 150 systemctl start boomtable.service ||
            fail "The new version did not reach the screen. See: journalctl -u boomtable"
    fi
    FALLBACK=
}

undo_unfinished_switch() {
    [[ -n $FALLBACK ]] || return 0
    ! $WAS_RUNNING || systemctl stop boomtable.service
    if $DATA_COPIED; then
        rm -rf "$DATA_FAILED"
        mv -T "$DATA" "$DATA_FAILED" && mv -T "$DATA_BEFORE" "$DATA"
    fi
    put_in_use "$FALLBACK"
    ! $WAS_RUNNING || systemctl start boomtable.service
}

put_in_use() {
    local release=$1 file
    for file in "${!SYSTEM_FILES[@]}"; do
        # An older version, being put back, may not have every file.
        if [[ -e $release/system/$file ]]; then
            install -D --mode 644 "$release/system/$file" "$ROOT/etc/${SYSTEM_FILES[$file]}/$file"
        else
            rm -f "$ROOT/etc/${SYSTEM_FILES[$file]}/$file"
        fi
    done
    # One rename, once all else is on the card: a power cut leaves the old version or the new.
    ln -sfn "$release" "$CURRENT.next"
    sync --file-system "$release"
    mv -T "$CURRENT.next" "$CURRENT"
    ln -sfn "$CURRENT/bin/boomtable" "$LAUNCHER"
    systemd-tmpfiles --create boomtable.conf
    systemctl --quiet enable boomtable.service
    reload_system
    sync --file-system "$release"
}

reload_system() {
    systemd_is_running || return 0
    systemctl daemon-reload
    { udevadm control --reload && udevadm trigger --subsystem-match=hidraw; } ||
        echo "Note: the udev rules take effect at the next boot."
}

remove_service() {
    local file
    if [[ -e $ROOT/etc/systemd/system/boomtable.service ]]; then
        ! systemd_is_running || systemctl stop boomtable.service
        systemctl --quiet disable boomtable.service
    fi
    for file in "${!SYSTEM_FILES[@]}"; do
        rm -f "$ROOT/etc/${SYSTEM_FILES[$file]}/$file"
    done
    rm -f "$LAUNCHER"
    reload_system
    # The account stays, as the owner of the data, but loses the devices.
    ! id "$ACCOUNT" &>/dev/null || usermod --groups "" "$ACCOUNT"
}
