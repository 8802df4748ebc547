#!/bin/sh
# join.sh NAME PASSWORD: the phone joins that network, and prints the lease that it gets. Also its own DHCP script.
set -eu
case $1 in
    bound) ip address replace "${ip:?}/${mask:?}" dev wlan2 && echo "address=$ip router=${router:-} dns=${dns:-}" ;;
    deconfig | leasefail) ;;
    *)
        wpa_passphrase "$1" "$2" >/run/phone.conf
        wpa_supplicant -B -i wlan2 -c /run/phone.conf -P /run/phone.pid >/dev/null 2>&1
        busybox udhcpc -i wlan2 -n -q -t 20 -s "$0" 2>/dev/null
        ;;
esac
