#!/bin/sh
# Three simulated radios: the Pi's own, a home router's and a phone's. The last two get a namespace each.
set -eu
[ ! -e /run/netns/phone ] || exit 0
systemctl stop NetworkManager wpa_supplicant
modprobe mac80211_hwsim radios=3
for radio in 1:router 2:phone; do
    ip netns add "${radio#*:}"
    iw phy "phy${radio%:*}" set netns name "${radio#*:}"
done
printf 'network={\nssid="home"\npsk="home password"\nmode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\n}\n' >/run/router.conf
ip netns exec router wpa_supplicant -B -i wlan1 -c /run/router.conf >/dev/null 2>&1
iw wlan0 set power_save on # as a Pi's driver starts
systemctl start wpa_supplicant
systemctl start NetworkManager
nmcli connection add save no type wifi con-name home ssid home wifi-sec.key-mgmt wpa-psk wifi-sec.psk "home password" \
    ipv4.method manual ipv4.addresses 192.168.1.20/24 ipv6.method disabled
