# shellcheck shell=bash
# The Wi-Fi network that the table can make for phones. It is off until the table turns it on.

# Its name and its password, a line each. The table reads them here: NetworkManager tells only an administrator.
HOTSPOT_FILE=$ROOT/etc/boomtable/hotspot
HOTSPOT_PROFILE=$ROOT/etc/NetworkManager/system-connections/boomtable-hotspot.nmconnection

add_hotspot() {
    if [[ ! -d $ROOT/etc/NetworkManager/system-connections ]]; then
        echo "Note: this system has no NetworkManager, so there will be no hotspot."
        return
    fi
    apt_install dnsmasq-base wpasupplicant
    local LC_ALL=C name password
    if [[ -s $HOTSPOT_FILE ]]; then
        { read -r name && read -r password; } < <(tr -d '\r' <"$HOTSPOT_FILE" && echo) || true
    else
        name=Boomtable-$(random_text 4 A-HJ-NP-Z) password=$(random_text 12 a-km-np-z2-9)
    fi
    [[ ${#name} -ge 1 && ${#name} -le 32 && ${password:-} =~ ^[[:print:]]{8,63}$ ]] ||
        fail "$HOTSPOT_FILE needs two lines: a name of up to 32 bytes, and a password of 8 to 63 ASCII characters."
    printf '%s\n' "$name" "$password" | write_file "$HOTSPOT_FILE" 640
    chgrp "$ACCOUNT" "$HOTSPOT_FILE"
    hotspot_profile "$name" "$password" | write_file "$HOTSPOT_PROFILE" 600
    reload_profiles
}

# With protected management frames (pmf), the Pi's chip fails as an access point.
# With no channel, NetworkManager may take 13, which some phones cannot see.
hotspot_profile() {
    cat <<END
[connection]
id=boomtable-hotspot
uuid=b0037ab1-e5f0-4c1d-9a42-7d0c6e1f3a58
type=wifi
autoconnect=false

[wifi]
mode=ap
band=bg
channel=6
ssid=$(printf %s "$1" | od -An -v -tu1 | xargs printf '%s;')

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
psk=${2//\\/\\\\}

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
END
}

remove_hotspot() {
    rm -rf "$HOTSPOT_PROFILE" "${HOTSPOT_FILE%/*}"
    reload_profiles
}

reload_profiles() {
    if systemd_is_running && systemctl --quiet is-active NetworkManager.service; then
        nmcli connection reload
    fi
}

# random_text LENGTH CHARACTERS
random_text() {
    local text
    text=$(head -c 4096 /dev/urandom | tr -dc "$2")
    echo "${text:0:$1}"
}

# write_file PATH MODE: whole or not at all, and never readable by others on the way.
write_file() {
    mkdir -p "${1%/*}"
    (umask 077 && cat >"$1~")
    chmod "$2" "$1~"
    sync "$1~"
    mv "$1~" "$1"
}
